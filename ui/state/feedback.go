package state

import (
	"context"
	"errors"
	"slices"
	"time"

	"binlens/ui/bridge"
)

const toastTime = 5 * time.Second

// Toast is a short message at the foot of the page.
type Toast struct {
	Text   string
	Failed bool // a failure stays until it is dismissed
}

// Say shows a message for a few seconds.
func (s *State) Say(text string) {
	toast := &Toast{Text: text}
	s.Toast = toast
	time.AfterFunc(toastTime, func() {
		s.Host.Update(func() {
			if s.Toast == toast {
				s.Toast = nil
			}
		})
	})
}

// Fail shows what could not be done, and why.
func (s *State) Fail(what string, err error) {
	s.Toast = &Toast{Text: what + ": " + err.Error(), Failed: true}
}

// Copy puts text on the clipboard and says so, calling it what.
func (s *State) Copy(what, text string) {
	go func() {
		err := s.Host.Copy(text)
		s.Host.Update(func() {
			if err != nil {
				s.Fail("Cannot copy", err)
				return
			}
			s.Say("Copied " + what)
		})
	}()
}

// Menu is a list of actions at a point in the window.
type Menu struct {
	X, Y  float64
	Items []Action
}

// Action is something that the user can choose to do.
type Action struct {
	Label string
	Do    func() // nil disables it
}

// Save is a file being written. The status line shows it, with a way to cancel.
type Save struct {
	Name    string
	Written int64
	Cancel  func()
}

// Save streams the engine's answer into a file and reports how that ended.
// Call it straight from a click or a key press.
func (s *State) Save(name string, req bridge.Request) {
	ctx, cancel := context.WithCancel(context.Background())
	save := &Save{Name: name, Cancel: cancel}
	s.Saves = append(s.Saves, save)
	go func() {
		defer cancel()
		err := s.Host.Save(ctx, name, req, func(written int64) { save.Written = written })
		s.Host.Update(func() {
			s.Saves = slices.DeleteFunc(s.Saves, func(other *Save) bool { return other == save })
			switch {
			case err == nil:
				s.Say("Saved " + name)
			case errors.Is(err, context.Canceled):
				s.Say("Cancelled. Nothing was saved.")
			default:
				s.Fail(name+" was not saved", err)
			}
		})
	}()
}
