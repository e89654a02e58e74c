package kit

import (
	"slices"

	"github.com/vugu/vugu"

	"binlens/core/format"
)

// gridLine is a row of a Grid. It is built again only when it looks different,
// so a frame of scrolling costs only the rows that come on screen.
type gridLine struct {
	Line
	index int64
	top   float64
	built *vugu.BuildOut
}

func newGridLine(grid *Grid, index int64) *gridLine {
	l := &gridLine{index: index}
	l.Titles, l.Click = grid.ID+"-title", func() { grid.choose(index) }
	l.Attrs = func() []vugu.VGAttribute {
		attrs := []vugu.VGAttribute{attr("aria-rowindex", format.ID(index+1)), attr("style", "top:"+pixels(l.top))}
		if l.Row.Selected {
			attrs = append(attrs, attr("id", grid.ID+"-"+format.ID(index)), attr("aria-selected", "true"))
		}
		return attrs
	}
	return l
}

// show gives the line its row, placed so many pixels down. Filter buttons more
// than double a row's elements, so only a row that is in use gets them.
func (l *gridLine) show(row Row, columns []Column, top float64, inUse bool) {
	sameClass := func(a, b Column) bool { return a.Class == b.Class }
	if top != l.top || l.NoFilters == inUse || !row.looksLike(&l.Row) || !slices.EqualFunc(columns, l.Columns, sameClass) {
		l.built = nil
	}
	l.Row, l.Columns, l.top, l.NoFilters = row, columns, top, !inUse
}

// Build implements vugu.Builder.
func (l *gridLine) Build(in *vugu.BuildIn) *vugu.BuildOut {
	if l.built == nil {
		l.built = l.Line.Build(in)
	}
	return l.built
}

// looksLike compares what is drawn of two rows. Handlers read the latest row.
func (r *Row) looksLike(other *Row) bool {
	if r.Class != other.Class || r.Selected != other.Selected || (r.Do == nil) != (other.Do == nil) || len(r.Cells) != len(other.Cells) {
		return false
	}
	for i := range r.Cells {
		a, b := &r.Cells[i], &other.Cells[i]
		if a.Text != b.Text || a.Help != b.Help || a.Class != b.Class || a.Badge != b.Badge || a.Tone != b.Tone || a.Bar != b.Bar ||
			(a.Do == nil) != (b.Do == nil) || (a.Filter == "") != (b.Filter == "") {
			return false
		}
	}
	return true
}
