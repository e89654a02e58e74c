package caveats_test

import (
	"slices"
	"testing"

	"binlens/core/analysis/caveats"
	"binlens/core/filter"
	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		scenarios, filter string
		kind              model.CaveatKind
		want              bool
	}{
		{"*/statement", "", model.CaveatStatements, true},
		{"*/types-full", "", model.CaveatStatements, false},
		{"*/types-full", "", model.CaveatSchema, false},
		{"mysql-*/types-full", "", model.CaveatPartial, false},
		{"*/types-full", "", model.CaveatDamage, false},
		{"*/image-minimal", "", model.CaveatPartial, true},
		{"*/image-minimal", "table:no.such", model.CaveatPartial, false},
	} {
		fixture.Each(t, c.scenarios, func(t *testing.T, s fixture.Scenario) {
			found, err := caveats.Of(opened.Paths(t, s.Files()...), filter.Spec{Text: c.filter})
			if err != nil {
				t.Fatal(err)
			}
			if got := slices.ContainsFunc(found, func(f model.Caveat) bool { return f.Kind == c.kind }); got != c.want {
				t.Errorf("under %q, has a caveat on %s: %v, want %v: %v", c.filter, c.kind, got, c.want, found)
			}
			for _, f := range found {
				if err := (filter.Spec{Text: f.Filter}).Check(); err != nil {
					t.Errorf("%s: %v", f.Filter, err)
				}
			}
		})
	}
}
