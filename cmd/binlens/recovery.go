package main

import (
	"bufio"
	"errors"
	"flag"

	"binlens/core/analysis/recovery"
	"binlens/core/model"
)

// xidsInText is how many of the latest XIDs the text lists.
const xidsInText = 10

var errFiltered = errors.New("this command reads the logs whole, and takes no filter")

func recoveryCommand(flags *flag.FlagSet) func(c *call) error {
	asJSON := flags.Bool("json", false, "print a JSON array with an object for each server")
	return func(c *call) error {
		if !c.filter.IsZero() {
			return errFiltered
		}
		all, err := recovery.Of(c.ctx, c.log)
		if err != nil {
			return err
		}
		for i := range all {
			if c.incomplete = c.incomplete || len(all[i].Doubts) > 0; !*asJSON {
				printRestart(c.stdout, &all[i])
			}
		}
		if *asJSON {
			return printJSON(c.stdout, all)
		}
		return nil
	}
}

func printRestart(w *bufio.Writer, r *model.Recovery) {
	printf(w, "%s (%s)\n%s\n", r.Server, printable(r.Version), printable(r.Verdict))
	printDoubts(w, r.Doubts)
	printf(w, "\n")
	for _, f := range r.Files {
		if printf(w, "%s: %s", printable(f.Name), f.State); f.Needed {
			printf(w, "; recovery needs it, do not purge")
		}
		printf(w, "\n")
	}
	if r.Runs {
		if printf(w, "Recovery starts in: %s", printable(r.Start)); r.Checkpoint != nil {
			printf(w, " (checkpoint at %s)", spotText(*r.Checkpoint))
		}
		printf(w, "\n")
	}
	if r.Last != nil {
		printf(w, "Last complete transaction: %s\n", boundaryText(r.Last))
	}
	if t := r.Tail; t != nil && t.Truncated {
		printf(w, "Truncates at: %s, removing %d bytes\n", spotText(t.Spot), t.Bytes)
	} else if t != nil {
		printf(w, "Incomplete from: %s, %d bytes that stay in the file\n", spotText(t.Spot), t.Bytes)
	}
	if r.Runs {
		printXIDs(w, "XIDs found committed, latest first", r.XIDCount, r.XIDs[:min(len(r.XIDs), xidsInText)])
	}
	printXIDs(w, "XA transactions prepared and never finished", int64(r.PreparedCount), r.Prepared)
	printf(w, "\n")
}

func boundaryText(b *model.Boundary) string {
	text := spotText(b.Spot) + " to " + spotText(model.Spot{File: b.EndFile, Position: b.End})
	if b.GTID != "" {
		text += ", GTID " + b.GTID
	}
	if b.Source != "" {
		text += ", ending at " + printable(b.Source) + " on the source"
	}
	return text
}

func printXIDs(w *bufio.Writer, title string, count int64, xids []model.XID) {
	printf(w, "%s: %d\n", title, count)
	for _, x := range xids {
		if printf(w, "  %s at %s", printable(x.XID), spotText(x.Spot)); x.GTID != "" {
			printf(w, ", GTID %s", x.GTID)
		}
		printf(w, "\n")
	}
	if more := count - int64(len(xids)); more > 0 {
		printf(w, "  and %d more\n", more)
	}
}
