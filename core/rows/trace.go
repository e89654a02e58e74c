package rows

import (
	"strconv"
	"strings"

	"binlens/core/value"
	"binlens/core/wire"
)

// ColumnName returns the name of column i, or @1, @2 and so on when it is unknown.
func (t *Table) ColumnName(i int) string {
	if name := t.Columns[i].Name; name != "" {
		return name
	}
	return "@" + strconv.Itoa(i+1)
}

// label names the field that describes column i. Only a trace needs it to differ.
func (t *Table) label(c *wire.Cursor, i int) string {
	if c.Tracing() {
		return t.ColumnName(i)
	}
	return "Column"
}

// showColumns gives a traced bitmap the list of the columns that it marks.
func (t *Table) showColumns(c *wire.Cursor, marked func(*value.Column) bool) {
	if !c.Tracing() {
		return
	}
	var names []string
	for i := range t.Columns {
		if marked(&t.Columns[i]) {
			names = append(names, t.ColumnName(i))
		}
	}
	if names == nil {
		names = []string{"none"}
	}
	c.Show(strings.Join(names, ", "))
}

// showType gives a traced type byte its name.
func showType(c *wire.Cursor, logged value.Type) {
	if !c.Tracing() {
		return
	}
	name := logged.String()
	switch logged {
	case value.TypeChar:
		name = "char, enum or set"
	case loggedCompressedBlob:
		name = "compressed blob"
	case loggedCompressedVarchar:
		name = "compressed varchar"
	}
	c.Show(name + " (" + strconv.Itoa(int(logged)) + ")")
}
