package schema

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"binlens/core/ddl"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// link is a trigger or a foreign key: something that a change to a table sets off.
type link struct {
	trigger  bool
	name     string
	detail   string            // when a trigger fires, or what a foreign key does to child rows
	columns  []string          // that a foreign key refers to
	owner    sqltext.TableName // the table whose definition holds it
	table    sqltext.TableName // the table that sets it off
	from, to int64
	// dumped links may date from after any DROP or RENAME in the logs, and so outlast them.
	dumped  bool
	moved   bool  // a dumped link has been copied to its table's new name
	renamed *link // what it goes on as, if a RENAME closed it
}

func (l *link) isOpen() bool { return l.to == math.MaxInt64 }

// lasts reports whether the link is there at the end of the logs, under any name.
func (l *link) lasts() bool {
	for l.renamed != nil {
		l = l.renamed
	}
	return l.isOpen()
}

// openLinks finds the links that a statement affects. Its lists may hold some that have been closed.
type openLinks struct {
	owned    map[sqltext.TableName][]*link // by key of the owner
	setOff   map[sqltext.TableName][]*link // by key of the table
	triggers map[sqltext.TableName][]*link // by database and trigger name
}

func newOpenLinks() openLinks {
	return openLinks{
		owned:    make(map[sqltext.TableName][]*link),
		setOff:   make(map[sqltext.TableName][]*link),
		triggers: make(map[sqltext.TableName][]*link),
	}
}

// stillOpen prunes one list of an index and returns it.
func stillOpen(index map[sqltext.TableName][]*link, key sqltext.TableName) []*link {
	if len(index[key]) > 0 {
		index[key] = slices.DeleteFunc(index[key], func(l *link) bool { return !l.isOpen() })
	}
	return index[key]
}

// link opens l from the current statement on.
func (b *builder) link(l link) *link {
	l.from, l.to = math.MinInt64, math.MaxInt64
	if !l.dumped {
		l.from = b.now.Seq
	}
	owner, table := b.key(l.owner), b.key(l.table)
	b.links[table] = append(b.links[table], &l)
	b.open.owned[owner] = append(b.open.owned[owner], &l)
	b.open.setOff[table] = append(b.open.setOff[table], &l)
	if l.trigger {
		name := b.key(sqltext.TableName{DB: l.owner.DB, Name: l.name})
		b.open.triggers[name] = append(b.open.triggers[name], &l)
	}
	return &l
}

func (b *builder) dropTrigger(db, name string) {
	for _, l := range stillOpen(b.open.triggers, b.key(sqltext.TableName{DB: db, Name: name})) {
		l.to = b.now.Seq
	}
}

// unlink closes the links that go with a dropped table. Foreign keys that refer to it stay.
func (b *builder) unlink(owner sqltext.TableName) {
	for _, l := range stillOpen(b.open.owned, b.key(owner)) {
		if !l.dumped {
			l.to = b.now.Seq
		}
	}
}

// generatedInfix is in the names that InnoDB gives to foreign keys: child_ibfk_1.
const generatedInfix = "_ibfk_"

func (b *builder) changeForeignKeys(owner sqltext.TableName, c *ddl.Changes) {
	last := 0
	dropped := slices.Concat(c.DropForeignKeys, c.DropConstraints)
	for _, l := range stillOpen(b.open.owned, b.key(owner)) {
		if n, err := strconv.Atoi(strings.TrimPrefix(l.name, owner.Name+generatedInfix)); err == nil {
			last = max(last, n)
		}
		if !l.trigger && slices.ContainsFunc(dropped, func(name string) bool { return strings.EqualFold(name, l.name) }) {
			l.to = b.now.Seq
		}
	}
	for _, fk := range c.ForeignKeys {
		if fk.Name == "" {
			last++
			fk.Name = owner.Name + generatedInfix + strconv.Itoa(last)
		}
		b.link(link{name: fk.Name, detail: fk.Actions, columns: fk.Columns, owner: owner, table: fk.Parent})
	}
}

// moveLinks follows a renamed table, in its own links and in the foreign keys that refer to it.
func (b *builder) moveLinks(from, to sqltext.TableName) {
	key := b.key(from)
	affected := slices.Clone(stillOpen(b.open.owned, key))
	for _, l := range stillOpen(b.open.setOff, key) {
		if b.key(l.owner) != key {
			affected = append(affected, l)
		}
	}
	for _, l := range affected {
		if l.moved {
			continue
		}
		moved := *l
		if l.moved = l.dumped; !l.dumped {
			l.to = b.now.Seq
		}
		if b.key(l.table) == key {
			moved.table = to
		}
		if b.key(l.owner) == key {
			moved.owner = to
			if n, ok := strings.CutPrefix(l.name, from.Name+generatedInfix); ok && !l.trigger {
				moved.name = to.Name + generatedInfix + n
			}
		}
		moved.dumped = false
		if next := b.link(moved); !l.dumped {
			l.renamed = next
		}
	}
}

// linksOf lists what a change to a table sets off at an event, or would at the
// end of the logs, where an undo runs. It narrows s to where the lists hold.
func (h *History) linksOf(name sqltext.TableName, seq int64, s *span) (triggers []rows.Trigger, cascades []rows.Cascade) {
	for _, l := range slices.Concat(h.links[h.key(name)], h.links[h.key(sqltext.TableName{Name: name.Name})]) {
		if !l.isOpen() || !l.trigger && l.detail != "" {
			s.cut(l.from, seq)
			s.cut(l.to, seq)
		}
		switch {
		case l.detail == "" || !l.isOpen() && (seq < l.from || seq >= l.to):
		case l.trigger:
			triggers = append(triggers, rows.Trigger{Name: l.name, When: l.detail, Dropped: !l.lasts()})
		default:
			cascades = append(cascades, rows.Cascade{
				DB: cmp.Or(l.owner.DB, name.DB), Child: l.owner.Name, Columns: l.columns, Actions: l.detail, Later: seq < l.from, Dropped: !l.lasts(),
			})
		}
	}
	return distinct(triggers), distinct(cascades)
}

// distinct sorts links by their text, and keeps one of those that both the logs and a dump give.
func distinct[L fmt.Stringer](links []L) []L {
	slices.SortStableFunc(links, func(a, b L) int { return cmp.Compare(a.String(), b.String()) })
	return slices.CompactFunc(links, func(a, b L) bool { return reflect.DeepEqual(a, b) })
}

// span is the events from one Seq up to, but not including, another.
type span struct{ from, to int64 }

// cut keeps the side of a boundary that holds seq.
func (s *span) cut(boundary, seq int64) {
	if boundary <= seq {
		s.from = max(s.from, boundary)
	} else {
		s.to = min(s.to, boundary)
	}
}
