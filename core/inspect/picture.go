package inspect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"binlens/core/event"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/value"
)

const (
	// maxFaults is the most faulty pieces that a picture points to.
	maxFaults = 100
	// A part narrower than one in laneSteps of the picture joins its narrow neighbours.
	laneSteps = 50
)

// pictures lists the ways in which an event was cut up or packed, the innermost first.
func (in Inspector) pictures(s *subject) []model.PictureKind {
	var kinds []model.PictureKind
	if s.Type == event.PartialRows || s.Gap && s.followsFragment {
		kinds = append(kinds, model.PictureFragments)
	}
	if s.Type.IsCompressed() && s.Kind != 0 {
		kinds = append(kinds, model.PictureDeflated)
	}
	if s.Type == event.PartialRows || s.RowCount > 0 && (s.followsRows || !endsStatement(&s.Event)) {
		kinds = append(kinds, model.PictureSplit)
	}
	if s.Inner || s.Kind == event.TransactionPayload {
		kinds = append(kinds, model.PicturePayload)
	}
	if in.file(s).Log.Paged != nil && s.Length > 0 {
		kinds = append(kinds, model.PicturePages)
	}
	return kinds
}

// Picture draws one of the pictures that an event's Detail lists, with the pieces
// from a number on. A negative number gives those around the event.
func (in Inspector) Picture(ctx context.Context, seq int64, kind model.PictureKind, from int) (model.Picture, error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return model.Picture{}, err
	}
	if !slices.Contains(in.pictures(s), kind) {
		return model.Picture{}, fmt.Errorf("the event has no picture of the kind %q", kind)
	}
	switch kind {
	case model.PictureFragments:
		return in.fragmentPicture(ctx, s, from)
	case model.PictureSplit:
		return in.splitPicture(ctx, s, from)
	case model.PictureDeflated:
		return in.deflatedPicture(s), nil
	case model.PicturePayload:
		return in.payloadPicture(ctx, s)
	}
	return in.pagePicture(ctx, s, from)
}

// window returns the range of pieces to draw: from a number on, or else the page that holds the current one.
func window(total, current, from int) (first, end int) {
	if from < 0 {
		from = max(current, 0) / model.PicturePieces * model.PicturePieces
	}
	first = max(min(from, total-1), 0)
	return first, min(first+model.PicturePieces, total)
}

// frame gives a picture the pieces of its window.
func frame(p *model.Picture, all []model.Piece, from int) {
	first, end := window(len(all), slices.IndexFunc(all, func(piece model.Piece) bool { return piece.Current }), from)
	p.Pieces, p.From, p.Total = all[first:end], first, len(all)
	for i := range all {
		if all[i].Fault != "" && len(p.Faults) < maxFaults {
			p.Faults = append(p.Faults, i)
		}
	}
}

// lane collects the parts that lie under some pieces, in order.
type lane struct {
	model.Lane
	pieces []model.Piece
	noun   string // of one part
	run    int64  // how many narrow parts the last one stands for
}

func (l *lane) start() int64 { return l.pieces[0].Start }
func (l *lane) end() int64   { return l.pieces[len(l.pieces)-1].End }

// cutBy returns the pieces whose end falls inside a range.
func (l *lane) cutBy(start, end int64) []model.Piece {
	first := 0
	for first < len(l.pieces) && l.pieces[first].End <= start {
		first++
	}
	last := first
	for last < len(l.pieces) && l.pieces[last].End < end {
		last++
	}
	return l.pieces[first:last]
}

func (l *lane) add(part model.Part) {
	if part.End <= l.start() || part.Start >= l.end() {
		return
	}
	part.Crosses = part.Start < l.start() || len(l.cutBy(part.Start, part.End)) > 0
	switch narrow := (part.End-part.Start)*laneSteps < l.end()-l.start() && !part.Crosses && !part.Current; {
	case !narrow:
		l.Parts, l.run = append(l.Parts, part), 0
	case l.run == 0:
		l.Parts, l.run = append(l.Parts, part), 1
	default:
		l.run++
		last := &l.Parts[len(l.Parts)-1]
		last.Label, last.End = format.Plural(l.run, l.noun), part.End
	}
}

// rowLanes lays a decoded rows event along the pieces, and notes on each piece what its end cuts through.
func rowLanes(s *subject, pieces []model.Piece) []model.Lane {
	rowLane := lane{Lane: model.Lane{Label: "Rows"}, pieces: pieces, noun: "row"}
	columnLane := lane{Lane: model.Lane{Label: "Columns"}, pieces: pieces, noun: "value"}
	rowLane.add(model.Part{Label: "Header", Seq: model.NoEvent, End: int64(s.Rows.RowsOffset)})
	rowLane.run = 0
	for i, row := range s.rowsFrom(0) {
		start, end := int64(row.Start), int64(row.End)
		if start > rowLane.end() {
			break
		}
		if end <= rowLane.start() {
			continue
		}
		rowLane.add(model.Part{Label: fmt.Sprintf("Row %d", i+1), Seq: model.NoEvent, Start: start, End: end})
		setNotes(rowLane.cutBy(start, end), func(int64) string { return fmt.Sprintf("Cuts row %d", i+1) })
		for _, image := range sides(row) {
			for column, v := range image.values {
				if v.State != value.NotLogged && v.End > v.Start {
					columnLane.addValue(s, i, column, image, v)
				}
			}
		}
	}
	return []model.Lane{rowLane.Lane, columnLane.Lane}
}

func (l *lane) addValue(s *subject, row, column int, image side, v value.Value) {
	name, start, end := s.Table.ColumnName(column), int64(v.Start), int64(v.End)
	if s.Op == event.Update {
		name += " (" + strings.ToLower(image.name) + ")"
	}
	l.add(model.Part{Label: name, Seq: model.NoEvent, Start: start, End: end})
	setNotes(l.cutBy(start, end), func(cut int64) string {
		return fmt.Sprintf("Cuts row %d, %s, after %s of %s", row+1, name, format.Count(cut-start), format.Plural(end-start, "byte"))
	})
}

func setNotes(pieces []model.Piece, note func(cut int64) string) {
	for i := range pieces {
		pieces[i].Note = note(pieces[i].End)
	}
}

func byteSpan(start, end int64) string { return fmt.Sprintf("bytes %d–%d", start, end-1) }
