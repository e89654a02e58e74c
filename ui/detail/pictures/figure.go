package pictures

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Figure draws one picture: the pieces in the file, the whole that they make, and a table of them.
type Figure struct {
	state.Ref
	Seq  int64
	Kind model.PictureKind

	query state.Query[model.Picture]
	shown int64 // the Seq that from belongs to
	from  int   // the first piece, or -1 for those around the event
}

// Compute is called by Vugu before each build.
func (c *Figure) Compute() {
	if c.Seq != c.shown {
		c.shown, c.from = c.Seq, -1
	}
	c.query.Get(c.App, "/event/picture", "seq", format.ID(c.Seq), "kind", string(c.Kind), "from", format.ID(c.from), "filter", "")
}

func (c *Figure) picture() *model.Picture { return &c.query.Value }

// drawn is false for a statement that turns out to have one event.
func (c *Figure) drawn() bool {
	return len(c.picture().Pieces) > 0 && (c.Kind != model.PictureSplit || c.picture().Total > 1)
}

func (c *Figure) paged() bool { return c.picture().Total > model.PicturePieces }

func (c *Figure) extent() string {
	p := c.picture()
	return format.Count(p.From+1) + "–" + format.Count(p.From+len(p.Pieces)) + " of " + format.Count(p.Total)
}

func (c *Figure) showPiece(i int) { c.from = i / model.PicturePieces * model.PicturePieces }

// turn returns the action that moves by a page, or nil at that end.
func (c *Figure) turn(pages int) func() {
	from := c.picture().From + pages*model.PicturePieces
	if from < 0 || from >= c.picture().Total {
		return nil
	}
	return func() { c.showPiece(from) }
}

// jump goes to the place in the strip of all pieces that was clicked.
func (c *Figure) jump(event vugu.DOMEvent) {
	box := event.JSEventCurrentTarget().Call("getBoundingClientRect")
	share := (event.PropFloat64("clientX") - box.Get("left").Float()) / box.Get("width").Float()
	c.showPiece(min(max(int(share*float64(c.picture().Total)), 0), c.picture().Total-1))
}

func (c *Figure) showFault(event vugu.DOMEvent, i int) {
	event.StopPropagation()
	c.showPiece(i)
}

func (c *Figure) inStrip(first, count int) string {
	return between(format.Share(first, c.picture().Total), format.Share(first+count, c.picture().Total))
}

// along returns how far into the drawn stretch of the whole an offset is, from 0 to 1.
func (c *Figure) along(offset int64) float64 {
	pieces := c.picture().Pieces
	start, end := pieces[0].Start, pieces[len(pieces)-1].End
	return min(max(format.Share(offset-start, end-start), 0), 1)
}

func (c *Figure) inWhole(start, end int64) string { return between(c.along(start), c.along(end)) }

// label leaves a sliver blank: half a letter would only distract.
func (c *Figure) label(part *model.Part) string {
	const narrowest = 0.02
	return kit.When(c.along(part.End)-c.along(part.Start) >= narrowest, part.Label)
}

func between(from, to float64) string {
	return fmt.Sprintf("left:%.3f%%;", 100*from) + kit.Width(to-from)
}

func (c *Figure) packed() bool {
	return c.Kind == model.PictureDeflated || c.Kind == model.PicturePayload
}

// spread is the share of the width that the pieces take: less than all where they are compressed.
func (c *Figure) spread() float64 {
	const readable = 0.3
	if !c.packed() {
		return 1
	}
	var size, unpacked int64
	for _, p := range c.picture().Pieces {
		size, unpacked = size+p.Size, p.End
	}
	return min(max(format.Share(size, unpacked), readable), 1)
}

// funnel outlines the way from piece i, one of equal boxes, down to its part of the whole.
func (c *Figure) funnel(i int) string {
	pieces := c.picture().Pieces
	const scale, inset = 1000, 1.5
	box := scale * c.spread() / float64(len(pieces))
	return fmt.Sprintf("M%.1f 0H%.1fL%.1f 1H%.1fz", float64(i)*box+inset, float64(i+1)*box-inset, scale*c.along(pieces[i].End), scale*c.along(pieces[i].Start))
}

func pieceClass(i int, p *model.Piece) string {
	class := kit.When(i%2 == 1, " odd") + kit.When(p.Current, " current") + kit.When(p.Fault == model.FaultMissing, " missing")
	if p.Fault != "" {
		class += " " + string(faultTone(p.Fault))
	}
	return class
}

func faultTone(fault model.Fault) kit.Tone {
	if fault == model.FaultMissing || fault == model.FaultDamaged {
		return kit.Bad
	}
	return kit.Warn
}

func caption(p *model.Piece) string { return cmp.Or(string(p.Fault), format.Size(p.Size)) }

func (c *Figure) choose(seq int64) {
	if seq != model.NoEvent {
		c.App.Select(seq)
	}
}

func (c *Figure) columns() []kit.Column {
	pieces := c.picture().Pieces
	checked := slices.ContainsFunc(pieces, func(p model.Piece) bool { return p.Checksum != "" })
	gives := slices.ContainsFunc(pieces, func(p model.Piece) bool { return p.Gives != "" })
	return []kit.Column{
		{Title: "Piece"}, {Title: "Position", Class: "num mono"}, {Title: "Bytes", Class: "num mono"}, {Title: kit.When(checked, "Checksum"), Class: "mono"},
		{Title: kit.When(gives, "Gives")}, {Title: "Note", Width: "minmax(0,1fr)", Class: "wrap"},
	}
}

func (c *Figure) rows() []kit.Row {
	var rows []kit.Row
	for _, p := range c.picture().Pieces {
		present := p.Fault != model.FaultMissing
		row := kit.Row{Selected: p.Current, Cells: []kit.Cell{
			{Text: p.Label}, {Text: kit.When(present, format.ID(p.Position))}, {Text: kit.When(present, format.Count(p.Size))},
			{Text: p.Checksum}, {Text: p.Gives}, {Text: p.Note, Badge: string(p.Fault)},
		}}
		if p.Fault != "" {
			row.Cells[5].Tone = faultTone(p.Fault)
		}
		if p.Seq != model.NoEvent {
			row.Do = func() { c.choose(p.Seq) }
		}
		rows = append(rows, row)
	}
	return rows
}
