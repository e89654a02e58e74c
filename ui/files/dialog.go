package files

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/state"
)

// Dialog adds and removes files while logs are open.
type Dialog struct {
	state.Ref
	pasted string
}

// Open shows the Dialog.
func Open(app *state.State) { app.Dialog = &Dialog{} }

func (c *Dialog) addPasted() {
	name := "pasted-" + format.ID(len(c.App.Inputs(model.InputSchema))+1) + ".sql"
	c.App.AddFiles(c.App.Host.TextFile(name, c.pasted))
	c.pasted = ""
}
