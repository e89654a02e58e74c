// Package secrets finds passwords and password hashes: in statements, in the
// columns of tables, and in bytes that cannot be decoded. Where it cannot tell,
// it takes too much for a secret rather than too little.
package secrets

import (
	"cmp"
	"slices"

	"binlens/core/sqltext"
)

// Placeholder stands for a secret. It is not SQL, so that a statement copied
// from the screen fails instead of setting another password.
const Placeholder = "<hidden>"

// span is the bytes from start up to end.
type span struct{ start, end int }

// InStatement reports whether a statement, or the start of one, holds a secret.
func InStatement(sql []byte) bool { return len(scan(sql).spans) > 0 }

// InVariables reports whether a statement takes a secret from a user variable.
func InVariables(sql []byte) bool { return scan(sql).variables }

// Hide returns a statement, or the start of one, with a Placeholder for each
// secret. The text must be in an encoding such as UTF-8, where ASCII bytes stand
// for themselves.
func Hide(sql []byte) (out []byte, found bool) {
	spans := scan(sql).spans
	if len(spans) == 0 {
		return sql, false
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	done := 0
	for i, s := range spans {
		if i == 0 || s.start > done {
			out = append(append(out, sql[done:s.start]...), Placeholder...)
		}
		done = max(done, s.end)
	}
	return append(out, sql[done:]...), true
}

// findings is what a statement holds.
type findings struct {
	spans     []span // in any order, and may overlap
	variables bool   // a user variable stands where a secret would
}

func scan(sql []byte) (found findings) {
	if !Suspect(sql) {
		return found
	}
	for _, dialect := range sqltext.Dialects(sql) {
		s := scanner{sql: sql, cursor: sqltext.NewCursor(sql, dialect), findings: found}
		s.run()
		found = s.findings
	}
	return found
}
