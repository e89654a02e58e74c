// Package finding lists the obstacles and warnings of undo and replay scripts,
// and words those that both can have.
package finding

import (
	"cmp"
	"fmt"
	"slices"

	"binlens/core/format"
	"binlens/core/model"
)

// Max is the most different findings that a list names.
const Max = 100

// Place is where an event is.
type Place struct {
	Seq      int64
	File     string
	Position int64
}

// Nowhere is the place of a finding that no one event causes.
func Nowhere() Place { return Place{Seq: model.NoEvent} }

// Of returns the place of a problem.
func Of(p model.Problem) Place { return Place{p.Seq, p.File, p.Position} }

func (p Place) String() string {
	if p.File == "" {
		return ""
	}
	return format.Place(p.File, p.Position)
}

// List holds each text once, with its first place and its total count. One
// last entry counts those past Max. It travels by gob.
type List []model.UndoFinding

// Add notes that something occurs count times at a place. Help says what would remove it.
func (l *List) Add(at Place, count int64, text, help string) {
	if known := l.entry(text); known != nil {
		known.Count += count
		return
	}
	if len(*l) == Max {
		text, help = "There are more than can be listed.", ""
	}
	*l = append(*l, model.UndoFinding{Text: text, Help: help, Count: count, Seq: at.Seq, Where: at.String()})
}

// Merge adds findings from later in the logs.
func (l *List) Merge(later List) {
	for _, f := range later {
		listed := len(*l)
		if l.Add(Place{Seq: f.Seq}, f.Count, f.Text, f.Help); len(*l) > listed {
			(*l)[listed].Where = f.Where
		}
	}
}

// entry returns the finding that counts a text, or nil if it needs a new one.
func (l *List) entry(text string) *model.UndoFinding {
	for i := range *l {
		if f := &(*l)[i]; f.Text == text || i == Max {
			return f
		}
	}
	return nil
}

// Sorted returns the findings in the order of the logs, after those without a place.
func (l *List) Sorted() List {
	return slices.SortedFunc(slices.Values(*l), func(a, b model.UndoFinding) int {
		return cmp.Or(cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.Text, b.Text))
	})
}

// Describe writes a finding as a line of text.
func Describe(f model.UndoFinding) string {
	text := f.Text
	switch {
	case f.Where != "" && f.Count > 1:
		text += fmt.Sprintf(" (%d times, first at %s)", f.Count, f.Where)
	case f.Where != "":
		text += fmt.Sprintf(" (%s)", f.Where)
	}
	if f.Help != "" {
		text += " " + f.Help
	}
	return text
}
