package main

import (
	"flag"

	"binlens/core/report"
)

func reportCommand(flags *flag.FlagSet) func(c *call) error {
	values := flags.Bool("values", false, "include the keys of rows and the literals of statements, but no passwords")
	return func(c *call) error {
		html, err := report.HTML(c.ctx, c.log, c.status.Inputs, report.Options{Filter: c.filter, Values: *values})
		printf(c.stdout, "%s", html)
		return err
	}
}
