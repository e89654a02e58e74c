package events

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/ui/state"
)

// GoTo is the button that opens a GoToDialog.
type GoTo struct{ state.Ref }

// Compute is called by Vugu before each build.
func (c *GoTo) Compute() { c.App.Bind("g", "Go to a position, time or GTID", c.open) }

func (c *GoTo) open() { c.App.Dialog = &GoToDialog{} }

// GoToDialog asks for a position, time or GTID and goes there.
type GoToDialog struct {
	state.Ref
	text, mistake string
}

func (c *GoToDialog) submit() {
	app := c.App
	// The selected event tells the file of a bare position and the day of a bare time.
	path := app.Path("/events/find", "to", c.text, "near", format.ID(max(app.Selected, 0)))
	state.Run(app, bridge.Get(path), func(landing model.Landing, err error) {
		if app.Dialog != c {
			return
		}
		if err != nil {
			c.mistake = format.Sentence(err)
			return
		}
		if landing.Hidden {
			app.SetFilter("")
			landing.Note += " The filter hid this event and was cleared."
		}
		if landing.Note != "" {
			app.Say(landing.Note)
		}
		app.Dialog = nil
		app.Reveal(landing.Seq)
		app.Focus(gridID)
	})
}
