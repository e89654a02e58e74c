package main

import (
	"flag"

	"binlens/core/pitr"
	"binlens/core/replay"
)

func sqlCommand(flags *flag.FlagSet) func(c *call) error {
	options := replayFlags(flags)
	flags.BoolVar(&options.Whole, "whole", false, "take all of each transaction in which the filter has a match")
	flags.BoolVar(&options.GTIDs, "gtids", false, "run each transaction under its original GTID")
	return func(c *call) error { return writeReplay(c, *options) }
}

func extractCommand(flags *flag.FlagSet) func(c *call) error {
	options := replayFlags(flags)
	options.Binlog = true
	return func(c *call) error { return writeReplay(c, *options) }
}

func replayFlags(flags *flag.FlagSet) *replay.Options {
	options := &replay.Options{}
	flags.BoolVar(&options.Partial, "partial", false, "write the rest even if some changes cannot be replayed")
	return options
}

func writeReplay(c *call, options replay.Options) error {
	options.Filter = c.filter
	plan, err := replay.Survey(c.ctx, c.log, options)
	if err != nil {
		return err
	}
	c.incomplete = c.incomplete || !plan.Complete()
	c.complainOf(plan.Obstacles, plan.Warnings)
	if !plan.Complete() && !options.Partial {
		c.complain("Nothing was written. Add --partial to leave out what cannot be replayed.")
		return nil
	}
	// Whoever pipes this to a server should see the warnings before it runs.
	if err := c.stderr.Flush(); err != nil {
		return err
	}
	return plan.Write(c.ctx, c.stdout)
}

func printPITR(c *call) error {
	commands, err := pitr.Commands(c.ctx, c.log, c.filter)
	if err != nil {
		return err
	}
	printf(c.stdout, "# Everything up to just before %s:\n%s\n\n", printable(commands.Subject), commands.Before)
	printf(c.stdout, "# Or everything except %s:\n%s\n", printable(commands.Subject), commands.Except)
	for _, note := range commands.Notes {
		c.complain("note: %s", note)
	}
	return nil
}
