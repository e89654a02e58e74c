package fields

import (
	"strings"
	"testing"

	"binlens/core/model"
)

func TestRevealOpensTheWayToAByte(t *testing.T) {
	row := func(name string, start int64) model.Field {
		return model.Field{Name: name, Start: start, End: start + 2, Children: []model.Field{
			{Name: "null", Start: start, End: start}, {Name: "a", Start: start, End: start + 1}, {Name: "b", Start: start + 1, End: start + 2},
		}}
	}
	fields := []model.Field{{Name: "header", End: 4}, {Name: "rows", Start: 4, End: 8, Children: []model.Field{row("first", 4), row("second", 6)}}}
	tree := tree{open: map[string]bool{"/1": false}}
	path := tree.reveal(fields, 6)
	tree.flatten(fields)
	var names []string
	for _, l := range tree.lines {
		names = append(names, l.Name)
	}
	if got := strings.Join(names, " "); path != "/1/1/1" || got != "header rows first second null a b" {
		t.Errorf("got the path %s, and the lines %s", path, got)
	}
}
