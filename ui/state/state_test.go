package state

import (
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"binlens/core/model"
	"binlens/ui/bridge"
)

// page stands in for the browser and the engine. Tests answer requests by hand.
type page struct {
	bridge.Host
	Window
	t       *testing.T
	state   *State
	calls   chan *call
	updates chan func()
	entry   int
}

type call struct {
	ctx    context.Context
	path   string
	answer chan []byte
}

func (p *page) OnFiles(func([]bridge.File, error)) {}
func (p *page) OnEngine(func(bridge.EngineEvent))  {}
func (p *page) SetState(bridge.State)              {}
func (p *page) Update(change func())               { p.updates <- change }
func (p *page) PushHistory(entry int)              { p.entry = entry }
func (p *page) ReplaceHistory(entry int)           { p.entry = entry }
func (p *page) MoveHistory(steps int)              { p.entry += steps; p.state.Revisit(p.entry) }

func (p *page) Call(ctx context.Context, req bridge.Request) ([]byte, error) {
	c := &call{ctx, req.Path, make(chan []byte)}
	p.calls <- c
	select {
	case body := <-c.answer:
		return body, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// withPage runs a test on a page that has a log of 1,000 events open.
func withPage(t *testing.T, test func(*page, *State)) {
	synctest.Test(t, func(t *testing.T) {
		p := &page{t: t, calls: make(chan *call, 100), updates: make(chan func(), 100)}
		p.state = New(p, p)
		p.state.setStatus(status(1, "log"))
		test(p, p.state)
		for range 2 { // cancels what is left
			p.render(func() {})
		}
	})
}

func status(generation int64, logs ...string) model.Status {
	s := model.Status{State: model.StateReady, Generation: generation, Events: 1000}
	for _, log := range logs {
		s.Inputs = append(s.Inputs, model.Input{Handle: log, Kind: model.InputLog})
	}
	return s
}

// render applies the queued changes, builds, and returns the requests that this made.
func (p *page) render(build func()) (calls []*call) {
	synctest.Wait()
	for len(p.updates) > 0 {
		(<-p.updates)()
	}
	p.state.Render(build)
	synctest.Wait()
	for len(p.calls) > 0 {
		calls = append(calls, <-p.calls)
	}
	return calls
}

func (p *page) one(build func()) *call {
	p.t.Helper()
	calls := p.render(build)
	if len(calls) != 1 {
		p.t.Fatalf("%d requests, want 1", len(calls))
	}
	return calls[0]
}

func TestQueryAsksOnlyWhenItsQuestionChanges(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		var q Query[int]
		build := func() { q.Get(s, "/n", "table", "a&b") }
		first := p.one(build)
		s.SetFilter("x")
		second := p.one(build)
		if first.ctx.Err() == nil || second.path != "/n?filter=x&table=a%26b" {
			t.Fatalf("first request: %v; second: %s", first.ctx.Err(), second.path)
		}
		second.answer <- []byte("7")
		if calls := p.render(build); len(calls) != 0 || q.Value != 7 || !q.Loaded || q.Loading {
			t.Fatalf("%d more requests, query %+v", len(calls), q)
		}
		s.setStatus(status(2, "log"))
		third := p.one(build)
		if q.Value != 7 {
			t.Error("the old answer went before the new one came")
		}
		p.render(func() {})
		if third.ctx.Err() == nil {
			t.Error("a query that left the screen was not cancelled")
		}
	})
}

func TestASlowQueryAsksHowFarItHasCome(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		var q Query[int]
		build := func() { q.Get(s, "/n", "a", "b") }
		slow := p.one(build)
		time.Sleep(followEvery)
		poll := p.one(build)
		poll.answer <- []byte("250")
		if p.render(build); poll.path != "/progress?of=%2Fn%3Fa%3Db" || q.Thousandths != 250 {
			t.Errorf("%s gave %+v", poll.path, q.Progress)
		}
		slow.answer <- []byte("7")
		p.render(build)
		time.Sleep(followEvery)
		if calls := p.render(build); len(calls) != 0 || q.Thousandths != 0 {
			t.Errorf("%d requests after the answer, and %+v", len(calls), q.Progress)
		}
	})
}

func TestMaskAndOtherLogsDropAnswersAtOnce(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		var q Query[string]
		build := func() { q.Get(s, "/n") }
		p.one(build).answer <- []byte(`"secret"`)
		p.render(build)
		s.Masked = true
		masked := p.one(build)
		if q.Value != "" || masked.path != "/n?mask=1" {
			t.Fatalf("value %q, path %s", q.Value, masked.path)
		}
		masked.answer <- []byte(`"old log"`)
		p.render(build)
		s.Select(5)
		s.setStatus(status(2, "earlier", "log"))
		if p.one(build); q.Value != "" || s.Selected != model.NoEvent {
			t.Errorf("value %q, selection %d", q.Value, s.Selected)
		}
	})
}

func TestPasswordsAreRevealedOnlyUntilHiddenMaskedOrOtherLogsOpen(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		var q Query[string]
		build := func() { q.Get(s, "/n") }
		s.ToggleReveal()
		revealed := p.one(build)
		revealed.answer <- []byte(`"password"`)
		p.render(build)
		s.ToggleReveal()
		if hidden := p.one(build); revealed.path != "/n?reveal=1" || hidden.path != "/n?" || q.Value != "" {
			t.Errorf("value %q after %s and %s", q.Value, revealed.path, hidden.path)
		}
		s.Revealed, s.Masked = true, true
		masked := s.Path("/n")
		if s.setStatus(status(2, "other")); masked != "/n?mask=1" || s.Revealed {
			t.Errorf("masked path %s, revealed %v", masked, s.Revealed)
		}
	})
}

func TestOneRequestFillsTheScreenAfterAJump(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		var pages Pages[int]
		screen := func(top int64) (missing int, calls []*call) {
			calls = p.render(func() {
				pages.Get(s, "/list")
				for row := top; row < top+40; row++ {
					if got := pages.Row(row); got == nil || *got != int(row) {
						missing++
					}
				}
			})
			for _, c := range calls {
				c.answer <- numbers(t, c.path, 1e6)
			}
			return missing, calls
		}
		for range 3 {
			screen(0)
		}
		for _, top := range []int64{1000, 5055, 700_001} {
			_, calls := screen(top)
			if missing, _ := screen(top); len(calls) != 1 || missing > 0 {
				t.Errorf("at row %d: %d requests, and %d rows missing after them", top, len(calls), missing)
			}
		}
	})
}

func TestPagesHoldOnlyTheRowsNearTheScreen(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		var pages Pages[int]
		show := func(total, row int) (got *int) {
			for range 5 {
				for _, c := range p.render(func() { pages.Get(s, "/list"); got = pages.Row(int64(row)) }) {
					c.answer <- numbers(t, c.path, total)
				}
			}
			return got
		}
		for _, step := range [][2]int{{70, 69}, {100, 99}, {1e9, 5e8}, {1e9, 3}} {
			s.Status.Revision++
			if got := show(step[0], step[1]); got == nil || *got != step[1] || len(pages.pages) > 3 {
				t.Fatalf("row %d of %d: got %v with %d pages held", step[1], step[0], got, len(pages.pages))
			}
		}
		s.Masked = true
		if p.render(func() { pages.Get(s, "/list") }); pages.Total != 1e9 || pages.Row(3) != nil {
			t.Errorf("masking must drop the rows but keep the length, and so the place: %d rows", pages.Total)
		}
	})
}

// numbers answers a request for a page of the numbers below total.
func numbers(t *testing.T, path string, total int) []byte {
	query, _ := url.ParseQuery(strings.TrimPrefix(path, "/list?"))
	from, _ := strconv.Atoi(query.Get("from"))
	count, _ := strconv.Atoi(query.Get("count"))
	page := model.Page[int]{Total: int64(total)}
	for i := from; i < min(from+count, total); i++ {
		page.Rows = append(page.Rows, i)
	}
	body, err := json.Marshal(page)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestBackAndForward(t *testing.T) {
	withPage(t, func(_ *page, s *State) {
		s.Select(9)
		s.SetFilter("op:insert OR op:delete")
		s.Narrow("table:a.b")
		s.Show(SizeView, "a.b")
		if want := "(op:insert OR op:delete) table:a.b"; s.Filter != want {
			t.Errorf("filter %q, want %q", s.Filter, want)
		}
		s.Step(-1)
		s.Step(-1)
		if want := (Place{View: EventsView, Filter: "op:insert OR op:delete", Selected: 9}); s.Place != want {
			t.Errorf("two steps back: %+v", s.Place)
		}
		s.Step(1)
		s.Switch(HealthView)
		if s.CanStep(1) || s.Selected != model.NoEvent {
			t.Errorf("a new place kept the way forward, or the selection: %+v", s.Place)
		}
		if s.Switch(EventsView); s.Selected != 9 {
			t.Errorf("the view was not as it was left: %+v", s.Place)
		}
	})
}

func TestKeysLastOneRender(t *testing.T) {
	withPage(t, func(p *page, s *State) {
		pressed := ""
		p.render(func() {
			s.Bind("g", "outer", func() { pressed += "outer" })
			s.Bind("g", "inner", func() { pressed += "inner" })
		})
		s.Press("G")
		p.render(func() {})
		if s.Press("g") || pressed != "inner" {
			t.Errorf("pressed %q", pressed)
		}
	})
}
