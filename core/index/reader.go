package index

import (
	"context"

	"binlens/core/decode"
)

// Reader hands out events one at a time, for work that follows two places at
// once. Close it after use.
type Reader struct {
	ctx     context.Context
	log     *Log
	spans   []Span // the current block, and some after it
	decoder *decode.Decoder
	next    int64
	err     error
}

// Reader returns a reader at the first event.
func (l *Log) Reader(ctx context.Context) *Reader { return &Reader{ctx: ctx, log: l} }

// MoveTo makes an event the next. It is cheap for one a little way ahead.
func (r *Reader) MoveTo(seq int64) {
	if r.decoder != nil && (seq <= r.decoder.Event.Seq || seq > r.spans[0].EndSeq) {
		r.Close()
		r.spans = nil
	}
	r.next = seq
}

// Next returns the next event before end, valid until the next call. It returns
// nil at end and after an error.
func (r *Reader) Next(end int64) *decode.Event {
	if r.err != nil || r.next >= end {
		return nil
	}
	if r.decoder == nil || r.next == r.spans[0].EndSeq {
		if r.err = r.enterBlock(); r.err != nil {
			return nil
		}
	}
	e := &r.decoder.Event
	for e.Seq < r.next {
		if !r.decoder.Next() {
			r.err = endedEarly(r.decoder)
			return nil
		}
	}
	r.next++
	return e
}

func (r *Reader) enterBlock() (err error) {
	r.Close()
	if len(r.spans) > 1 && r.next < r.spans[1].EndSeq {
		r.spans = r.spans[1:]
	} else {
		last := min(r.log.BlockOf(r.next)+blocksAtOnce, len(r.log.Blocks)) - 1
		r.spans = r.log.spans(r.log.BlocksBetween(r.next, r.log.Blocks[last].EndSeq))
	}
	r.decoder, err = r.log.Catalog.Decoder(r.ctx, r.spans[0].Start, r.spans[0].Plan)
	return err
}

// Err returns what stopped the reader early, or nil.
func (r *Reader) Err() error { return r.err }

// Close gives back the reader's buffers.
func (r *Reader) Close() {
	if r.decoder != nil {
		r.decoder.Close()
		r.decoder = nil
	}
}
