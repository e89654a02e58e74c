package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"binlens/core/analysis/size"
	"binlens/core/format"
	"binlens/core/model"
)

func sizeCommand(flags *flag.FlagSet) func(c *call) error {
	var settings size.Settings
	flags.Func("max-size", "also try so many `bytes` for binlog_row_event_max_size; may be repeated", bytesFlag(&settings.MaxSizes, size.MaxSizeUnit))
	flags.Func("fragment-threshold", "also try so many `bytes` for binlog_row_event_fragment_threshold; may be repeated", bytesFlag(&settings.Thresholds, size.ThresholdUnit))
	top := flags.Int("top", 20, "the most tables, and columns, to list: a `number`")
	asJSON := flags.Bool("json", false, "print one JSON object")
	return func(c *call) error {
		if *top < 1 {
			return errors.New("--top takes 1 or more")
		}
		tally, err := size.Measure(c.ctx, c.log, c.filter, settings)
		if err != nil {
			return err
		}
		s := tally.Report(*top)
		if *asJSON {
			return printJSON(c.stdout, s)
		}
		r := textReport{c.stdout, *top}
		r.sizeTotals(&s)
		r.sizeTables(&s)
		r.sizeEvents(&s)
		return nil
	}
}

func bytesFlag(values *[]int64, least int64) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseUint(text, 10, 32)
		if err != nil || int64(n) < least {
			return fmt.Errorf("write a number of bytes from %d up to 4 GiB", least)
		}
		*values = append(*values, int64(n))
		return nil
	}
}

func (r textReport) sizeTotals(s *model.SizeReport) {
	printf(r.w, "%s of events", format.Size(s.Bytes))
	if s.Stored != s.Bytes {
		printf(r.w, ", compressed to %s; the figures below are before compression", format.Size(s.Stored))
	}
	printf(r.w, "\nEstimated under MINIMAL: %s (%s); under NOBLOB: %s (%s)\n%s\n", format.Estimate(s.Minimal), format.Saving(s.Minimal.Bytes, s.Bytes),
		format.Estimate(s.NoBlob), format.Saving(s.NoBlob.Bytes, s.Bytes), model.MinimalWarning)
	growth, peak := format.Rises(&s.Timeline, func(unix int64) string { return utc(unix) + " UTC" })
	for _, sentence := range []string{growth, peak} {
		if sentence != "" {
			printf(r.w, "%s\n", printable(sentence))
		}
	}
}

func (r textReport) sizeTables(s *model.SizeReport) {
	t := r.table("Tables", "TABLE", "#SIZE", "#SHARE", "#ROWS", "#MINIMAL", "#NOBLOB", "FLAGS")
	var legend string
	for _, table := range s.Tables {
		var labels []string
		for _, f := range table.Flags {
			if labels = append(labels, f.Label); !strings.Contains(legend, f.Text) {
				legend += "  " + f.Label + ": " + f.Text + "\n"
			}
		}
		t.add(table.Name, format.Size(table.Bytes), format.Percent(table.Bytes, s.Bytes), format.Count(table.Rows),
			format.Estimate(table.Minimal), format.Estimate(table.NoBlob), strings.Join(labels, ", "))
	}
	t.print(s.TableCount)
	printf(r.w, "%s", legend)
	t = r.table("Columns", "COLUMN", "TYPE", "#SIZE", "#SHARE", "#UNCHANGED")
	for _, c := range s.Columns {
		t.add(c.Table+"."+c.Name, c.Type, format.Size(c.Bytes), format.Percent(c.Bytes, s.Bytes), format.Percent(c.Unchanged, c.Bytes))
	}
	t.print(s.ColumnCount)
}

func (r textReport) sizeEvents(s *model.SizeReport) {
	t := r.table("Event types", "TYPE", "#EVENTS", "#SIZE", "#SHARE")
	for _, k := range s.Kinds {
		t.add(k.Name, format.Count(k.Events), format.Size(k.Bytes), format.Percent(k.Bytes, s.Bytes))
	}
	t.print(0)
	b := &s.Batching
	if b.Events == 0 {
		return
	}
	t = r.table("Rows events by size", "#FROM", "#EVENTS", "#SIZE")
	for _, class := range b.Sizes {
		t.add(format.Size(class.From), format.Count(class.Events), format.Size(class.Bytes))
	}
	t.print(0)
	r.settings(fmt.Sprintf("Split: %s of %s batches, in %s. The largest row is %s.", format.Count(b.Split), format.Count(b.Batches),
		format.Plural(b.Events, "rows event"), format.Size(b.LargestRow)), b.Settings, "#BINLOG_ROW_EVENT_MAX_SIZE", "#SPLIT", "#EVENTS")
	if f := s.Fragments; f != nil {
		r.settings(fmt.Sprintf("Fragmented: %s, in %s.", format.Plural(f.Groups, "rows event"), format.Plural(f.Fragments, "fragment")),
			f.Settings, "#BINLOG_ROW_EVENT_FRAGMENT_THRESHOLD", "#FRAGMENTED", "#FRAGMENTS")
	}
}

func (r textReport) settings(title string, settings []model.SizeSetting, headings ...string) {
	t := r.table(title, append(headings, "#CHANGE")...)
	for _, s := range settings {
		t.add(format.ID(s.Value), format.Count(s.Cut), format.Count(s.Events), format.SizeChange(s.Change))
	}
	t.print(0)
}
