package workload

import "binlens/internal/dbtest"

// Incident is a history with one transaction to undo. Before and After alone
// give the tables that undoing Mistake must leave.
type Incident struct {
	Before  []string // makes and fills the tables
	Mistake []string // one transaction
	After   []string // transactions that do not conflict with it
}

// NewIncident makes an incident whose later writes are to other rows or, for
// odd seeds, to other columns of the same rows.
func NewIncident(server dbtest.Install, seed uint64) Incident {
	const tables, changes, transactions = 6, 25, 12
	mistake, later := Scope{Rows: LaneA}, Scope{Rows: LaneB}
	if seed%2 == 1 {
		mistake, later = Scope{Columns: LaneA}, Scope{Columns: LaneB}
	}
	g := New(server, seed)
	incident := Incident{Before: append(g.Create(tables), g.Fill()...)}
	incident.Mistake = g.transaction(changes, mistake)
	for range transactions {
		incident.After = append(incident.After, g.Transaction(later)...)
	}
	return incident
}
