package events

import (
	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/undo"
)

// rowClass says how a row joins the one above it, which is nil if not in hand.
func rowClass(event, above *model.EventRow, filtered bool) string {
	class := kit.When(event.Inner, " inner") + kit.When(event.Damaged, " damaged") +
		kit.When(event.Outcome == model.RolledBack && event.Change != "", " void")
	if !filtered { // a bracket would claim that nothing lies between the rows
		class += " " + string(event.Span)
	}
	switch {
	case above == nil:
		return class
	case above.Txn != event.Txn:
		return class + " parted"
	}
	return class + " continued"
}

func fileAndPosition(event *model.EventRow) string {
	return format.Place(event.File, event.Position)
}

// actions returns a row's menu.
func actions(app *state.State, event *model.EventRow) []state.Action {
	copying := func(what, text string) state.Action {
		return state.Action{Label: "Copy " + what, Do: func() { app.Copy("the "+what, text) }}
	}
	items := []state.Action{copying("position", format.ID(event.Position)), copying("file and position", fileAndPosition(event))}
	if event.GTID != "" {
		items = append(items, copying("GTID", event.GTID))
	}
	if event.Txn != model.NoEvent {
		items = append(items, state.Action{Label: "Undo this transaction…", Do: func() { undo.OpenEvent(app, event.Seq) }})
	}
	items = append(items, narrowings(app, event)...)
	if app.Filter != "" {
		items = append(items, state.Action{Label: "Show among all events", Do: func() {
			app.Go(state.Place{View: state.EventsView, Selected: event.Seq})
		}})
	}
	return items
}

// narrowings returns the ways to make a filter of a row.
func narrowings(app *state.State, event *model.EventRow) (items []state.Action) {
	offer := func(applies bool, label string, do func(string), filter string) {
		if applies {
			items = append(items, state.Action{Label: label, Do: func() { do(filter) }})
		}
	}
	// The whole transaction is wanted, not what the filter leaves of it.
	offer(event.Txn != model.NoEvent, "Show only this transaction", app.SetFilter, transactionTerm(event))
	offer(event.TableTerm != "", "Show only this table", app.Narrow, event.TableTerm)
	offer(event.TableTerm != "", "Hide this table", app.Narrow, term.Not(event.TableTerm))
	offer(event.Change != "", "Show only this operation", app.Narrow, term.Op(event.Change))
	offer(true, "Hide this type of event", app.Narrow, term.Not(typeTerm(event)))
	offer(event.Time != 0, "Show from this time on", app.Narrow, term.Since(moment(app, event)))
	offer(event.Time != 0, "Show up to this time", app.Narrow, term.Until(moment(app, event)))
	offer(true, "Show from this event on", app.Narrow, term.From(event.Seq))
	offer(true, "Show up to this event", app.Narrow, term.Events(0, event.Seq))
	return items
}

func transactionTerm(event *model.EventRow) string {
	if event.GTID != "" {
		return term.GTID(event.GTID)
	}
	return term.Txn(event.Txn)
}
