package undo

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/values"
)

// columnsAtMost is how many columns of one conflict are drawn. The script lists all.
const columnsAtMost = 8

// Conflicts lists a page of conflicts and takes decisions about them.
type Conflicts struct {
	state.Ref
	Of      *model.UndoReview
	Options *model.UndoOptions
	First   int // the place of the page in the list
}

func (c *Conflicts) decideAll(choice model.UndoChoice) {
	if c.isAll(choice) {
		choice = ""
	}
	c.Options.All, c.Options.Choices, c.First = choice, nil, 0
}

func (c *Conflicts) isAll(choice model.UndoChoice) bool {
	return c.Options.All == choice && len(c.Options.Choices) == 0
}

// decide takes a decision back if it is made again.
func (c *Conflicts) decide(conflict model.UndoConflict, choice model.UndoChoice) {
	if c.Options.Choices == nil {
		c.Options.Choices = map[string]model.UndoChoice{}
	}
	if conflict.Choice == choice {
		choice = ""
	}
	c.Options.Choices[conflict.ID] = choice
}

func (c *Conflicts) turn(pages int) { c.First = max(c.First+pages*model.UndoPage, 0) }

func (c *Conflicts) pageText() string {
	return format.Count(c.First+1) + "–" + format.Count(c.First+len(c.Of.Listed)) + " of " + format.Count(c.Of.Conflicts)
}

func rowName(conflict model.UndoConflict) string {
	const longest = 120
	return format.Line(conflict.DB+"."+conflict.Table+" "+conflict.Row, longest)
}

func restoreHelp(conflict model.UndoConflict) string {
	if conflict.CanRestore {
		return "Overwrite the later write with the values from before"
	}
	return "This row cannot be restored while the later write is in its way"
}

// cells returns the values of a conflict, line by line.
func cells(conflict model.UndoConflict) (cells []kit.Cell) {
	const longestName = 64
	for _, column := range conflict.Columns[:min(len(conflict.Columns), columnsAtMost)] {
		cells = append(cells, kit.Cell{Text: format.Line(column.Name, longestName), Class: "muted"})
		for _, v := range []*model.Value{column.Before, column.After, column.Now} {
			if v == nil {
				cells = append(cells, kit.Cell{Text: "no row", Class: "undo-absent"})
			} else {
				cells = append(cells, values.Cell(v))
			}
		}
	}
	if more := len(conflict.Columns) - columnsAtMost; more > 0 {
		cells = append(cells, kit.Cell{Text: format.Count(more) + " more", Class: "undo-absent"})
	}
	return cells
}
