package history

import (
	"slices"
	"strconv"
	"strings"

	"binlens/core/ddl"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/value"
)

// column finds one column in the table maps of a period: by its name, or where
// names are unknown by its position and type.
type column struct {
	Name  string
	Index int // -1 if the position is unknown, or there is no such column
	Type  value.Type
}

func columnsOf(t *rows.Table, indexes []int) []column {
	columns := make([]column, len(indexes))
	for n, i := range indexes {
		columns[n] = column{Name: t.Columns[i].Name, Index: i, Type: t.Columns[i].Type}
	}
	return columns
}

// locate returns where the columns are in a table, or nil if one is not there.
func locate(columns []column, t *rows.Table) rowkey.Key {
	var found rowkey.Key
	for _, c := range columns {
		i := c.Index
		if c.Name != "" && t.NamesFrom != rows.NoNames {
			i = indexOf(t, c.Name)
		} else if i >= len(t.Columns) || i >= 0 && t.Columns[i].Type != c.Type {
			i = -1
		}
		if i < 0 {
			return nil
		}
		found = append(found, i)
	}
	return found
}

// indexOf returns the position of a column given by name or as @N, or -1.
func indexOf(t *rows.Table, name string) int {
	for i := range t.Columns {
		if strings.EqualFold(t.Columns[i].Name, name) && name != "" || name == "@"+strconv.Itoa(i+1) {
			return i
		}
	}
	return -1
}

// across returns the columns on the other side of an ALTER TABLE.
func across(columns []column, c *ddl.Changes, rename func(*ddl.Changes, string) string) []column {
	if c == nil {
		return columns
	}
	columns = slices.Clone(columns)
	for i := range columns {
		col := &columns[i]
		// Without names, only the first column is safe from changes that do not say FIRST.
		stays := col.Index == 0 && !slices.ContainsFunc(c.Columns, func(n ddl.ColumnChange) bool { return n.First })
		if reorders(c) && !stays {
			col.Index = -1
		}
		if col.Name != "" {
			if col.Name = rename(c, col.Name); col.Name == "" {
				col.Index = -1
			}
		}
	}
	return columns
}

// throughout returns, for each period of a lineage, the columns that are given for one of them.
func (l *lineage) throughout(columns []column, period int) [][]column {
	all := make([][]column, len(l.periods))
	all[period] = columns
	for i := period + 1; i < len(all); i++ {
		all[i] = across(all[i-1], l.periods[i].Changes, nameAfter)
	}
	for i := period - 1; i >= 0; i-- {
		all[i] = across(all[i+1], l.periods[i+1].Changes, nameBefore)
	}
	return all
}

// covers reports whether columns include all those of a key.
func covers(columns, key []int) bool {
	return len(key) > 0 && !slices.ContainsFunc(key, func(i int) bool { return !slices.Contains(columns, i) })
}

// identifies reports whether columns are known to tell a table's rows apart.
func identifies(columns []int, t *rows.Table) bool {
	key, unique := rowkey.Of(t)
	return unique && covers(columns, key) || slices.ContainsFunc(rowkey.Others(t), func(k rowkey.Key) bool { return covers(columns, k) })
}
