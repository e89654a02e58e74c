package main

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

func TestSummaryCountsWhatTheServerChanged(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		if !s.Has("changes.jsonl") {
			return
		}
		want := map[[3]string]int{}
		for _, c := range s.Changes(t) {
			want[[3]string{c.DB, c.Table, c.Op}]++
		}
		// The first comes from the index, the second from a pass.
		for _, flags := range [][]string{{"--json"}, {"--json", "--quick", "--filter", "table:*"}} {
			var summary struct {
				Tables []struct {
					DB, Table              string
					Insert, Update, Delete int
				}
			}
			if err := json.Unmarshal(complete(t, "summary", append(flags, s.Files()...)...), &summary); err != nil {
				t.Fatal(err)
			}
			got := map[[3]string]int{}
			for _, c := range summary.Tables {
				for op, n := range map[string]int{"insert": c.Insert, "update": c.Update, "delete": c.Delete} {
					if n > 0 {
						got[[3]string{c.DB, c.Table, op}] = n
					}
				}
			}
			if !maps.Equal(got, want) {
				t.Errorf("%v counts %v, want %v", flags, got, want)
			}
		}
	})
}

func TestSummaryAsText(t *testing.T) {
	shop := fixture.Shop(t)
	plain, masked := string(complete(t, "summary", shop)), string(complete(t, "summary", "--mask", "--json", "--top", "50", shop))
	for _, want := range []string{"439 transactions", "UPDATE customers SET credit = 0", "shop.page_views, which has no primary key", "logical clock"} {
		if !strings.Contains(plain, want) {
			t.Errorf("the summary lacks %q:\n%s", want, plain)
		}
	}
	for _, secret := range []string{"credit = 0", "Espresso", "example.com", "id=1"} {
		if strings.Contains(masked, secret) {
			t.Errorf("the masked summary shows %q", secret)
		}
	}
}

func TestRowsOfStatementsAreNotCountedAsNone(t *testing.T) {
	text := string(complete(t, "summary", append([]string{"--filter", "op:insert"}, fixture.Get(t, "mysql-8.4/statement").Logs...)...))
	for _, want := range []string{"  unknown  ", "  not logged  INSERT"} {
		if !strings.Contains(text, want) {
			t.Errorf("the summary lacks %q:\n%s", want, text)
		}
	}
}
