package main

import (
	"strings"
	"testing"

	"binlens/internal/fixture"
)

func TestUndoExitsWithWhatItLeaves(t *testing.T) {
	shop := fixture.Shop(t)
	mistake := []string{"undo", shop, "--filter", `sql:"credit = 0"`}
	for _, c := range []struct {
		args           []string
		code           int
		stdout, stderr string // the start of the one, and a part of the other
	}{
		{mistake, exitIncomplete, "-- INCOMPLETE UNDO: 3 rows", "credit: before 43.50, after 0.00, now 12.50"},
		{append(mistake[:4:4], "--keep", "all"), exitComplete, "-- Binlens undo script", "later write kept"},
		{append(mistake[:4:4], "--restore", "1.1"), exitFailed, "", `no conflict "1.1"`},
		{[]string{"undo", shop}, exitIncomplete, "", "Add --partial"},
		{[]string{"undo", shop, "--partial"}, exitIncomplete, "-- PARTIAL UNDO", "ALTER on shop.orders"},
	} {
		r := binlens(t, c.args...)
		script := string(r.stdout)
		if r.code != c.code || !strings.HasPrefix(script, c.stdout) || (script == "") != (c.stdout == "") || !strings.Contains(string(r.stderr), c.stderr) {
			t.Errorf("%q: exit status %d, stdout %.80q, stderr %q", c.args, r.code, r.stdout, r.stderr)
		}
	}
}
