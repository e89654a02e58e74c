// Package app is the frame of the page: the header, the panes that the views
// fill, and the status line.
package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vugu/vugu/js"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/files"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Frame is the whole page.
type Frame struct {
	state.Ref
	Parts
	raised *state.Toast
}

// Compute is called by Vugu before each build.
func (c *Frame) Compute() {
	app := c.App
	app.Bind("?", "Show these shortcuts", c.openHelp)
	if !app.HasLogs() {
		return
	}
	tabs := c.tabs()
	app.Bind("1–"+format.ID(len(tabs)), "Switch view", nil)
	for i, view := range tabs {
		app.Bind(format.ID(i+1), "", func() { app.Switch(view) })
	}
	app.Bind("[", "Back to the previous filter or view", func() { app.Step(-1) })
	app.Bind("]", "Forward", func() { app.Step(1) })
	app.Bind("f", "Add or remove files", c.openFiles)
	app.Bind("t", "Switch between UTC and local time", app.ToggleZone)
	app.Bind("m", "Mask values for screen sharing", c.toggleMask)
	app.Bind("Tab", "Next control. Arrow keys then move on a timeline, or resize a pane", nil)
	app.Bind("Escape", "Leave a field, or close the detail pane", func() { app.Select(model.NoEvent) })
}

func (c *Frame) tabs() []state.View {
	return slices.DeleteFunc(state.Views(), func(view state.View) bool { return c.views[view] == nil })
}

func (c *Frame) filesLabel() string {
	switch logs := c.App.Inputs(model.InputLog); len(logs) {
	case 0:
		return "Files"
	case 1:
		return logs[0].Name
	default:
		return format.Plural(len(logs), "log")
	}
}

func (c *Frame) zoneLabel() string { return cmp.Or(kit.When(c.App.LocalTime(), "Local"), "UTC") }
func (c *Frame) openFiles()        { files.Open(c.App) }
func (c *Frame) openHelp()         { c.App.Dialog = &Help{keys: c.App.Keys()} }
func (c *Frame) revealing() bool   { return c.App.Revealed && !c.App.Masked }
func (c *Frame) toggleMask()       { c.App.Masked = !c.App.Masked }

// raiseToast shows each new message above everything, open dialogs included.
func (c *Frame) raiseToast(element js.Value) {
	if c.raised != c.App.Toast {
		c.raised = c.App.Toast
		element.Call("togglePopover", false)
		element.Call("togglePopover", true)
	}
}

// Workspace is the page below the header while logs are open.
type Workspace struct {
	state.Ref
	Parts *Parts
}

func (c *Workspace) showsDetail() bool {
	return c.Parts.detail != nil && c.App.Selected != model.NoEvent
}

// Help lists the keyboard shortcuts.
type Help struct{ keys []state.Key }

func keyCap(name string) string {
	if len(name) == 1 {
		return strings.ToUpper(name)
	}
	return name
}
