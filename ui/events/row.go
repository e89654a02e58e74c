package events

import (
	"binlens/core/model"
	"binlens/ui/format"
	"binlens/ui/kit"
	"binlens/ui/state"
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
	return event.File + ":" + format.ID(event.Position)
}

// actions returns a row's menu.
func actions(app *state.State, event *model.EventRow) []state.Action {
	copying := func(what, text string) state.Action {
		return state.Action{Label: "Copy " + what, Do: func() { app.Copy("the "+what, text) }}
	}
	narrowing := func(what, term string) state.Action {
		return state.Action{Label: "Show only this " + what, Do: func() { app.Narrow(term) }}
	}
	items := []state.Action{copying("position", format.ID(event.Position)), copying("file and position", fileAndPosition(event))}
	if event.GTID != "" {
		items = append(items, copying("GTID", event.GTID), narrowing("transaction", "gtid:"+event.GTID))
	}
	if event.TableTerm != "" {
		items = append(items, narrowing("table", event.TableTerm))
	}
	if app.Filter != "" {
		items = append(items, state.Action{Label: "Show among all events", Do: func() {
			app.Go(state.Place{View: state.EventsView, Selected: event.Seq})
		}})
	}
	return items
}
