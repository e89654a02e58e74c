package main

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"binlens/core/model"
)

// printf leaves a failed write for Flush to report.
func printf(w *bufio.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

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
func (c *call) complain(format string, args ...any) {
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		printf(c.stderr, "binlens: %s\n", printable(strings.TrimSuffix(line, "\n")))
	}
}

func rejected(in model.Input) bool { return in.Kind == model.InputRejected }

// listRefusals names each unusable file, except one that the error already does.
func (c *call) listRefusals(err error) {
	for _, in := range c.status.Inputs {
		if line := in.Name + ": " + in.Message; rejected(in) && line != err.Error() {
			c.complain("%s", line)
		}
	}
}

// listProblems prints the problems of the given severities.
func (c *call) listProblems(w *bufio.Writer, severities ...model.Severity) {
	for _, in := range c.status.Inputs {
		if rejected(in) || in.Kind == model.InputIgnored && in.Message != "" {
			printf(w, "%s: %s: %s\n", printable(in.Name), in.Kind, printable(in.Message))
		}
	}
	for _, p := range c.log.Problems {
		if slices.Contains(severities, p.Severity) {
			printf(w, "%s:%d: %s: %s\n", printable(p.File), p.Position, p.Severity, printable(p.Message))
		}
	}
	if n := c.log.OmittedProblems; n > 0 {
		printf(w, "%d more problems are not listed.\n", n)
	}
}

// verify prints the problems as its result, and its verdict on stderr.
func verify(c *call) error {
	c.problemsListed = true
	c.listProblems(c.stdout, model.Damage, model.Warning, model.Note)
	verdict := "no damage found"
	if c.incomplete {
		verdict = "damaged or incomplete"
	}
	c.complain("%s (files: %d, events: %d)", verdict, len(c.log.Files), c.log.Events)
	for _, f := range c.log.Files {
		if f.Format != nil && !f.Format.Checksum && f.Log.Paged == nil {
			printf(c.stdout, "%s:%d: note: The file has no checksums, so a changed value cannot be detected.\n", printable(f.Name), f.Log.Start)
		}
	}
	return nil
}
