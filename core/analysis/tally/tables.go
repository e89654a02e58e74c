// Package tally holds the counters that analyses share.
package tally

import (
	"sort"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/sqltext"
)

// Tables counts activity by table. Its zero value is ready.
type Tables struct {
	List []model.TableActivity // in order of appearance

	byName map[sqltext.TableName]int
	last   int
}

// Of returns the counts of a table, which stay in place until the next call.
func (c *Tables) Of(db, name string) *model.Activity {
	if len(c.List) == 0 {
		c.byName = map[sqltext.TableName]int{}
	} else if t := &c.List[c.last]; t.Table == name && t.DB == db {
		return &t.Activity
	}
	key, known := sqltext.TableName{DB: db, Name: name}, false
	if c.last, known = c.byName[key]; !known {
		c.last, c.byName[key] = len(c.List), len(c.List)
		c.List = append(c.List, model.TableActivity{DB: db, Table: name})
	}
	return &c.List[c.last].Activity
}

// Merge adds the counts of others.
func (c *Tables) Merge(others *Tables) {
	for _, t := range others.List {
		c.Of(t.DB, t.Table).Add(t.Activity)
	}
}

// Event returns what an event with so many of its rows adds to its table.
func Event(e *decode.Event, rows int) model.Activity {
	a := model.Activity{Bytes: max(e.Length, int64(e.Size))}
	switch e.Op {
	case event.Insert:
		a.Inserts = int64(rows)
	case event.Update:
		a.Updates = int64(rows)
	case event.Delete:
		a.Deletes = int64(rows)
	}
	return a
}

// Rank returns a copy of tables with the highest "insert", "update", "delete" or
// "bytes" first. Any other measure ranks by all rows. Equal tables keep their order.
func Rank(tables []model.TableActivity, by string) []model.TableActivity {
	score := func(t *model.TableActivity) int64 {
		switch by {
		case "insert":
			return t.Inserts
		case "update":
			return t.Updates
		case "delete":
			return t.Deletes
		case "bytes":
			return t.Bytes
		}
		return t.Rows()
	}
	ranked := append([]model.TableActivity{}, tables...)
	sort.SliceStable(ranked, func(i, j int) bool { return score(&ranked[i]) > score(&ranked[j]) })
	return ranked
}
