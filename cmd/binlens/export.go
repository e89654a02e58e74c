package main

import (
	"flag"

	"binlens/core/export"
)

func listEvents(c *call) error {
	return export.Events(c.ctx, c.stdout, c.log, export.Options{Filter: c.filter})
}

func listRows(c *call) error {
	return export.Rows(c.ctx, c.stdout, c.log, export.Options{Filter: c.filter})
}

func csvCommand(flags *flag.FlagSet) func(c *call) error {
	events := flags.Bool("events", false, "list events instead of rows")
	return func(c *call) error {
		write := export.RowsCSV
		if *events {
			write = export.EventsCSV
		}
		return write(c.ctx, c.stdout, c.log, export.Options{Filter: c.filter})
	}
}
