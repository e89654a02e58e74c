package kit

import (
	"cmp"

	"github.com/vugu/vugu"

	"binlens/core/format"
)

// tableStep is how many rows a Table shows at first, and adds on request.
const tableStep = 100

// Table shows rows that are all in hand. For a list without bound, use Grid.
type Table struct {
	Label   string // its accessible name
	Columns []Column
	Rows    []Row
	Empty   string // said when there are no rows
	Limit   int    // rows shown before "Show more"; 0 means 100

	more int
}

func (c *Table) shown() []Row {
	return c.Rows[:min(len(c.Rows), cmp.Or(c.Limit, tableStep)+c.more)]
}

func (c *Table) moreLabel() string {
	return "Show more (" + format.Count(len(c.Rows)-len(c.shown())) + " left)"
}

// rowAttrs lets the keyboard reach a row that does something.
func rowAttrs(row Row) vugu.VGAttributeListerFunc {
	return func() []vugu.VGAttribute {
		if row.Do == nil && row.Menu == nil {
			return nil
		}
		return []vugu.VGAttribute{attr("tabindex", "0")}
	}
}
