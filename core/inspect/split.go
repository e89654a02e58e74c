package inspect

import (
	"context"
	"fmt"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
)

// MaxSplitBlocks is how many blocks before and after an event are searched for the rest of its statement.
const MaxSplitBlocks = 32

// run is the rows events of one statement, with each fragment group as one piece.
type run struct {
	pieces             []model.Piece
	rows               int64
	joining, ended     bool
	cutStart, cutShort bool // the search stopped before the statement did
}

func (r *run) add(e *decode.Event, current int64) {
	if !r.joining || e.Fragment.Number == 1 || e.Type != event.PartialRows && !e.Gap {
		r.pieces = append(r.pieces, model.Piece{Seq: e.Seq, Position: e.Position(), Start: r.rows})
	}
	r.rows += int64(e.RowCount)
	r.joining = e.Fragment.Number < e.Fragment.Total || e.Gap && r.joining
	r.ended = endsStatement(e)
	p := &r.pieces[len(r.pieces)-1]
	p.Size, p.End, p.Current = p.Size+max(e.Length, int64(e.Size)), r.rows, p.Current || e.Seq == current
	if e.Problem != "" && e.RowCount == 0 {
		p.Fault = model.FaultDamaged
	}
	if e.RowCount == 0 {
		return
	}
	p.Note = fmt.Sprintf("%s %s.%s", e.Op, e.Table.DB, e.Table.Name)
	if e.Type == event.PartialRows {
		p.Note += ", in " + format.Plural(e.Fragment.Total, "fragment")
	}
	if r.ended {
		p.Note += "; ends the statement (STMT_END_F)"
	}
}

func (in Inspector) runAround(ctx context.Context, s *subject) (*run, error) {
	blocks, block := in.Log.Blocks, in.Log.BlockOf(s.Seq)
	from, to := blocks[max(block-MaxSplitBlocks, 0)].Start.Seq, blocks[min(block+MaxSplitBlocks, len(blocks)-1)].EndSeq
	r := &run{cutStart: s.Txn != nil && s.Txn.Seq < from}
	if s.Txn != nil {
		from = max(from, s.Txn.Seq)
	}
	closed := false
	err := in.Log.Walk(ctx, from, to, func(e *decode.Event) error {
		if isRotation(e) {
			return nil
		}
		member := e.Gap && e.OneEvent || e.Type.Op() != event.NoOp || e.Type == event.PartialRows
		if !member || r.ended {
			if closed = e.Seq > s.Seq; closed {
				return index.ErrStop
			}
			*r = run{pieces: r.pieces[:0]}
		}
		if member {
			r.add(e, s.Seq)
		}
		return nil
	})
	r.cutShort = !closed && !r.ended && to < in.Log.Events
	return r, err
}

func (in Inspector) splitPicture(ctx context.Context, s *subject, from int) (model.Picture, error) {
	r, err := in.runAround(ctx, s)
	if err != nil {
		return model.Picture{}, err
	}
	p := model.Picture{Explanation: "These are ordinary rows events, not fragments: each holds whole rows and decodes alone. " +
		"The server starts another at binlog_row_event_max_size, or when the table or operation changes."}
	atLeast := ""
	if r.cutStart || r.cutShort {
		atLeast = "at least "
		p.Explanation += " The statement is very long, so only the events near this one are drawn and counted."
	}
	p.Title = "One statement, split over " + atLeast + format.Plural(int64(len(r.pieces)), "rows event")
	p.Whole = "The statement's rows: " + atLeast + fmt.Sprint(r.rows)
	frame(&p, r.pieces, from)
	rowLane := model.Lane{Label: "Rows"}
	for i := range p.Pieces {
		piece := &p.Pieces[i]
		piece.Label = fmt.Sprint(p.From + i + 1)
		if count := piece.End - piece.Start; count > 0 {
			label := fmt.Sprint(piece.End)
			if count > 1 {
				label = fmt.Sprintf("%d–%d", piece.Start+1, piece.End)
			}
			piece.Gives = format.Plural(count, "row") + ": " + label
			rowLane.Parts = append(rowLane.Parts, model.Part{Label: label, Seq: piece.Seq, Start: piece.Start, End: piece.End, Current: piece.Current})
		}
	}
	p.Lanes = []model.Lane{rowLane}
	return p, in.addChecksums(ctx, s, p.Pieces)
}
