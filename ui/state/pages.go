package state

import (
	"slices"
	"strconv"

	"binlens/core/model"
	"binlens/ui/bridge"
)

// pageRows is how many rows Pages asks for at a time.
const pageRows = 64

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
	pages  map[int64]*Query[model.Page[T]]
}

// Get states which list to hold; call it on every build, from Compute.
func (p *Pages[T]) Get(s *State, route string, params ...string) {
	// Switching the zone or the mask keeps the length, and so the user's place.
	list := s.Path(route, slices.Concat(params, []string{"mask", "", "reveal", "", "zone", ""})...)
	if list != p.list || s.LogSet() != p.logSet {
		p.list, p.logSet, p.pages, p.Total = list, s.LogSet(), map[int64]*Query[model.Page[T]]{}, 0
		p.head.Reset()
	}
	p.state, p.path = s, s.Path(route, params...)
	for number, page := range p.pages {
		if _, shown := s.active[page]; !shown {
			delete(p.pages, number)
		}
	}
	if p.head.Value.Growing {
		p.head.Refresh()
	}
	p.head.Live = true
	p.head.Ask(s, p.request(0, 0))
	if p.Progress = p.head.Progress; p.Loaded || p.Err != nil {
		p.Total, p.Growing = p.head.Value.Total, p.head.Value.Growing
	} else if p.Total == 0 {
		p.page(0) // saves the first rows a round trip
	}
}

// Row returns row i, or nil until it arrives. Asking is what fetches it and
// keeps it, with the rows around it.
func (p *Pages[T]) Row(i int64) *T {
	if i < 0 || i >= p.Total {
		return nil
	}
	p.page(max(i-pageRows, 0) / pageRows)
	p.page(min(i+pageRows, p.Total-1) / pageRows)
	if rows := p.page(i / pageRows).Value.Rows; int(i%pageRows) < len(rows) {
		return &rows[i%pageRows]
	}
	return nil
}

// Failure returns the error that keeps row i from arriving, if any.
func (p *Pages[T]) Failure(i int64) error {
	if page := p.pages[i/pageRows]; page != nil {
		return page.Err
	}
	return nil
}

func (p *Pages[T]) page(number int64) *Query[model.Page[T]] {
	page := p.pages[number]
	if page == nil {
		page = new(Query[model.Page[T]])
		p.pages[number] = page
	}
	if p.state.active[page] {
		return page
	}
	if page.Loaded && len(page.Value.Rows) < pageRows && page.Value.Total < p.Total {
		page.Refresh() // the list has grown into this page
	}
	page.Ask(p.state, p.request(number*pageRows, pageRows))
	return page
}

func (p *Pages[T]) request(from int64, count int) bridge.Request {
	return bridge.Get(p.path + "&from=" + strconv.FormatInt(from, 10) + "&count=" + strconv.Itoa(count))
}
