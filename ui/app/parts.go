package app

import (
	"github.com/vugu/vugu"

	"binlens/ui/compare"
	"binlens/ui/detail"
	"binlens/ui/events"
	"binlens/ui/export"
	"binlens/ui/filterbar"
	"binlens/ui/health"
	"binlens/ui/overview"
	"binlens/ui/rowhistory"
	"binlens/ui/size"
	"binlens/ui/state"
	"binlens/ui/transactions"
	"binlens/ui/undo"
)

// Parts are the components that fill the frame.
type Parts struct {
	views   map[state.View]vugu.Builder
	actions []vugu.Builder // buttons in the header
	toolbar vugu.Builder   // above every view: the filter bar
	detail  vugu.Builder   // beside the view, while an event is selected
}

// NewFrame returns the page with all its parts.
func NewFrame() *Frame {
	frame := &Frame{}
	frame.views = map[state.View]vugu.Builder{
		state.EventsView:       &events.View{},
		state.OverviewView:     &overview.View{},
		state.TransactionsView: &transactions.View{},
		state.HistoryView:      &rowhistory.View{},
		state.SizeView:         &size.View{},
		state.HealthView:       &health.View{},
		state.CompareView:      &compare.View{},
	}
	frame.actions = []vugu.Builder{
		&events.GoTo{},
		&undo.Action{},
		&export.Action{},
	}
	frame.toolbar = &filterbar.Bar{}
	frame.detail = &detail.Pane{}
	return frame
}
