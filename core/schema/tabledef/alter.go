package tabledef

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"binlens/core/charset"
	"binlens/core/ddl"
)

// ErrKeys means that a statement fits a table's columns but not its keys.
// The table returned with it is sound, but lists only the keys that are certain.
var ErrKeys = errors.New("its keys are not as the statement expects")

// Alter returns the table after the changes, or an error if a server would refuse them.
//
// As on a server, DROP, CHANGE, MODIFY and RENAME COLUMN name columns as they
// were before the statement, and AFTER and keys name them as they are after it.
func (t *Table) Alter(c *ddl.Changes, env Env) (*Table, error) {
	next := *t
	next.Columns = slices.Clone(t.Columns)
	next.setOptions(c, env)
	a := alteration{old: t, next: &next, changes: c, env: env, touched: make([]bool, len(t.Columns))}
	if err := a.columns(); err != nil {
		return nil, err
	}
	if len(next.Columns) > MaxColumns || len(t.Keys)+len(c.Keys) > MaxKeys {
		return nil, errTooLarge()
	}
	if err := a.keys(); err != nil {
		return nil, err
	}
	a.attributes()
	if a.keysDiffer {
		return &next, ErrKeys
	}
	return &next, nil
}

func (t *Table) setOptions(c *ddl.Changes, env Env) {
	t.Charset = CharsetNamed(c.Charset, CharsetNamed(c.ConvertTo, t.Charset, env.Charset), env.Charset)
	t.Collation = CollationNamed(c.Collation, cmp.Or(c.Charset, c.ConvertTo), t.Collation, env.Collation)
	t.Versioned = c.AddVersioning || t.Versioned && !c.DropVersioning
	if c.Engine != "" {
		t.Engine = c.Engine
	}
	if c.ConvertTo == "" {
		return
	}
	for i, col := range t.Columns {
		if col.converts(env) {
			t.edit(i).convert(CharsetNamed(c.ConvertTo, nil, env.Charset), t.Collation)
		}
	}
}

// alteration is one ALTER TABLE in progress.
type alteration struct {
	old, next  *Table
	changes    *ddl.Changes
	env        Env
	touched    []bool    // by old position: a clause has claimed the column
	successors []*Column // by old position: what became of the column, nil if dropped or if its keys go by name
	keysDiffer bool
}

func errNoColumn(name string) error { return fmt.Errorf("there is no column %s", name) }

// claim returns the old position of a column that no other clause has taken, or -1.
func (a *alteration) claim(name string) int {
	i := a.old.index(name)
	if i < 0 || a.touched[i] {
		return -1
	}
	a.touched[i] = true
	return i
}

func (a *alteration) columns() error {
	if err := a.dropAndRename(); err != nil {
		return err
	}
	placements := a.replace()
	a.successors = slices.Clone(a.next.Columns)
	a.next.Columns = slices.DeleteFunc(a.next.Columns, func(c *Column) bool { return c == nil })
	for _, p := range placements {
		if err := a.place(p); err != nil {
			return err
		}
	}
	if len(a.changes.Columns) == 0 && len(a.changes.RenameColumns) == 0 {
		return nil
	}
	a.yieldKeys()
	return a.next.checkNames()
}

// yieldKeys passes the keys of a renamed column to a new one that takes its old
// name and stands before it: servers give a key to the first of the two.
func (a *alteration) yieldKeys() {
	for i, renamed := range a.successors {
		if name := a.old.Columns[i].Name; renamed != nil && renamed.Name != name {
			j := a.next.index(name)
			if j >= 0 && j < slices.Index(a.next.Columns, renamed) && a.adds(name) {
				a.successors[i] = nil
			}
		}
	}
}

func (a *alteration) dropAndRename() error {
	for _, drop := range a.changes.DropColumns {
		if i := a.claim(drop.Name); i >= 0 {
			a.next.Columns[i] = nil
		} else if !drop.IfExists {
			return errNoColumn(drop.Name)
		}
	}
	for _, rename := range a.changes.RenameColumns {
		if i := a.claim(rename.From); i >= 0 {
			a.next.edit(i).Name = rename.To
		} else if !rename.IfExists {
			return errNoColumn(rename.From)
		}
	}
	return nil
}

// placement is a column that has yet to be put where its clause says.
type placement struct {
	*ddl.ColumnChange
	column   *Column
	replaced bool // it is in the table already, in the place of its old self
}

// replace puts changed columns in their old places, and returns what is left to add or move.
func (a *alteration) replace() []placement {
	var placements []placement
	for k := range a.changes.Columns {
		change := &a.changes.Columns[k]
		if a.skips(k) {
			continue
		}
		p := placement{ColumnChange: change, column: a.next.define(change.Column, a.changes, a.env)}
		if i := a.claim(change.Old); i >= 0 {
			p.column.Floating = a.old.Columns[i].Floating && !change.Moves()
			a.next.Columns[i], p.replaced = p.column, true
		}
		if !p.replaced || change.Moves() {
			placements = append(placements, p)
		}
	}
	return placements
}

// skips reports whether IF [NOT] EXISTS cancels column change k.
func (a *alteration) skips(k int) bool {
	change := &a.changes.Columns[k]
	switch {
	case !change.Conditional:
		return false
	case change.Old != "":
		return a.old.index(change.Old) < 0
	}
	for earlier, other := range a.changes.Columns[:k] {
		if sameName(other.Name, change.Name) && (other.Old == "" || !a.skips(earlier)) {
			return true
		}
	}
	return a.old.index(change.Name) >= 0
}

func (a *alteration) place(p placement) error {
	t := a.next
	if p.Old != "" {
		i := slices.Index(t.Columns, p.column)
		if !p.replaced && a.env.MariaDB {
			i = a.added(p.Name) // MariaDB can modify a column that the same statement adds
		}
		if i < 0 {
			return errNoColumn(p.Old)
		}
		t.Columns = slices.Delete(t.Columns, i, i+1)
	}
	at := len(t.Columns)
	if p.First {
		at = 0
	} else if p.After != "" {
		if at = t.index(p.After) + 1; at == 0 {
			return errNoColumn(p.After)
		}
		p.column.Floating = t.Columns[at-1].Floating
	}
	t.Columns = slices.Insert(t.Columns, at, p.column)
	return nil
}

// added returns the position of a column that an earlier clause defined, or -1.
func (a *alteration) added(name string) int {
	i := a.next.index(name)
	if i >= 0 && slices.Contains(a.old.Columns, a.next.Columns[i]) {
		return -1
	}
	return i
}

// attributes applies what changes columns without redefining them.
func (a *alteration) attributes() {
	t := a.next
	for _, v := range a.changes.Visibility {
		if i := t.index(v.Column); i >= 0 {
			t.edit(i).Invisible = v.Invisible
		}
	}
	for _, name := range slices.Concat(a.changes.NotNull, t.primaryColumns()) {
		if i := t.index(name); i >= 0 && t.Columns[i].Null != ddl.NotNull {
			t.edit(i).Null = ddl.NotNull
		}
	}
	if a.env.LegacyTimestamps {
		t.promoteTimestamp(a.changes.Columns)
	}
	slices.SortStableFunc(t.Keys, func(x, y ddl.Key) int { return t.rank(x) - t.rank(y) })
}

// differs reports whether two character sets are both known and not the same.
func differs(a, b *charset.Charset) bool { return a != nil && b != nil && a != b }
