package health

import (
	"strconv"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/export"
	"binlens/ui/files"
	"binlens/ui/kit"
	"binlens/ui/spots"
	"binlens/ui/state"
)

// longestMessage bounds a message that quotes names from a log.
const longestMessage = 900

// Problems lists damage and blind spots, and what was verified.
type Problems struct {
	state.Ref
	health state.Query[model.Health]
}

// Compute is called by Vugu before each build.
func (c *Problems) Compute() {
	c.health.Live = true
	c.health.Get(c.App, "/problems", "filter", "")
}

func (c *Problems) count(severity model.Severity) (n int) {
	for _, concern := range c.health.Value.Concerns {
		if concern.Severity == severity {
			n++
		}
	}
	return n
}

func (c *Problems) verdict() (tone kit.Tone, text string) {
	events := format.Plural(c.App.Status.Events, "event")
	switch {
	case !c.App.Ready():
		return kit.Warn, "Only the first " + events + " have been checked"
	case c.count(model.Damage) > 0:
		return kit.Bad, "Something is damaged or missing"
	case c.count(model.Warning) > 0:
		return kit.Warn, "No damage in " + events + ", but some answers may mislead"
	}
	return kit.Good, "No damage in " + events
}

func (c *Problems) tone() string {
	tone, _ := c.verdict()
	return string(tone)
}

func (c *Problems) headline() string {
	_, text := c.verdict()
	return text
}

func concernColumns() []kit.Column {
	return []kit.Column{
		{Title: "Kind", Width: "132px"},
		{Title: "Where", Width: "minmax(120px,230px)", Class: "mono"},
		{Title: "What it means", Width: "minmax(0,1fr)", Class: "wrap"},
		{Title: "Next", Width: "112px"},
	}
}

func (c *Problems) rows(blindSpots bool) (rows []kit.Row) {
	for _, concern := range c.health.Value.Concerns {
		if concern.BlindSpot == blindSpots {
			rows = append(rows, kit.Row{Cells: []kit.Cell{
				{Badge: concern.Label, Tone: concernTone(concern)},
				spots.Cell(c.App, concern.Spot),
				{Text: format.Line(concern.Message, longestMessage)},
				c.next(concern),
			}})
		}
	}
	return rows
}

func (c *Problems) has(blindSpots bool) bool {
	all := c.health.Value.Concerns // with the blind spots last
	return len(all) > 0 && (all[0].BlindSpot == blindSpots || all[len(all)-1].BlindSpot == blindSpots)
}

func concernTone(concern model.Concern) kit.Tone {
	switch {
	case concern.Severity == model.Damage:
		return kit.Bad
	case concern.Severity == model.Warning:
		return kit.Warn
	case concern.BlindSpot:
		return kit.Info
	}
	return kit.Neutral
}

func (c *Problems) next(concern model.Concern) kit.Cell {
	switch {
	case concern.NeedsFile:
		return kit.Cell{Text: "Add files…", Do: func() { files.Open(c.App) }}
	case concern.Filter != "":
		return kit.Cell{Text: "Show events", Do: func() { spots.Filter(c.App, concern.Filter) }}
	}
	return kit.Cell{}
}

// salvage returns the first damaged files; the list of problems names them all.
func (c *Problems) salvage() []model.Salvage {
	const shown = 10
	all := c.health.Value.Salvage
	return all[:min(len(all), shown)]
}

func salvageText(s model.Salvage) string {
	text := format.Plural(s.Whole, "whole transaction") + ", " + format.Count(s.Broken) + " broken"
	if s.Unreadable > 0 {
		text += ", " + format.Size(s.Unreadable) + " unreadable"
	}
	return text
}

func stretchStyle(s model.Salvage, stretch model.Stretch) string {
	return "left:" + strconv.FormatFloat(100*format.Share(stretch.From, s.Size), 'f', 2, 64) + "%;" + kit.Width(format.Share(stretch.To-stretch.From, s.Size))
}

func stretchText(s model.Stretch) string {
	return "Unusable from " + format.ID(s.From) + " to " + format.ID(s.To)
}

func (c *Problems) save(s model.Salvage) {
	export.OpenSalvage(c.App, s.Filter)
}
