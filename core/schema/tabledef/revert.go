package tabledef

import (
	"errors"
	"slices"
	"strings"

	"binlens/core/ddl"
)

// The ways in which Revert fails.
var (
	ErrNotResult    = errors.New("the table cannot be the result of the statement")
	ErrIrreversible = errors.New("the statement does not tell what the table was before")
)

// Revert returns what is known of the table before the changes that made t.
// A statement does not say what it replaced: the type of a modified column is
// unknown, and so is the place of a dropped or moved one.
func (t *Table) Revert(c *ddl.Changes, env Env) (*Table, error) {
	prev := *t
	prev.Columns, prev.Keys = slices.Clone(t.Columns), slices.Clone(t.Keys)
	if !t.showsOptions(c, env) || !t.showsLastMove(c) || !prev.revertKeys(c) {
		return nil, ErrNotResult
	}
	if err := prev.revertColumns(t, c, env); err != nil {
		return nil, err
	}
	if err := prev.revertRenames(t, c); err != nil {
		return nil, err
	}
	if err := prev.restoreDropped(c.DropColumns); err != nil {
		return nil, err
	}
	prev.revertAttributes(c, env)
	return &prev, nil
}

func (t *Table) showsOptions(c *ddl.Changes, env Env) bool {
	want := *t
	want.Columns = slices.Clone(t.Columns)
	want.setOptions(c, env)
	return want.Versioned == t.Versioned && !differs(want.Charset, t.Charset) &&
		slices.EqualFunc(want.Columns, t.Columns, func(a, b *Column) bool { return b.Optional || !differs(a.Encoding, b.Encoding) })
}

// showsLastMove checks the last FIRST or AFTER, which no other clause can have undone.
func (t *Table) showsLastMove(c *ddl.Changes) bool {
	if t.count(isFloating)+t.count(isOptional) > 0 {
		return true
	}
	for _, change := range slices.Backward(c.Columns) {
		if change.Moves() {
			return change.Conditional || t.index(change.Name) == t.index(change.After)+1
		}
	}
	return true
}

// revertColumns undoes ADD, CHANGE and MODIFY in t, a copy of after. It leaves nil for an added column.
func (t *Table) revertColumns(after *Table, c *ddl.Changes, env Env) error {
	for k, change := range c.Columns {
		i := after.index(change.Name)
		// A clause need not show if it may have been skipped, or if a later one redefines its column.
		final := !change.Conditional && !slices.ContainsFunc(c.Columns[k+1:], func(later ddl.ColumnChange) bool {
			return sameName(later.Name, change.Name)
		})
		switch {
		case i < 0 && change.Conditional && (change.Old != "" || vacates(c, change.Name)):
		case i < 0 || final && !after.Columns[i].shows(after.define(change.Column, c, env)):
			return ErrNotResult
		case t.Columns[i] == nil: // added, and then modified by the same statement
		case change.Old == "" && change.Conditional:
			t.edit(i).Optional = true
		case change.Old == "":
			t.Columns[i] = nil
		case change.Conditional && !sameName(change.Old, change.Name):
			return ErrIrreversible
		default:
			// If the old column is missing, MariaDB changes one that an earlier clause added under the new name.
			mayBeNew := slices.ContainsFunc(c.Columns[:k], func(earlier ddl.ColumnChange) bool {
				return earlier.Old == "" && sameName(earlier.Name, change.Name)
			})
			t.Columns[i] = &Column{
				Column:   ddl.Column{Name: change.Old},
				Floating: change.Moves() || t.Columns[i].Floating, Optional: (change.Conditional || mayBeNew) && t.Columns[i].Optional,
			}
		}
	}
	return nil
}

// revertRenames gives t, which still has its columns where after does, their old names.
func (t *Table) revertRenames(after *Table, c *ddl.Changes) error {
	for _, rename := range c.RenameColumns {
		switch i := after.index(rename.To); {
		case i < 0 && rename.IfExists:
		case i < 0 || t.Columns[i] == nil:
			return ErrNotResult
		case rename.IfExists:
			return ErrIrreversible
		default:
			col := t.edit(i)
			col.Name, col.Optional = rename.From, false
		}
	}
	t.mapParts(func(name string) (string, bool) {
		if i := after.index(name); i >= 0 && t.Columns[i] != nil {
			return t.Columns[i].Name, true
		}
		return name, vacates(c, name) // a new column can take over the keys with the name
	})
	return nil
}

// vacates reports whether the changes drop or redefine a column.
func vacates(c *ddl.Changes, name string) bool {
	return slices.ContainsFunc(c.DropColumns, func(d ddl.Target) bool { return sameName(d.Name, name) }) ||
		slices.ContainsFunc(c.RenameColumns, func(r ddl.Rename) bool { return sameName(r.From, name) }) ||
		slices.ContainsFunc(c.Columns, func(change ddl.ColumnChange) bool { return sameName(change.Old, name) })
}

// shows reports whether column c is what a clause defined.
func (c *Column) shows(defined *Column) bool {
	return c.mayBe(defined) && (defined.Null != ddl.NotNull || c.Null != ddl.Null)
}

func (t *Table) restoreDropped(drops []ddl.Target) error {
	t.Columns = slices.DeleteFunc(t.Columns, func(c *Column) bool { return c == nil })
	for _, drop := range drops {
		t.Columns = append(t.Columns, &Column{Column: ddl.Column{Name: drop.Name}, Floating: true, Optional: drop.IfExists})
		t.Keys, t.MoreKeys = nil, true // it may have been part of any
	}
	if len(t.Columns) > MaxColumns {
		return ErrIrreversible
	}
	if t.dropShadowed(); t.checkNames() != nil {
		return ErrNotResult
	}
	return nil
}

// dropShadowed removes each optional column whose name turns out to be another's.
// Of two optional ones the later stays, being the one that says less.
func (t *Table) dropShadowed() {
	if t.count(isOptional) == 0 {
		return
	}
	holders := make(map[string]*Column)
	for _, col := range t.Columns {
		if name := strings.ToLower(col.Name); holders[name] == nil || holders[name].Optional {
			holders[name] = col
		}
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(c *Column) bool { return c.Optional && holders[strings.ToLower(c.Name)] != c })
}

// revertKeys reports false if the keys cannot be the result of the changes.
func (t *Table) revertKeys(c *ddl.Changes) bool {
	for _, key := range slices.Backward(c.Keys) {
		if !t.removeAdded(key) && !t.MoreKeys {
			return false
		}
	}
	back := slices.Clone(c.RenameKeys)
	for i, r := range back {
		back[i].From, back[i].To = r.To, r.From
	}
	if !t.renameKeys(back) && !t.MoreKeys && len(c.DropColumns) == 0 {
		return false
	}
	t.MoreKeys = t.MoreKeys || len(c.DropKeys)+len(c.DropConstraints) > 0
	return !slices.ContainsFunc(c.DropKeys, func(drop ddl.Target) bool { return t.keyIndex(drop.Name) >= 0 })
}

func (t *Table) removeAdded(key ddl.Key) bool {
	if key.Name == ddl.PrimaryName {
		// The key itself may be gone from t, with a column that was dropped later.
		for _, part := range key.Parts {
			t.forgetNullability(part.Column)
		}
	}
	t.MoreKeys = t.MoreKeys || key.IfNotExists || key.Implicit
	found, best := -1, 0
	for i, other := range slices.Backward(t.Keys) {
		if n := likeness(key, other); n > best {
			found, best = i, n
		}
	}
	if found >= 0 {
		t.Keys = slices.Delete(t.Keys, found, found+1)
	}
	return found >= 0
}

// likeness ranks the keys that a clause may have added, with 0 for one that it did not.
// A dump lists keys by kind and not by age, and an unnamed one takes the name of its first column.
func likeness(added, key ddl.Key) int {
	if sameName(added.Name, key.Name) {
		return 1
	}
	if added.Name != "" || key.Name == ddl.PrimaryName || !sameParts(added, key) {
		return 0
	}
	n := 1
	if strings.HasPrefix(strings.ToLower(key.Name), strings.ToLower(added.Parts[0].Column)) {
		n += 2
	}
	if slices.EqualFunc(added.Parts, key.Parts, func(a, b ddl.KeyPart) bool { return a.Prefix == b.Prefix }) {
		n++
	}
	return n
}

// AllowHashes lets each unique key of a reverted table have a hidden hash column.
func (t *Table) AllowHashes() {
	for i := range t.Keys {
		t.Keys[i].Hash = true
	}
}

func (t *Table) forgetNullability(names ...string) {
	for _, name := range names {
		if i := t.index(name); i >= 0 {
			t.edit(i).Null = ddl.NullUnstated
		}
	}
}

func (t *Table) revertAttributes(c *ddl.Changes, env Env) {
	t.forgetNullability(c.NotNull...)
	t.Versioned = c.DropVersioning || t.Versioned && !c.AddVersioning
	if c.Engine != "" {
		t.Engine = ""
	}
	if c.Charset != "" || c.ConvertTo != "" {
		t.Charset, t.Collation = nil, ""
	}
	for _, v := range c.Visibility {
		if i := t.index(v.Column); i >= 0 {
			t.edit(i).Invisible = !v.Invisible
		}
	}
	for i, col := range t.Columns {
		if c.ConvertTo != "" && col.converts(env) {
			t.edit(i).convert(nil, "")
		}
	}
}
