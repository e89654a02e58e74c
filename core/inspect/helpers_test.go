package inspect

import (
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// probe asks an Inspector, and fails the test at any error.
type probe struct {
	Inspector
	t *testing.T
}

func open(t *testing.T, s fixture.Scenario) probe {
	return probe{Inspector{Log: opened.Paths(t, s.Files()...), Cache: new(Cache)}, t}
}

func (p probe) check(seq int64, err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("event %d: %v", seq, err)
	}
}

func (p probe) detail(seq int64) model.EventDetail {
	p.t.Helper()
	d, err := p.Detail(p.t.Context(), seq)
	p.check(seq, err)
	return d
}

// at returns the event at a position of the first file.
func (p probe) at(position int64) int64 {
	p.t.Helper()
	seq, _, err := p.Log.FindPosition(p.t.Context(), 0, position)
	p.check(seq, err)
	return seq
}

func (p probe) picture(seq int64, kind model.PictureKind, from int) model.Picture {
	p.t.Helper()
	picture, err := p.Picture(p.t.Context(), seq, kind, from)
	p.check(seq, err)
	return picture
}

// allPieces pages through a picture.
func (p probe) allPieces(seq int64, kind model.PictureKind) (pieces []model.Piece) {
	p.t.Helper()
	for total := 1; len(pieces) < total; {
		picture := p.picture(seq, kind, len(pieces))
		pieces, total = append(pieces, picture.Pieces...), picture.Total
	}
	return pieces
}

func (p probe) fields(b model.Buffer, at int64) []model.Field {
	p.t.Helper()
	fields, err := p.Fields(p.t.Context(), b.Seq, b.Kind, at)
	p.check(b.Seq, err)
	return fields
}

// bytes pages through the hex view of a buffer.
func (p probe) bytes(b model.Buffer) (data []byte) {
	p.t.Helper()
	for int64(len(data)) < b.Size {
		page, err := p.Hex(p.t.Context(), b.Seq, b.Kind, int64(len(data))/model.HexWidth, model.MaxPageRows)
		p.check(b.Seq, err)
		for _, line := range page.Rows {
			data = append(data, line.Bytes...)
		}
	}
	return data
}
