package fields

import (
	"strconv"

	"binlens/core/model"
)

// line is a field that is on show.
type line struct {
	*model.Field
	path   string // its index at each level, such as "/0/3"
	depth  int
	parent int // its line, or -1
	open   bool
}

func (l *line) hasChildren() bool { return l.Lazy || len(l.Children) > 0 }

// tree is which fields are open, and so which are on show.
type tree struct {
	open  map[string]bool
	lines []line
}

func (t *tree) flatten(fields []model.Field) {
	t.lines = t.lines[:0]
	t.add(fields, "", 0, -1)
}

func (t *tree) add(fields []model.Field, prefix string, depth, parent int) {
	for i := range fields {
		l := line{Field: &fields[i], path: prefix + "/" + strconv.Itoa(i), depth: depth, parent: parent}
		open, decided := t.open[l.path]
		l.open = len(l.Children) > 0 && (open || !decided && depth == 0)
		if t.lines = append(t.lines, l); l.open {
			t.add(l.Children, l.path, depth+1, len(t.lines)-1)
		}
	}
}

// reveal opens the way to the innermost field that holds a byte, and returns its path.
func (t *tree) reveal(fields []model.Field, offset int64) (path string) {
	for i := 0; i < len(fields); i++ {
		if f := &fields[i]; f.Start <= offset && offset < f.End {
			t.open[path] = true
			path, fields, i = path+"/"+strconv.Itoa(i), f.Children, -1
		}
	}
	return path
}
