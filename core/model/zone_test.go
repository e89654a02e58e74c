package model

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestZoneKeepsDaylightSavingRules(t *testing.T) {
	for _, name := range []string{"Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC"} {
		want, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		offsetIn := func(zone *time.Location, unix int64) int {
			_, offset := time.Unix(unix, 0).In(zone).Zone()
			return offset
		}
		got, err := ParseZone(DescribeZone(func(unix int64) int { return offsetIn(want, unix) }))
		if err != nil {
			t.Fatal(err)
		}
		for unix := int64(1704067200); unix < 1767225600; unix += 1800 {
			for _, at := range []int64{unix - 1, unix} {
				if offsetIn(got, at) != offsetIn(want, at) {
					t.Fatalf("%s at %d: offset %d, want %d", name, at, offsetIn(got, at), offsetIn(want, at))
				}
			}
		}
	}
}

func TestParseZoneRefusesOtherText(t *testing.T) {
	for _, text := range []string{"Europe/Berlin", "0,5", "0,x:1", "999999"} {
		if _, err := ParseZone(text); err == nil {
			t.Errorf("ParseZone(%q) succeeded", text)
		}
	}
}
