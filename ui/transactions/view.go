// Package transactions is the view that lists and ranks transactions, explains
// replica lag, and shows one transaction with its statements and rows.
package transactions

import (
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/state"
)

const lagSubject = "lag"

// Open shows the transaction that an event is part of.
func Open(app *state.State, seq int64) { app.Show(state.TransactionsView, format.ID(seq)) }

func tabNames() []string { return []string{"All", "Largest", "Most rows", "Longest", "Replica lag"} }

func tabSubjects() []string {
	return []string{string(model.InLogOrder), string(model.ByBytes), string(model.ByRows), string(model.ByDuration), lagSubject}
}

// View shows what its subject names: a tab, or the Seq of an event of a transaction.
type View struct {
	state.Ref
	list List
	lag  Lag
	page Page
}

func (c *View) onPage() bool {
	_, err := strconv.ParseInt(c.App.Subject, 10, 64)
	return err == nil
}

func (c *View) body() vugu.Builder {
	switch {
	case c.onPage():
		return &c.page
	case c.App.Subject == lagSubject:
		return &c.lag
	}
	return &c.list
}

// waiting reports whether what is asked for needs the whole index, which is not there.
func (c *View) waiting() bool { return !c.App.Ready() && !c.onPage() }

func (c *View) tab() string { return tabNames()[max(slices.Index(tabSubjects(), c.App.Subject), 0)] }

func (c *View) chooseTab(name string) {
	c.App.Show(state.TransactionsView, tabSubjects()[slices.Index(tabNames(), name)])
}

func (c *View) count() string {
	rows := &c.list.rows
	switch {
	case c.App.Subject == lagSubject || !rows.Loaded || rows.Total == 0:
		return ""
	case c.App.Subject == "":
		return format.Plural(rows.Total, "transaction")
	}
	return "The top " + format.Count(rows.Total)
}
