package main

import (
	"flag"
	"fmt"

	"binlens/core/analysis/summary"
	"binlens/core/show"
)

// maxTop is the length of the shortest ranking that the engine keeps.
const maxTop = 50

func summaryCommand(flags *flag.FlagSet) func(c *call) error {
	asJSON := flags.Bool("json", false, "print one JSON object")
	top := flags.Int("top", 10, "the `length` of each ranking")
	quick := flags.Bool("quick", false, "leave out lag and the most-changed rows, columns and statements, which read the logs again")
	masked := flags.Bool("mask", false, "hide values and literals")
	return func(c *call) error {
		if *top < 1 || *top > maxTop {
			return fmt.Errorf("--top takes 1 to %d", maxTop)
		}
		s, err := summary.Of(c.ctx, c.log, summary.Options{Filter: c.filter, Show: show.Options{Masked: *masked}, Top: *top, Quick: *quick})
		if err != nil {
			return err
		}
		if !*asJSON {
			textReport{c.stdout, *top}.summary(s)
			return nil
		}
		return printJSON(c.stdout, s)
	}
}
