// Package export writes the events or rows of a history as files for other
// programs. Parts are formatted on every worker and written in order.
package export

import (
	"context"
	"io"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/pool"
)

// Options choose what is exported.
type Options struct{ Filter filter.Spec }

// task is what a worker is asked to do with a part.
type task struct {
	Options
	Columns []string // of a CSV of rows
}

// lines is a job that turns each event into text of its own.
type lines = index.Job[task, []byte]

// appender appends the text of one event. It may keep buffers between events.
type appender func(dst []byte, e *decode.Event, picked filter.Rows) ([]byte, error)

func newLines(name string, start func(task) appender) lines {
	run := func(ctx context.Context, part *index.Part, t task) ([]byte, error) {
		text, add := pool.Buffer(ctx), start(t)
		err := t.Filter.Walk(ctx, part, func(e *decode.Event, picked filter.Rows) (err error) {
			text, err = add(text, e, picked)
			return err
		})
		return text, err
	}
	return lines{Name: name, PartBlocks: index.TextPartBlocks, MaxHeld: index.TextMaxHeld, Bulk: func(text *[]byte) *[]byte { return text }, Run: run}
}

func write(ctx context.Context, w io.Writer, log *index.Log, job lines, t task) error {
	blocks, err := t.Filter.Blocks(log)
	if err != nil {
		return err
	}
	return job.Each(ctx, log, blocks, t, func(text []byte, _ int) error {
		_, err := w.Write(text)
		return err
	})
}

// Jobs lists the work that an engine can do for another one's export.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{eventLines().Task(), rowLines().Task(), eventRecords().Task(), rowRecords().Task(), tablesJob().Task()}
}
