package state

import (
	"slices"
	"strconv"

	"binlens/core/model"
	"binlens/ui/bridge"
)

const (
	pageRows  = 64 // asked for at a time
	aheadRows = 32 // kept ready on each side of the screen
)

// Pages keeps the rows on screen of a long list, whose route answers ?from=
// and ?count= with a model.Page. Its zero value is ready.
type Pages[T any] struct {
	Total   int64 // rows in the list, so far
	Growing bool  // a search is still adding rows
	Progress

	state  *State
	path   string
	list   string // the path without zone and mask
	logSet int64
	head   Query[model.Page[T]] // no rows, only the total
	pages  []*stretch[T]
}

// stretch is a page of rows. It starts at the row that was missing, so that
// one request fills the screen after a jump.
type stretch[T any] struct {
	Query[model.Page[T]]
	from int64
}

// Get states which list to hold; call it on every build, from Compute.
func (p *Pages[T]) Get(s *State, route string, params ...string) {
	// Switching the zone or the mask keeps the length, and so the user's place.
	list := s.Path(route, slices.Concat(params, []string{"mask", "", "reveal", "", "zone", ""})...)
	if list != p.list || s.LogSet() != p.logSet {
		p.list, p.logSet, p.pages, p.Total = list, s.LogSet(), nil, 0
		p.head.Reset()
	}
	p.state, p.path = s, s.Path(route, params...)
	p.pages = slices.DeleteFunc(p.pages, func(held *stretch[T]) bool {
		_, shown := s.active[&held.Query]
		return !shown
	})
	if p.head.Value.Growing {
		p.head.Refresh()
	}
	p.head.Live = true
	p.head.Ask(s, p.request(0, 0))
	if p.Progress = p.head.Progress; p.Loaded || p.Err != nil {
		p.Total, p.Growing = p.head.Value.Total, p.head.Value.Growing
	} else if p.Total == 0 || len(p.pages) > 0 && p.pages[0].from == 0 {
		p.Total = max(p.Total, p.page(0).Value.Total) // saves the first rows a round trip
	}
}

// Row returns row i, or nil until it arrives. Asking is what fetches it and
// keeps it, with the rows around it.
func (p *Pages[T]) Row(i int64) *T {
	if i < 0 || i >= p.Total {
		return nil
	}
	held := p.page(i)
	if i-held.from >= int64(len(held.Value.Rows)) {
		return nil
	}
	p.page(max(i-aheadRows, 0)) // only now, so that they do not delay it
	p.page(min(i+aheadRows, p.Total-1))
	return &held.Value.Rows[i-held.from]
}

// Failure returns the error that keeps row i from arriving, if any.
func (p *Pages[T]) Failure(i int64) error {
	if held := p.find(i); held != nil {
		return held.Err
	}
	return nil
}

func (p *Pages[T]) find(row int64) *stretch[T] {
	for _, held := range p.pages {
		if held.from <= row && row < held.from+pageRows {
			return held
		}
	}
	return nil
}

// page returns the page that has a row, and keeps it asked for.
func (p *Pages[T]) page(row int64) *stretch[T] {
	held := p.find(row)
	if held == nil {
		held = &stretch[T]{from: row}
		if next := p.find(row + pageRows - 1); next != nil {
			held.from = max(next.from-pageRows, 0)
		} else if previous := p.find(row - pageRows + 1); previous != nil {
			held.from = previous.from + pageRows
		}
		p.pages = append(p.pages, held)
	}
	if p.state.active[&held.Query] {
		return held
	}
	if held.Loaded && len(held.Value.Rows) < pageRows && held.Value.Total < p.Total {
		held.Refresh() // the list has grown into this page
	}
	held.Ask(p.state, p.request(held.from, pageRows))
	return held
}

func (p *Pages[T]) request(from int64, count int) bridge.Request {
	return bridge.Get(p.path + "&from=" + strconv.FormatInt(from, 10) + "&count=" + strconv.Itoa(count))
}
