package decode

import (
	"context"
	"slices"

	"binlens/core/event"
	"binlens/core/stream"
)

// Mark is a place between two events where decoding can start.
type Mark struct {
	File       int
	Seq        int64 // of the next event
	Point      stream.Point
	SourceFile string
	Open       *OpenState // nil between transactions
}

// OpenState is what a decoder remembers in the middle of a transaction.
type OpenState struct {
	Txn  *Txn
	Lost bool
	Maps []string // the Table_map events in force
	// MapFormat is theirs. A relay log can start, with no format yet, while they hold.
	MapFormat *event.Format
	Statement Statement
	Session   []byte
}

// Shift renumbers a mark that was counted from 0 rather than from the start of the history.
func (m *Mark) Shift(by int64) {
	m.Seq += by
	if m.Open != nil {
		m.Open.Statement.Seq += by
		if m.Open.Txn != nil {
			m.Open.Txn.Shift(by)
		}
	}
}

// Shift renumbers the transaction as Mark.Shift does.
func (t *Txn) Shift(by int64) {
	t.Seq += by
	t.Last += by
}

// Decoder returns a decoder at a mark. It stops when ctx ends. Close it after use.
func (c *Catalog) Decoder(ctx context.Context, at Mark, plan stream.Plan) (*Decoder, error) {
	file := &c.Files[at.File]
	log, err := file.open()
	if err != nil {
		return nil, err
	}
	d := c.workshop.take()
	if d.catalog != c {
		d.catalog, d.maps = c, mapCache{}
	}
	d.cancelled, d.err = ctx.Err, nil
	d.Event.File, d.Event.Seq, d.Event.SourceFile = file, at.Seq-1, at.SourceFile
	d.stream.Seek(log, at.Point, plan)
	d.restore(at.Open)
	return d, nil
}

// Close lets the decoder be used again.
func (d *Decoder) Close() { d.catalog.workshop.put(d) }

func (d *Decoder) restore(open *OpenState) {
	d.open, d.lost, d.session = false, false, d.session[:0]
	d.endStatement()
	d.maps.use(d.Event.Format, d.Event.File.Server)
	if open == nil {
		return
	}
	if d.open, d.lost = open.Txn != nil, open.Lost; d.open {
		d.txn = *open.Txn
		d.txn.Outcome = d.catalog.OutcomeOf(d.txn.Seq)
	}
	d.session = append(d.session, open.Session...)
	d.statement = Statement{open.Statement.Seq, open.Statement.Size, append(d.statement.Text, open.Statement.Text...)}
	d.maps.use(open.MapFormat, d.Event.File.Server)
	for _, data := range open.Maps {
		// It was read once, so it cannot fail now.
		_, _ = d.addMap(open.MapFormat, []byte(data))
	}
}

// Idle reports whether nothing has to be remembered after the last event.
func (d *Decoder) Idle() bool {
	return !d.open && !d.lost && !d.stream.Joining() && !d.stream.Unpacking()
}

// Mark returns the place after the last event.
func (d *Decoder) Mark() Mark {
	e := &d.Event
	m := Mark{File: e.File.Index, Seq: e.Seq + 1, Point: d.stream.Point(), SourceFile: e.SourceFile}
	if !d.open && !d.lost {
		return m
	}
	m.Open = &OpenState{Lost: d.lost, Session: slices.Clone(d.session)}
	if d.open {
		txn := d.txn
		m.Open.Txn = &txn
	}
	if !d.statementEnded {
		m.Open.Statement = d.statement
		m.Open.Statement.Text = slices.Clone(d.statement.Text)
		for _, t := range d.inForce {
			m.Open.Maps, m.Open.MapFormat = append(m.Open.Maps, t.table.WithID(t.id)), t.table.format
		}
	}
	return m
}

// Stream gives access to the position of the underlying reader.
func (d *Decoder) Stream() *stream.Reader { return &d.stream }
