package replay

import (
	"strconv"

	"binlens/core/decode"
	"binlens/core/format"
	"binlens/core/model"
)

// findings lists each text once.
type findings []model.UndoFinding

func where(e *decode.Event) string { return format.Place(e.File.Name, e.Position()) }

func (f *findings) add(e *decode.Event, text string) {
	if n := len(*f); n > 0 && (*f)[n-1].Text == text {
		(*f)[n-1].Count++
		return
	}
	f.merge(model.UndoFinding{Text: text, Count: 1, Seq: e.Seq, Where: where(e)})
}

func (f *findings) note(text string) { f.merge(model.UndoFinding{Text: text, Seq: model.NoEvent}) }

func (f *findings) merge(more ...model.UndoFinding) { *f = model.AddFindings(*f, more...) }

// Describe returns a finding as one line.
func Describe(f model.UndoFinding) string {
	switch {
	case f.Where == "":
		return f.Text
	case f.Count > 1:
		return f.Where + " and " + strconv.FormatInt(f.Count-1, 10) + " more: " + f.Text
	}
	return f.Where + ": " + f.Text
}
