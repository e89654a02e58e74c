package undo

import (
	"fmt"
	"maps"
	"slices"

	"binlens/core/dml"
	"binlens/core/finding"
	"binlens/core/model"
)

// What would remove an obstacle.
const (
	helpBackup  = "Restore a backup and replay the logs up to it, or leave it out of the selection."
	helpCompare = "A partial script still checks each row when it runs, but cannot tell if a later write stored the same value."
)

// narrow takes out of the scope what no script could undo, and reports whether there is any.
func (a *Analysis) narrow(found *survey) bool {
	servers := slices.Sorted(maps.Keys(found.First))
	if len(servers) > 1 {
		a.scope.Server = servers[0]
		a.obstacles.AddSeveralServers(fmt.Sprintf("A partial script undoes only those of server %d.", a.log.Servers[servers[0]].ID))
	}
	a.scope.Emptied = map[tableID]int64{}
	for _, id := range sortedTables(found.Tables) {
		t := found.Tables[id]
		database := tableID{Server: id.Server, DB: id.DB}
		for _, name := range []tableID{id, database} {
			if s := found.Statements[effectOn{empties, name.folded()}]; t.changes() > 0 && s.At.Seq > t.First {
				a.scope.Emptied[id] = max(a.scope.Emptied[id], s.At.Seq)
				a.obstacles.Add(s.At, 1, fmt.Sprintf("A later %s removed all rows of %s, so the changes before it cannot be undone.", s.Verb, id), helpBackup)
			}
		}
	}
	return len(servers) > 1 || len(a.scope.Emptied) > 0
}

// assess turns a survey into the tables, obstacles and warnings of a plan.
func (a *Analysis) assess(found *survey) {
	a.triggered, a.assigned = map[tableID]*tableSurvey{}, map[tableID]dml.Assigned{}
	a.obstacles.Merge(found.Obstacles.Sorted())
	a.warnings.Merge(found.Warnings.Sorted())
	for _, id := range sortedTables(found.Tables) {
		if t := found.Tables[id]; t.changes() > 0 {
			a.tables = append(a.tables, t.UndoTable)
			if a.secret = a.secret || t.Secret; !t.Final {
				a.transactional = append(a.transactional, id)
			}
			a.assessLaterWrites(found, id, t)
			a.assessLaterDDL(found, id, t)
			a.assessTable(id, t)
			a.assessCascades(found, id, t)
		}
	}
	for server, first := range found.First {
		a.assessStatements(found, server, first)
	}
	a.assessDamage(found)
	if len(a.log.Servers) > 1 && len(found.First) == 1 && a.scope.Server == anyServer {
		a.warnings.Add(finding.Nowhere(), 1, "The logs of other servers are open. Later writes in them are not looked through.", "")
	}
}

// assessLaterWrites reports what blinds the check for conflicts in a table.
func (a *Analysis) assessLaterWrites(found *survey, id tableID, t *tableSurvey) {
	blind := func(at place, cause string) {
		if at.Seq > t.First {
			a.obstacles.Add(at, 1, fmt.Sprintf("Conflicts in %s cannot be ruled out: %s.", id, cause), helpCompare)
		}
	}
	s := found.Statements[effectOn{writes, id.folded()}]
	blind(s.At, "a later "+s.Verb+" on it is logged as a statement, without rows")
	s = found.Statements[effectOn{writes, tableID{Server: id.Server}}]
	blind(s.At, "a later statement calls a stored function, and the log does not show what that wrote")
	blind(t.Opaque, "a later change to it is unreadable, or does not tell which row it changed")
}

// assessLaterDDL reports the later changes to a table's definition that bear on the script.
func (a *Analysis) assessLaterDDL(found *survey, id tableID, t *tableSurvey) {
	for _, what := range []effect{redefines, tunes, widens, demands} {
		switch s := found.Statements[effectOn{what, id.folded()}]; {
		case s.At.Seq <= t.First:
		case what == redefines, len(t.Identities) > 1, what == demands && t.Deletes > 0:
			a.obstacles.Add(s.At, 1, fmt.Sprintf("A later %s may have changed the definition or the rows of %s.", s.Verb, id),
				"A partial script uses the columns as they were, and checks each row when it runs.")
		case what == widens && t.Deletes > 0:
			a.warnings.Add(s.At, 1, fmt.Sprintf("Rows that are put back into %s get the defaults of the columns that were added later.", id), "")
		}
	}
}

// assessTable reports what the script has to allow for in a table.
func (a *Analysis) assessTable(id tableID, t *tableSurvey) {
	if len(t.Links.Triggers) > 0 || t.Links.UnknownTriggers {
		a.triggered[id] = t
	}
	if t.Undefined {
		a.warnings.AddUndefined(id.String())
	}
	if len(t.Assigned) > 0 {
		a.assigned[id] = t.Assigned
	}
	if t.Final {
		a.warnings.Add(finding.Nowhere(), 1, fmt.Sprintf("%s cannot roll back. Its rows are checked first and changed last, after the commit.", id),
			"Stop other writes to it while the script runs.")
	}
}

// assessStatements warns of later statements on other tables, whose triggers and views the log does not show.
func (a *Analysis) assessStatements(found *survey, server int, first int64) {
	last := finding.Nowhere()
	for key, s := range found.Statements {
		if key.Effect == writes && key.Table.Server == server && s.At.Seq > max(first, last.Seq) {
			last = s.At
		}
	}
	if last.Seq != model.NoEvent {
		a.warnings.Add(last, 1, "Later writes are logged as statements. What they changed through triggers, views or functions is not looked through.", "")
	}
}

// assessDamage reports damage that may hide selected changes or later writes.
func (a *Analysis) assessDamage(found *survey) {
	slices.Sort(found.Explained)
	placed := filterIs(a.scope.Filter, requires(isKnownPlace))
	for _, p := range a.log.Problems {
		if _, explained := slices.BinarySearch(found.Explained, p.Seq); explained || p.Severity != model.Damage {
			continue
		}
		file := &a.log.Files[a.log.Blocks[min(a.log.BlockOf(max(p.Seq, 0)), len(a.log.Blocks)-1)].Start.File]
		first, selected := found.First[file.Server]
		earlier := !selected || p.Seq < first
		stillWritten := file.InUse && p.Seq == file.EndSeq-1 && file.Index == a.log.Servers[file.Server].End-1
		if stillWritten || earlier && (placed || p.Seq < found.From) {
			a.warnings.Add(finding.Of(p), 1, "The logs are damaged or incomplete outside the selection: "+p.Message, "")
		} else {
			a.obstacles.AddDamage(p)
		}
	}
	if a.log.OmittedProblems > 0 {
		a.obstacles.AddOmittedProblems()
	}
}
