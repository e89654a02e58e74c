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

// deflatedPicture draws how one of MariaDB's compressed events unpacks.
func (in Inspector) deflatedPicture(s *subject) model.Picture {
	plain, size, position := int64(max(s.Rows.RowsOffset, s.Query.SQLOffset)), int64(len(s.Data)), in.file(s).Position(s.Offset)
	packed := int64(len(s.Logged)) - plain
	p := model.Picture{
		Title:       "A compressed event",
		Explanation: "With log_bin_compress, MariaDB leaves an event's headers as they are and packs its rows or statement with zlib.",
		Whole:       fmt.Sprintf("%s, %s", s.Format.TypeName(s.Kind), format.Plural(size, "byte")),
	}
	frame(&p, []model.Piece{
		{Label: "Headers", Seq: model.NoEvent, Position: position, Size: plain, End: plain, Gives: byteSpan(0, plain)},
		{Label: "zlib stream", Seq: model.NoEvent, Position: position + plain, Size: packed, Start: plain, End: size, Gives: byteSpan(plain, size), Note: ratio(packed, size-plain)},
	}, 0)
	if in.file(s).Log.Paged != nil {
		p.Pieces[1].Position = position
	}
	if s.RowCount > 0 {
		p.Lanes = rowLanes(s, p.Pieces)
	} else {
		p.Lanes = []model.Lane{{Label: "Holds", Parts: []model.Part{
			{Label: "Header", Seq: model.NoEvent, End: plain}, {Label: fieldStatement, Seq: model.NoEvent, Start: plain, End: size},
		}}}
	}
	return p
}

func ratio(packed, unpacked int64) string {
	return fmt.Sprintf("Unpacks to %s, %.1f times its size", format.Plural(unpacked, "byte"), float64(unpacked)/float64(max(packed, 1)))
}

// payloadPicture draws how one of MySQL's compressed transactions unpacks, with the events near s.
func (in Inspector) payloadPicture(ctx context.Context, s *subject) (model.Picture, error) {
	seq, _, err := in.Log.FindPosition(ctx, s.file, s.Offset)
	if err != nil {
		return model.Picture{}, err
	}
	payload, err := in.load(ctx, seq)
	if err != nil {
		return model.Picture{}, err
	}
	var head event.PayloadEvent
	if err := head.Parse(payload.Format, payload.Logged, nil); err != nil {
		return model.Picture{}, err
	}
	size := int64(head.UncompressedSize)
	if head.Compression == event.PayloadNone {
		size = int64(head.Size)
	}
	p := model.Picture{
		Title:       "A compressed transaction",
		Explanation: "With binlog_transaction_compression, MySQL packs all the events after the GTID into one. They have no positions or checksums of their own.",
		Whole:       "The transaction's events, " + format.Plural(size, "byte"),
	}
	frame(&p, []model.Piece{{
		Label: "Transaction_payload (" + head.Compression.String() + ")", Seq: seq, Position: payload.Offset, Size: payload.Length,
		End: size, Gives: byteSpan(0, size), Note: ratio(int64(head.Size), size), Current: s.Seq == seq,
	}}, 0)
	events, err := in.innerLane(ctx, s, seq, p.Pieces)
	if err != nil {
		return p, err
	}
	p.Lanes = []model.Lane{events}
	return p, in.addChecksums(ctx, s, p.Pieces)
}

func (in Inspector) innerLane(ctx context.Context, s *subject, payload int64, pieces []model.Piece) (model.Lane, error) {
	const nearby = 100
	events := lane{Lane: model.Lane{Label: "Events"}, pieces: pieces, noun: "event"}
	first, reached := max(payload+1, s.Seq-nearby), int64(0)
	err := in.Log.Walk(ctx, first, s.Seq+nearby, func(e *decode.Event) error {
		if !e.Inner || e.Gap {
			return index.ErrStop
		}
		if e.Seq == first && first > payload+1 {
			events.Parts = append(events.Parts, model.Part{Label: format.Plural(first-payload-1, "earlier event"), Seq: payload + 1, End: e.InnerOffset})
		}
		reached = e.InnerOffset + int64(e.Size)
		events.add(eventPart(e, e.InnerOffset, reached, s.Seq))
		return nil
	})
	if reached < events.end() {
		events.Parts = append(events.Parts, model.Part{Label: "The rest", Seq: model.NoEvent, Start: reached, End: events.end()})
	}
	return events.Lane, err
}

func eventPart(e *decode.Event, start, end, current int64) model.Part {
	part := model.Part{Label: fieldUnreadable, Seq: e.Seq, Start: start, End: end, Current: e.Seq == current}
	if !e.Gap {
		part.Label = e.Format.TypeName(e.Type)
	}
	return part
}
