package main

import "flag"

// command is one of the things that binlens does.
type command struct {
	name, summary string
	// setup declares the command's own flags, and returns what runs once the logs are open.
	setup func(flags *flag.FlagSet) func(c *call) error
}

func commands() []command {
	return []command{
		{"events", "list the events as SHOW BINLOG EVENTS does", plain(listEvents)},
		{"rows", "print each logged row as a line of JSON", plain(listRows)},
		{"summary", "say what happened: tables, mass changes, rankings and lag suspects", summaryCommand},
		{"report", "write the overview and the findings as one HTML file, without values", reportCommand},
		{"history", "follow one row through every change, and print its last known state", historyCommand},
		{"size", "say what the bytes are spent on, and what other settings would save", sizeCommand},
		{"undo", "write SQL that takes back the selected changes and keeps later writes", undoCommand},
		{"csv", "print the selected rows of one table, or the events, as CSV", csvCommand},
		{"sql", "write a script that replays the selected changes", sqlCommand},
		{"pitr", "print the commands that recover up to, or without, the selected transactions", plain(printPITR)},
		{"extract", "write the selected transactions as a smaller binlog", extractCommand},
		{"compare", "find where the logs of two servers differ, or match a position", compareCommand},
		{"recovery", "say what crash recovery would do", recoveryCommand},
		{"verify", "check every byte and list each problem", plain(verify)},
	}
}

// plain sets up a command that has no flags of its own.
func plain(run func(c *call) error) func(*flag.FlagSet) func(*call) error {
	return func(*flag.FlagSet) func(*call) error { return run }
}
