package format

import (
	"errors"
	"math"
	"testing"
	"time"
)

func TestFormats(t *testing.T) {
	moment := time.Unix(1711846800, 0)
	for _, test := range [][2]string{
		{Count(0), "0"},
		{Count(999), "999"},
		{Count(-123456), "-123,456"},
		{Count(uint64(math.MaxUint64)), "18,446,744,073,709,551,615"},
		{Plural(1, "row"), "1 row"},
		{Plural(1200, "row"), "1,200 rows"},
		{Size(1023), "1,023 B"},
		{Size(1536), "1.5 KiB"},
		{Size(1<<20 - 1), "1.0 MiB"},
		{Size(int64(-5 << 30)), "-5.0 GiB"},
		{Percent(1, 3), "33.3%"},
		{Percent(1, 100000), "<0.1%"},
		{Percent(99999, 100000), ">99.9%"},
		{Percent(0, 0), "0%"},
		{Duration(250 * time.Microsecond), "250 µs"},
		{Duration(59990 * time.Millisecond), "59.9 s"},
		{Duration(-3 * time.Second), "-3 s"},
		{Duration(3725 * time.Second), "1 h 2 min"},
		{Duration(50 * time.Hour), "2 d 2 h"},
		{Time(moment.UTC()), "2024-03-31 01:00:00"},
		{Time(moment.Add(250 * time.Millisecond).UTC()), "2024-03-31 01:00:00.250000"},
		{Zone(moment.UTC()), "UTC"},
		{Zone(moment.In(time.FixedZone("", -12600))), "UTC-03:30"},
		{Sentence(errors.New("no such event")), "No such event."},
		{Sentence(errors.New("binlog.000001: it is cut")), "binlog.000001: it is cut."},
		{Line("a\r\nb\x00\u202ec", 10), "a␍↵b␀⇄c"},
		{Line("日本語です", 2), "日本… +3 characters"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}
