package health

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/spots"
	"binlens/ui/state"
)

// Recovery shows what each server would do on a restart.
type Recovery struct {
	state.Ref
	servers state.Query[[]model.Recovery]
}

// Compute is called by Vugu before each build.
func (c *Recovery) Compute() {
	if c.App.Status.State == model.StateLoading {
		c.servers.Reset()
		return
	}
	c.servers.Get(c.App, "/recovery", "filter", "")
}

// Restart shows the recovery of one server.
type Restart struct {
	state.Ref
	Of *model.Recovery
}

func (c *Restart) tone() string {
	if c.Of.Runs {
		return string(kit.Warn)
	}
	return string(kit.Info)
}

// files returns the last of the files, which are those that recovery reads.
func (c *Restart) files() []model.RecoveryFile {
	const shown = 40
	return c.Of.Files[max(len(c.Of.Files)-shown, 0):]
}

func fileClass(f model.RecoveryFile) string {
	return "recovery-file " + kit.When(f.Needed, "needed ") + kit.When(f.State == model.FileMissing, "absent")
}

func fileTone(f model.RecoveryFile) kit.Tone {
	switch f.State {
	case model.FileMissing:
		return kit.Bad
	case model.FileClosed:
		return kit.Neutral
	}
	return kit.Warn
}

func fileNote(f model.RecoveryFile) string {
	switch {
	case f.State == model.FileMissing:
		return "Needed: do not purge"
	case f.Needed:
		return format.Size(f.Size) + ", " + format.Plural(f.XIDs, "XID") + ". Do not purge"
	}
	return format.Size(f.Size)
}

func (c *Restart) tailText() string {
	switch t := c.Of.Tail; {
	case t == nil:
		return "None: the last file ends after a complete event group."
	case t.Truncated:
		return "The server truncates the file here, removing " + format.Size(t.Bytes) + "."
	}
	return format.Size(c.Of.Tail.Bytes) + " from here. Recovery leaves it in the file."
}

func (c *Restart) xidColumns() []kit.Column {
	return []kit.Column{
		{Title: "XID", Class: "mono", Width: "minmax(60px,max-content)"},
		{Title: "Position", Class: "mono"},
		{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono"},
		{Title: "GTID", Class: "mono muted", Width: "minmax(0,1fr)"},
	}
}

func (c *Restart) xidRows(xids []model.XID) (rows []kit.Row) {
	for _, x := range xids {
		when := ""
		if x.Time != 0 {
			when = c.App.Time(int64(x.Time))
		}
		row := kit.Row{Cells: []kit.Cell{
			{Text: x.XID, Help: x.XID, Badge: kit.When(x.DDL, "DDL")}, spots.Cell(c.App, x.Spot), {Text: when}, {Text: x.GTID, Help: x.GTID},
		}}
		row.Menu = func() []state.Action {
			return []state.Action{{Label: "Copy the XID", Do: func() { c.App.Copy("the XID", x.XID) }}}
		}
		rows = append(rows, row)
	}
	return rows
}

// counted is a heading with its count, and how many of them are listed.
func counted(title string, count int64, listed int) string {
	return title + ": " + format.Count(count) + kit.When(count > int64(listed), " ("+format.Count(listed)+" listed)")
}
