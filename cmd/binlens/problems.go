package main

import (
	"bufio"
	"slices"
	"strings"

	"binlens/core/analysis/problems"
	"binlens/core/model"
)

func rejected(in model.Input) bool { return in.Kind == model.InputRejected }

// listRefusals names each unusable file, except one that the error already does.
func (c *call) listRefusals(err error) {
	for _, in := range c.status.Inputs {
		if line := in.Name + ": " + in.Message; rejected(in) && line != err.Error() {
			c.complain("%s", line)
		}
	}
}

// listProblems prints what is wrong with the files on stderr, without the notes.
func (c *call) listProblems() error {
	health, err := problems.List(c.ctx, c.log, c.status.Inputs)
	health.Concerns = slices.DeleteFunc(health.Concerns, func(p model.Concern) bool { return p.Severity == model.Note && p.Seq != model.NoEvent })
	printConcerns(c.stderr, health)
	return err
}

func printConcerns(w *bufio.Writer, health model.Health) {
	for _, p := range health.Concerns {
		place, kind := printable(p.File), string(p.Severity)
		if p.Seq != model.NoEvent {
			place = spotText(p.Spot)
		} else if p.Label == problems.Rejected || p.Label == problems.Ignored {
			kind = strings.ToLower(p.Label)
		}
		printf(w, "%s: %s: %s\n", place, kind, printable(p.Message))
	}
	if health.Omitted > 0 {
		printf(w, "%d more problems are not listed.\n", health.Omitted)
	}
}

// verify prints the problems as its result, and its verdict on stderr.
func verify(c *call) error {
	c.problemsListed = true
	health, err := problems.Examine(c.ctx, c.log, c.status.Inputs)
	printConcerns(c.stdout, health)
	for _, s := range health.Salvage {
		c.complain("%s: whole transactions: %d, broken: %d, unreadable bytes: %d", s.File, s.Whole, s.Broken, s.Unreadable)
	}
	verdict := "no damage found"
	if c.incomplete {
		verdict = "damaged or incomplete"
	}
	c.complain("%s (files: %d, events: %d)", verdict, len(c.log.Files), c.log.Events)
	return err
}
