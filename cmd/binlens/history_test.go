package main

import (
	"encoding/json"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
)

func TestHistoryAndSizeOfTheShop(t *testing.T) {
	log := fixture.Shop(t)
	customer := []string{"history", log, "--table", "shop.customers", "--where", "id = 42"}
	for says, args := range map[string][]string{
		"Deleted at 2026-11-17 16:03:": customer,
		"credit: 31.50 → 0.00":         customer,
		"of 3 steps: not inserted":     append(customer[:6:6], "--at", "2020-01-01"),
		"no change to such a row":      {"history", log, "--table", "customers", "--where", "4242"},
		"rules out undo":               {"size", log},
		"no key":                       {"size", log, "--filter", "table:page_views"},
		" 2048 ":                       {"size", log, "--max-size", "2100"},
	} {
		if r := binlens(t, args...); r.code != exitComplete || !strings.Contains(string(r.stdout), says) {
			t.Errorf("%q: exit status %d, stderr %q, no %q in\n%s", args, r.code, r.stderr, says, r.stdout)
		}
	}
	var h model.History
	if err := json.Unmarshal(binlens(t, append(customer, "--json", "--filter", "op:update")...).stdout, &h); err != nil || len(h.Steps) != 1 || h.Total != 3 {
		t.Errorf("%d of %d steps: %v", len(h.Steps), h.Total, err)
	}
	var s model.SizeReport
	if err := json.Unmarshal(binlens(t, "size", log, "--json").stdout, &s); err != nil || s.Bytes+4 != int64(len(fixture.Read(t, log))) {
		t.Errorf("%d bytes: %v", s.Bytes, err)
	}
	if r := binlens(t, "history", log, "--table", "customers"); r.code != exitFailed || !strings.Contains(string(r.stderr), "--where") {
		t.Errorf("exit status %d, stderr %q", r.code, r.stderr)
	}
}
