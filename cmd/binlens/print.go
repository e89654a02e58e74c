package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"binlens/core/finding"
	"binlens/core/format"
	"binlens/core/model"
)

// printf leaves a failed write for Flush to report.
func printf(w *bufio.Writer, layout string, args ...any) { _, _ = fmt.Fprintf(w, layout, args...) }

// printable keeps names and values from a log from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// complain prints a line on stderr.
func (c *call) complain(layout string, args ...any) {
	for line := range strings.Lines(fmt.Sprintf(layout, args...)) {
		printf(c.stderr, "binlens: %s\n", printable(strings.TrimSuffix(line, "\n")))
	}
}

// complainOf prints the obstacles and warnings of a plan.
func (c *call) complainOf(obstacles, warnings []model.UndoFinding) {
	for _, f := range obstacles {
		c.complain("obstacle: %s", finding.Describe(f))
	}
	for _, f := range warnings {
		c.complain("warning: %s", finding.Describe(f))
	}
}

func printDoubts(w *bufio.Writer, doubts []string) {
	for _, doubt := range doubts {
		printf(w, "Warning: %s\n", printable(doubt))
	}
}

func printJSON[T any](w io.Writer, answer T) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(answer)
}

func utc(unix int64) string { return format.Time(time.Unix(unix, 0).UTC()) }

func spotText(s model.Spot) string { return printable(format.Place(s.File, s.Position)) }
