package main

import (
	"flag"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/undo"
)

// conflictsOnStderr is how many conflicts the terminal gets. The script lists them all.
const conflictsOnStderr = 20

func undoCommand(flags *flag.FlagSet) func(c *call) error {
	options := model.UndoOptions{Choices: map[string]model.UndoChoice{}}
	flags.BoolVar(&options.Partial, "partial", false, "write a script even if some changes cannot be undone or checked for conflicts")
	flags.IntVar(&options.Batch, "batch", 0, "commit after every so many `rows`, instead of once at the end")
	decide := func(choice model.UndoChoice) func(string) error {
		return func(ids string) error {
			for id := range strings.SplitSeq(ids, ",") {
				if id == "all" {
					options.All = choice
				} else {
					options.Choices[id] = choice
				}
			}
			return nil
		}
	}
	flags.Func("keep", "let the later write stand in these `conflicts`: all, or a list such as 812.3,812.9", decide(model.UndoKeep))
	flags.Func("restore", "overwrite the later write in these `conflicts`: all, or a list", decide(model.UndoRestore))
	return func(c *call) error { return writeUndo(c, options) }
}

func writeUndo(c *call, options model.UndoOptions) error {
	// Undo holds more than other commands do, so it cannot afford their lazy collector.
	const gcPercent = 50
	debug.SetGCPercent(gcPercent)
	analysis, err := undo.Analyse(c.ctx, c.log, undo.Request{Filter: c.filter})
	if err != nil {
		return err
	}
	plan, err := analysis.Plan(options)
	if err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(options.Choices)) {
		if !plan.HasConflict(id) {
			return fmt.Errorf("there is no conflict %q: run without --keep and --restore to list them", id)
		}
	}
	c.incomplete = c.incomplete || !plan.Complete()
	reportUndo(c, plan)
	if plan.Refusal != "" {
		return nil
	}
	return plan.Write(c.ctx, c.stdout)
}

func reportUndo(c *call, plan *undo.Plan) {
	c.complainOf(plan.Obstacles, plan.Warnings)
	listed := 0
	for conflict := range plan.ConflictsFrom(0, show.Options{}) {
		if listed++; listed > conflictsOnStderr {
			c.complain("The script lists all %d conflicts.", plan.Conflicts)
			break
		}
		c.complain("%s", strings.Join(undo.DescribeConflict(conflict), "\n"))
	}
	switch {
	case plan.Refusal != "" && plan.Changes > 0:
		c.complain("No script was written. %s Add --partial for a script of the rest.", plan.Refusal)
	case plan.Refusal != "":
		c.complain("No script was written. %s", plan.Refusal)
	case plan.Undecided > 0:
		c.complain("Rows with undecided conflicts are left alone: %d. Decide them with --keep or --restore.", plan.Undecided)
	}
}
