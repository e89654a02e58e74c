package inspect

import (
	"context"
	"fmt"

	"binlens/core/decode"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/source/ibb"
)

// pagePicture draws how a transaction of an .ibb log was put together.
func (in Inspector) pagePicture(ctx context.Context, s *subject, from int) (model.Picture, error) {
	paged := in.file(s).Log.Paged
	assembly, err := paged.Assembly(s.Offset)
	if err != nil {
		return model.Picture{}, err
	}
	p := model.Picture{
		Title:       "One commit record",
		Explanation: "An .ibb log stores events in records, which are cut into chunks wherever a 16 KiB page ends. Each page has its own checksum.",
		Whole:       "The record's events, " + format.Plural(assembly.Size, "byte"),
	}
	if nodes := len(assembly.Parts) - 1 + assembly.Omitted; nodes > 0 {
		p.Title += " and " + format.Plural(nodes, "out-of-band record")
		p.Explanation += " A large transaction writes most of its events in numbered out-of-band records, ahead of the commit record (C) that points to them."
	}
	if assembly.Omitted > 0 {
		p.Explanation += fmt.Sprintf(" The last %d records are not drawn.", assembly.Omitted)
	}
	var pieces []model.Piece
	for _, part := range assembly.Parts {
		pieces = appendChunks(pieces, part, assembly.Offset, paged.Number)
	}
	for i := range pieces {
		pieces[i].Current = pieces[i].Start < s.Offset+s.Length-assembly.Offset && s.Offset-assembly.Offset < pieces[i].End
	}
	if frame(&p, pieces, from); len(p.Pieces) == 0 {
		return p, nil
	}
	events, err := in.pagedLane(ctx, s, assembly.Offset, p.Pieces)
	p.Lanes = []model.Lane{events}
	return p, err
}

// appendChunks appends a piece for each page that a record lies in.
func appendChunks(pieces []model.Piece, part ibb.Part, origin int64, home uint64) []model.Piece {
	label, record := "C", "Commit record"
	if part.Tree != 0 {
		label, record = fmt.Sprint(part.Node), fmt.Sprintf("Out-of-band record %d of stream %d", part.Node, part.Tree)
	}
	// A record's own header comes before its events.
	start := part.Offset - origin
	end := start + part.Size
	at := end
	for _, chunk := range part.Chunks {
		at -= int64(chunk.Size)
	}
	for i, chunk := range part.Chunks {
		piece := model.Piece{Label: label, Seq: model.NoEvent, Position: chunk.Position, Size: int64(chunk.Size), Start: max(at, start)}
		at += piece.Size
		if piece.End = max(at, start); piece.End > piece.Start {
			piece.Gives = byteSpan(piece.Start, piece.End)
		}
		piece.Note = fmt.Sprintf("%s, chunk %d of %d, in page %d", record, i+1, len(part.Chunks), chunk.Page)
		if chunk.File != home {
			piece.Note += fmt.Sprintf(" of file number %d", chunk.File)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func (in Inspector) pagedLane(ctx context.Context, s *subject, origin int64, pieces []model.Piece) (model.Lane, error) {
	events := lane{Lane: model.Lane{Label: "Events"}, pieces: pieces, noun: "event"}
	file := in.file(s)
	block := in.Log.BlockOf(s.Seq)
	for block > file.FirstBlock && in.Log.Blocks[block-1].EndOffset > origin+events.start() {
		block--
	}
	err := in.Log.Walk(ctx, in.Log.Blocks[block].Start.Seq, in.Log.Events, func(e *decode.Event) error {
		if e.File.Index != s.file || e.Offset-origin >= events.end() {
			return index.ErrStop
		}
		events.add(eventPart(e, e.Offset-origin, e.Offset+e.Length-origin, s.Seq))
		return nil
	})
	return events.Lane, err
}
