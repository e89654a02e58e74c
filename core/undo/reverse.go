package undo

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"time"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/pool"
	"binlens/core/rows"
)

// reversal says which statements to write. It travels by gob.
type reversal struct {
	Scope scope
	// Marked lists the tables whose statements the caller has to find again, unless it needs all.
	Marked  map[tableID]bool
	MarkAll bool
}

// reversed is the statements of a part, newest first, each as if nothing had followed it.
type reversed struct {
	Text  []byte
	Marks []mark
	Count int64 // statements without a mark
}

// mark is where the statement of a change is in the text. It may be empty.
type mark struct {
	Change     ref
	Start, End int
}

func scriptJob() index.Job[reversal, reversed] {
	text := func(r *reversed) *[]byte { return &r.Text }
	return index.Job[reversal, reversed]{Name: "undo-script", PartBlocks: index.TextPartBlocks, MaxHeld: index.TextMaxHeld, Bulk: text, Run: reverse}
}

func reverse(ctx context.Context, part *index.Part, params reversal) (reversed, error) {
	sifter, err := newSifter(params.Scope)
	r := &reverser{reversal: params, text: pool.Buffer(ctx), out: reversed{Text: pool.Buffer(ctx)}}
	defer func() { pool.Release(ctx, r.text) }()
	// The blocks come newest first, and each is read forwards.
	for i := 0; i < len(part.Spans) && err == nil; i++ {
		err = sifter.walk(ctx, part, &part.Spans[i], r.visit)
		r.turnRound()
	}
	return r.out, err
}

// reverser writes pieces of text in the order of the log, and turns them round after each block.
type reverser struct {
	reversal
	text   []byte // each piece is followed by its length
	marked []mark // in text
	out    reversed

	txn      int64
	title    []byte // of that transaction, if it has a statement
	time     uint32
	timeText []byte

	rows   rows.Iterator
	writer statementWriter
}

// lengthBytes holds the length of a piece: a statement or a title.
const lengthBytes = 8

func (r *reverser) endPiece(start int) {
	r.text = binary.LittleEndian.AppendUint64(r.text, uint64(len(r.text)-start))
}

func (r *reverser) visit(e *decode.Event, p *picks) error {
	if !p.any || !hasCommittedRows(e) {
		return nil
	}
	t, err := dml.TableOf(e)
	if err != nil {
		return nil // the survey has reported it
	}
	if e.Txn.Seq != r.txn || len(r.title) == 0 {
		r.endTransaction()
		r.beginTransaction(e)
	}
	marked := r.MarkAll || len(r.Marked) > 0 && r.Marked[tableOf(e)]
	s := setting{at: placeOf(e), flags: e.Rows.Flags}
	r.rows.Reset(e.Table, &e.Rows)
	for i := 0; r.rows.Next(); i++ {
		if !p.has(i) {
			continue
		}
		start := len(r.text)
		if r.text, err = r.writer.appendUndo(r.text, t, &r.rows.Row, &s); err != nil && surelyWritable(t, e, &r.rows.Row) {
			return fmt.Errorf("%s: a row of %s cannot be undone: %w", s.at, tableOf(e), err)
		}
		if marked {
			r.marked = append(r.marked, mark{ref{e.Seq, i}, start, len(r.text)})
		} else if len(r.text) > start {
			r.out.Count++
		}
		r.endPiece(start)
	}
	return r.rows.Err()
}

func (r *reverser) beginTransaction(e *decode.Event) {
	if e.Time != r.time || r.timeText == nil {
		r.time, r.timeText = e.Time, time.Unix(int64(e.Time), 0).UTC().AppendFormat(r.timeText[:0], " 2006-01-02 15:04:05 UTC")
	}
	title := dml.AppendInert(append(r.title[:0], "\n-- "...), []byte(e.File.Name))
	title = strconv.AppendInt(append(title, ':'), e.File.Position(e.Txn.Offset), 10)
	title = append(title, r.timeText...)
	if g := &e.Txn.GTID; g.Kind == gtid.MariaDB || g.Kind == gtid.MySQL && g.Tag == "" {
		title = g.Append(append(title, " GTID "...))
	} else if g.Kind == gtid.MySQL {
		title = dml.AppendInert(append(title, " GTID "...), g.Append(nil))
	}
	r.txn, r.title = e.Txn.Seq, append(title, '\n')
}

func (r *reverser) endTransaction() {
	start := len(r.text)
	r.text = append(r.text, r.title...)
	r.endPiece(start)
}

// turnRound moves a block's pieces to the output.
func (r *reverser) turnRound() {
	r.endTransaction()
	out := &r.out
	out.Text = slices.Grow(out.Text, len(r.text))
	for len(r.text) > 0 {
		end := len(r.text) - lengthBytes
		start, at := end-int(binary.LittleEndian.Uint64(r.text[end:])), len(out.Text)
		out.Text, r.text = append(out.Text, r.text[start:end]...), r.text[:start]
		if last := len(r.marked) - 1; last >= 0 && r.marked[last].Start == start {
			out.Marks, r.marked = append(out.Marks, mark{r.marked[last].Change, at, len(out.Text)}), r.marked[:last]
		}
	}
	r.title = r.title[:0]
}
