package files

import (
	"slices"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Alerts says why what is on show is less than what was dropped.
type Alerts struct {
	state.Ref
	dismissed []model.Input
}

func (c *Alerts) notices() (notices []kit.Notice) {
	app, status := c.App, c.App.Status
	if app.Trouble != "" {
		notices = append(notices, kit.Notice{Tone: kit.Bad, Text: app.Trouble, Dismiss: func() { app.Trouble = "" }})
	}
	rejected := app.Inputs(model.InputRejected)
	retry := kit.When(len(app.Inputs(model.InputLog)) > 0, "Read again")
	switch {
	case status.Cancelled:
		text := "Reading was cancelled. Everything shown covers only the first " + format.Plural(status.Events, "event") + "."
		if status.Events == 0 {
			text = "Reading was cancelled."
		}
		notices = append(notices, kit.Notice{Tone: kit.Warn, Text: text, Action: "Read again", Do: app.Reopen})
	case status.Error != "" && (retry != "" || len(rejected) == 0):
		notices = append(notices, kit.Notice{Tone: kit.Bad, Text: status.Error, Action: retry, Do: app.Reopen})
	}
	if app.HasLogs() && len(rejected) > 0 && !slices.Equal(rejected, c.dismissed) {
		text := rejected[0].Name + ": " + rejected[0].Message
		if len(rejected) > 1 {
			text = format.Plural(len(rejected), "file") + " could not be used. " + text
		}
		notices = append(notices, kit.Notice{Tone: kit.Warn, Text: text, Action: "Show files",
			Do: func() { Open(app) }, Dismiss: func() { c.dismissed = rejected }})
	}
	return notices
}
