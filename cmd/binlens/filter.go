package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"binlens/core/filter"
	"binlens/core/filter/search"
	"binlens/core/filter/syntax"
	"binlens/core/filter/term"
	"binlens/core/model"
)

// selection is what the flags say about which events a command reads.
type selection struct {
	spec    filter.Spec
	bounds  filter.Bounds
	filters []string
}

func filterFlags(flags *flag.FlagSet) *selection {
	s := &selection{}
	flags.Func("filter", "only what matches this `expression`, such as \"table:shop.orders id = 42\"; may be repeated", func(text string) error {
		if strings.TrimSpace(text) == "" {
			// An unset shell variable must not select, and perhaps undo, everything.
			return errors.New("it is empty; leave it out to select everything")
		}
		s.filters = append(s.filters, text)
		return nil
	})
	flags.StringVar(&s.spec.Database, "database", "", "only rows of this `database`, and statements run with it as the default")
	flags.Int64Var(&s.bounds.StartPosition, "start-position", 0, "start at this `position` of the first log")
	flags.Int64Var(&s.bounds.StopPosition, "stop-position", 0, "stop before this `position` of the last log")
	flags.Func("start-datetime", "start at the first event stamped at or after this local `time`", datetimeFlag(&s.bounds.Start))
	flags.Func("stop-datetime", "stop before the first event stamped at or after this local `time`", datetimeFlag(&s.bounds.Stop))
	return s
}

func datetimeFlag(t *time.Time) func(string) error {
	return func(text string) error {
		var ok bool
		if *t, _, ok = filter.ParseTime(strings.TrimSpace(text), time.Local); !ok {
			return errors.New(`write it as "2026-11-17 14:32:18"`)
		}
		return nil
	}
}

// check finds mistakes before the logs are opened, and points at them.
func (s *selection) check() error {
	if s.bounds.StartPosition < 0 || s.bounds.StopPosition < 0 {
		return errors.New("a position cannot be negative")
	}
	for _, text := range s.filters {
		var mistake *syntax.Error
		if errors.As(filter.Spec{Text: text}.Check(), &mistake) && len(text) <= syntax.MaxBytes {
			width := utf8.RuneCountInString
			return fmt.Errorf("%w\n  %s\n  %s%s", mistake, strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text),
				strings.Repeat(" ", width(text[:mistake.Start])), strings.Repeat("^", width(text[mistake.Start:mistake.End])))
		}
	}
	if s.spec.Text = term.And(s.filters...); s.spec.Text != "" {
		s.spec.Zone = model.DescribeZone(func(unix int64) int {
			_, offset := time.Unix(unix, 0).Zone()
			return offset
		})
	}
	return s.spec.Check()
}

// applyFilter sets the call's filter once the logs are open, and says what it cannot find or decide.
func (c *call) applyFilter(s *selection) (err error) {
	if c.filter, err = s.spec.Bound(c.ctx, c.log, s.bounds); err != nil {
		return err
	}
	m, err := c.filter.Compile()
	if err != nil {
		return err
	}
	for _, note := range m.Notes(c.log) {
		c.complain("filter: %s", note)
	}
	if !m.MayBeUndecided(c.log) {
		return nil
	}
	found, err := search.New(c.log, c.filter).Await(c.ctx, nil)
	if found.Undecided > 0 {
		c.incomplete = true
		c.complain("filter: The log does not tell whether %d rows or events match, so they are left out. Write maybe (...) around the filter to include them.", found.Undecided)
	}
	return err
}
