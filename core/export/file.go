package export

import (
	"context"
	"errors"
	"fmt"
	"io"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/replay"
	"binlens/core/secrets"
	"binlens/core/show"
	"binlens/core/wire"
)

const (
	previewBytes = 3 << 10
	// previewChanges is more changes than a preview has room for.
	previewChanges = 300
)

// File is an export in any format, ready to be previewed or written.
type File struct {
	log    *index.Log
	format model.ExportFormat
	opts   Options
	plan   *replay.Plan // of SQL and binlogs
}

// Prepare chooses an export. Options other than the filter are for SQL and binlogs.
func Prepare(ctx context.Context, log *index.Log, format model.ExportFormat, opts replay.Options) (f File, err error) {
	f = File{log: log, format: format, opts: Options{Filter: opts.Filter}}
	switch format {
	case model.ExportSQL, model.ExportBinlog:
		opts.Binlog = format == model.ExportBinlog
		if f.plan, err = replay.Survey(ctx, log, opts); err == nil {
			f.opts.Filter = f.plan.Filter()
		}
	case model.ExportJSONLines, model.ExportRowsCSV, model.ExportEventsCSV:
	default:
		err = fmt.Errorf("there is no format %q", format)
	}
	return f, err
}

// Write writes the whole export.
func (f File) Write(ctx context.Context, w io.Writer) error {
	switch f.format {
	case model.ExportJSONLines:
		return Rows(ctx, w, f.log, f.opts)
	case model.ExportRowsCSV:
		return RowsCSV(ctx, w, f.log, f.opts)
	case model.ExportEventsCSV:
		return EventsCSV(ctx, w, f.log, f.opts)
	}
	return f.plan.Write(ctx, w)
}

// Preview returns the start of the export, unless some of that must not be shown.
func (f File) Preview(ctx context.Context, shown show.Options) (p model.ExportPreview, err error) {
	if f.plan != nil {
		p.Plan = &f.plan.ReplayPlan
	}
	if f.format == model.ExportRowsCSV {
		if p.Tables, err = Tables(ctx, f.log, f.opts); err != nil || len(p.Tables) != 1 {
			return p, err
		}
	}
	if f.format == model.ExportBinlog {
		return p, nil
	}
	if p.Hidden, err = f.startIsHidden(ctx, shown); err != nil || p.Hidden {
		return p, err
	}
	var start head
	err = f.Write(ctx, &start)
	p.Text, p.Clipped = string(wire.CutText(start, previewBytes)), len(start) > previewBytes
	if errors.Is(err, errFull) || errors.Is(err, replay.ErrObstacles) {
		err = nil
	}
	return p, err
}

func (f File) startIsHidden(ctx context.Context, shown show.Options) (hidden bool, err error) {
	if shown.Masked || !shown.HidesSecrets() {
		return shown.Masked, nil
	}
	blocks, err := f.opts.Filter.Blocks(f.log)
	if err != nil {
		return false, err
	}
	changes := 0
	err = f.opts.Filter.Walk(ctx, f.log.Part(blocks...), func(e *decode.Event, picked filter.Rows) error {
		if e.Table != nil {
			hidden = shown.HidesAny(e.Table)
		} else if e.IsQuery() {
			hidden = show.HoldsSecret(e.Query.SQL, e.ClientCharset()) || secrets.InVariables(e.Query.SQL)
		} else if e.Kind == event.UserVar {
			hidden = shown.HidesVariable(ctx, f.log, e)
		} else if e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows {
			hidden = show.HoldsSecret(event.StatementText(e.Format, e.Data), e.ClientCharset())
		}
		if e.Outcome == model.Committed && (picked.Count > 0 || f.format != model.ExportJSONLines && f.format != model.ExportRowsCSV && e.Verb.IsWrite()) {
			changes++
		}
		if hidden || changes > previewChanges {
			return index.ErrStop
		}
		return nil
	})
	return hidden, err
}

var errFull = errors.New("the preview is full")

// head keeps a little more than a preview shows.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	n := min(len(p), 2*previewBytes-len(*h))
	if *h = append(*h, p[:n]...); n < len(p) {
		return n, errFull
	}
	return n, nil
}
