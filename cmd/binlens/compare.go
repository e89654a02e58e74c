package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"

	"binlens/core/analysis/compare"
	"binlens/core/model"
	"binlens/core/show"
)

// compareFlags are the flags of binlens compare.
type compareFlags struct {
	compare.Options
	places [2]string
	show   show.Options
	asJSON bool
}

func compareCommand(flags *flag.FlagSet) func(c *call) error {
	var f compareFlags
	flags.IntVar(&f.Servers[0], "a", 1, "the `number` of the server that is A, when more than two are open")
	flags.IntVar(&f.Servers[1], "b", 2, "the `number` of the server that is B")
	flags.StringVar((*string)(&f.Method), "by", "", "pair transactions by this `method`: gtid or marker (default: gtid if any is shared)")
	flags.StringVar(&f.Marker, "marker", model.DefaultMarker, "`text` in every Pseudo-GTID statement, with * for anything")
	flags.StringVar(&f.places[0], "match-a", "", "print only the position on B that matches this `place` on A: FILE:POSITION or a GTID")
	flags.StringVar(&f.places[1], "match-b", "", "the same for a `place` on B")
	flags.BoolVar(&f.show.Masked, "mask", false, "leave out values and literals")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	return func(c *call) error { return runCompare(c, f) }
}

func runCompare(c *call, f compareFlags) error {
	if !c.filter.IsZero() {
		return errFiltered
	}
	if f.places[0] != "" && f.places[1] != "" {
		return errors.New("give --match-a or --match-b, not both")
	}
	if servers := compare.Servers(c.log); len(servers) > 2 {
		for i, s := range servers {
			c.complain("%d: %s", i+1, serverText(s))
		}
	}
	f.Servers = [2]int{f.Servers[0] - 1, f.Servers[1] - 1}
	pair, err := compare.New(c.ctx, c.log, f.Options)
	if err != nil {
		return err
	}
	for side, place := range f.places {
		if place != "" {
			return runMatch(c, pair, side, f)
		}
	}
	var result struct {
		model.Comparison
		Contrast *model.Contrast `json:"first,omitempty"`
	}
	if result.Comparison, err = pair.Compare(c.ctx); err != nil {
		return err
	}
	if i := result.First(); i >= 0 {
		spots := result.Differences[i].Spots
		contrast, err := compare.Contrast(c.ctx, c.log, [2]int64{spots[0].Seq, spots[1].Seq}, f.show)
		if result.Contrast = &contrast; err != nil {
			return err
		}
	}
	c.incomplete = c.incomplete || result.Method == "" || result.Unchecked > 0 || result.Diverged
	if f.asJSON {
		return printJSON(c.stdout, result)
	}
	if printComparison(c.stdout, &result.Comparison); result.Contrast != nil {
		printContrast(c.stdout, result.Contrast)
	}
	return nil
}

func runMatch(c *call, pair *compare.Pair, side int, f compareFlags) error {
	m, err := pair.Match(c.ctx, side, f.places[side])
	if err != nil {
		return err
	}
	if c.incomplete = c.incomplete || !m.Exact; f.asJSON {
		return printJSON(c.stdout, m)
	}
	printf(c.stdout, "%s\n", spotText(m.Spots[1-side]))
	c.complain("%s", m.Note)
	return nil
}

func serverText(s model.ServerLogs) string {
	return printable(fmt.Sprintf("%s (%s), %s", s.Name, s.Version, s.Files))
}

func printComparison(w *bufio.Writer, c *model.Comparison) {
	printf(w, "A: %s\nB: %s\n%s\n", serverText(c.Sides[0].ServerLogs), serverText(c.Sides[1].ServerLogs), printable(c.Verdict))
	if printDoubts(w, c.Doubts); c.Method == "" {
		return
	}
	printf(w, "\nPaired by %s: %d the same, %d different, %d not compared\n", c.Method, c.Same, c.Different, c.Unchecked)
	for side, s := range c.Sides {
		printf(w, "%s alone: %d among those, %d after them, %d earlier and not compared\n", model.SideName(side), s.Only, s.Ahead, s.Earlier)
		if s.GTIDs != "" {
			printf(w, "  GTIDs only here: %s\n", s.GTIDs)
		}
		if s.LastShared != nil {
			printf(w, "  Last shared: %s\n", boundaryText(s.LastShared))
		}
	}
	for _, d := range c.Differences {
		printf(w, "\n%s (transactions: %d). %s\n", d.Label(), d.Count, printable(d.Reason))
		for side, spot := range d.Spots {
			if spot.Seq != model.NoEvent {
				printf(w, "  %s: %s\n", model.SideName(side), spotText(spot))
			}
		}
	}
	if c.Omitted > 0 {
		printf(w, "\n%d more differences are not listed.\n", c.Omitted)
	}
}

func printContrast(w *bufio.Writer, c *model.Contrast) {
	printf(w, "\nThe first difference\n")
	for side, steps := range c.Sides {
		for _, s := range steps {
			mark, what := " ", s.Text
			if s.Differs {
				mark = ">"
			}
			if s.Table != "" {
				what = s.Kind + " " + s.Table + " " + s.Text
			}
			printf(w, "%s %s %s %s\n", mark, model.SideName(side), spotText(s.Spot), printable(what))
		}
	}
	for _, column := range c.Columns {
		if column.Differs {
			printf(w, "  %s %s: %s on A, %s on B\n", printable(column.Name), column.Image,
				printable(show.ValueLine(column.Values[0])), printable(show.ValueLine(column.Values[1])))
		}
	}
}
