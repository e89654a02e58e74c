// Package state holds what the views share: the open files, the selection, the
// filter, the keys, and the requests that keep them supplied from the engine.
//
// It is not locked. Use it from components and event handlers; a goroutine
// goes through Host.Update.
package state

import (
	"time"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/bridge"
)

// Window is what the state needs from the browser's window.
type Window interface {
	// PushHistory adds an entry that holds only its own number.
	PushHistory(entry int)
	// ReplaceHistory renumbers the current entry.
	ReplaceHistory(entry int)
	// MoveHistory goes back or forward; the browser answers with State.Revisit.
	MoveHistory(steps int)
	// OffsetAt returns the local zone's seconds east of UTC at a moment.
	OffsetAt(unix int64) int
	// ZoneName returns the local zone's name, such as "Europe/Berlin".
	ZoneName() string
	// Focus moves the keyboard focus to the element with an id.
	Focus(id string)
}

// State is the page's shared state.
type State struct {
	Host   bridge.Host
	Status model.Status
	Place  // read it freely; change it with Show, SetFilter, Select and the like
	Masked bool
	// Revealed shows passwords and hashes, unless Masked. Opening other logs ends it.
	Revealed bool

	Dialog vugu.Builder // the open dialog, or nil
	Menu   *Menu        // the open menu, or nil
	Toast  *Toast       // the message on show, or nil
	Saves  []*Save      // files being written

	// Trouble says what could not be read of the last drop.
	Trouble string
	// Unnamed is set by a view that has met a table whose column names are unknown.
	Unnamed bool
	// Reveals counts the calls of Reveal, so that a list can scroll to the selection.
	Reveals int

	window       Window
	history      history
	files        files
	zone         zone
	keys         []Key
	active       map[request]bool // requests on screen; true if asked for in this render
	row          selectedRow
	focus        string
	rebuild      bool
	pausedFilter string
}

// New returns the state of a page with nothing open.
func New(host bridge.Host, window Window) *State {
	s := &State{
		Host:   host,
		Status: model.Status{State: model.StateEmpty},
		window: window,
		zone:   zone{location: time.UTC},
		active: map[request]bool{},
	}
	s.startOver(EventsView, "")
	host.OnFiles(s.receiveFiles)
	host.OnEngine(s.engineChanged)
	return s
}

// Ref gives the state to a component that embeds it, before its Init.
type Ref struct{ App *State }

func (r *Ref) wire(s *State) { r.App = s }

// Wire fills in the Ref of a component that has one.
func (s *State) Wire(component vugu.Builder) {
	if c, ok := component.(interface{ wire(*State) }); ok {
		c.wire(s)
	}
}

// maxBuilds bounds how often Rebuild repeats a build within one frame.
const maxBuilds = 3

// Render runs one build of the page. Components state their keys and queries
// on every build; those that nobody stated are dropped afterwards.
func (s *State) Render(build func()) {
	for range maxBuilds {
		s.keys, s.rebuild = s.keys[:0], false
		if build(); !s.rebuild {
			break
		}
	}
	if s.rebuild {
		s.Redraw()
	}
	for r, wanted := range s.active {
		s.active[r] = false
		if !wanted {
			r.abandon()
			delete(s.active, r)
		}
	}
}

// ToggleReveal shows or hides passwords and hashes.
func (s *State) ToggleReveal() { s.Revealed = !s.Revealed }

// Redraw asks for a render. Event handlers get one without asking.
func (s *State) Redraw() { s.Host.Update(nil) }

// Rebuild repeats the build that is running before any of it is drawn. It is for
// a component that has changed what an earlier one shows.
func (s *State) Rebuild() { s.rebuild = true }

// Focus moves the keyboard focus to the element with an id, after the next render.
func (s *State) Focus(id string) { s.focus = id }

// Rendered is called when the DOM is up to date.
func (s *State) Rendered() {
	if id := s.focus; id != "" {
		s.focus = ""
		s.window.Focus(id)
	}
}

// zone is the time zone in which times are shown and typed.
type zone struct {
	location    *time.Location
	name, rules string // both empty for UTC
}

// LocalTime reports whether times are in the browser's zone, not in UTC.
func (s *State) LocalTime() bool { return s.zone.rules != "" }

// ToggleZone switches between UTC and local time.
func (s *State) ToggleZone() {
	next := zone{}
	if !s.LocalTime() {
		next.name, next.rules = s.window.ZoneName(), model.DescribeZone(s.window.OffsetAt)
	}
	var err error
	if next.location, err = model.ParseZone(next.rules); err != nil {
		s.Fail("Cannot use local time", err)
		return
	}
	s.zone = next
}

// Zone returns the chosen time zone.
func (s *State) Zone() *time.Location { return s.zone.location }

// ZoneName names the chosen zone for a heading: "UTC" or "Europe/Berlin".
func (s *State) ZoneName() string {
	if s.LocalTime() {
		return s.zone.name
	}
	return "UTC"
}

// Time writes Unix seconds in the chosen zone, for a place whose heading names it.
func (s *State) Time(unix int64) string { return format.Time(time.Unix(unix, 0).In(s.Zone())) }

// ZonedTime writes a moment in the chosen zone, followed by its offset.
func (s *State) ZonedTime(t time.Time) string {
	t = t.In(s.Zone())
	return format.Time(t) + " " + format.Zone(t)
}
