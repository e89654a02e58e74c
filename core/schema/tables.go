package schema

import (
	"errors"
	"strings"

	"binlens/core/ddl"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

func (b *builder) temporaryName(name sqltext.TableName) temporaryName {
	return temporaryName{b.key(name), b.now.Thread}
}

// visible returns the table that a name means to the statement's connection.
func (b *builder) visible(name sqltext.TableName) *version {
	if v := b.temporary[b.temporaryName(name)]; v != nil {
		return v
	}
	return b.current(name)
}

func (b *builder) isTemporary(v *version) bool { return b.temporary[b.temporaryName(v.name)] == v }

// succeed puts next in the place of old, under the same name.
func (b *builder) succeed(old, next *version) *version {
	if b.isTemporary(old) {
		b.temporary[b.temporaryName(old.name)] = next
		return next
	}
	return b.push(next, b.now)
}

// derive returns a version that has the definition of old, under any name.
func derive(old *version, name sqltext.TableName, how step) *version {
	next := &version{name: name, def: old.def, doubt: old.doubt}
	if !old.absent {
		next.descend(old, how)
	}
	return next
}

// vacate notes that a statement succeeded which needed a name to be free.
func (b *builder) vacate(name sqltext.TableName) {
	old := b.current(name)
	switch {
	case old.absent:
	case old.name != name && old.known():
		b.caseMatters = true
	case old.begin == nil || old.begin.Gap:
		old.absent = true
	}
}

func (b *builder) createTable(s *ddl.CreateTable) {
	if s.Temporary {
		if name := b.temporaryName(s.Name); !s.IfNotExists || b.temporary[name] == nil {
			b.temporary[name] = b.created(s)
		}
		return
	}
	old := b.current(s.Name)
	if s.IfNotExists && !b.now.madeTable() && !old.absent {
		if old.def == nil && old.doubt == "" {
			b.push(derive(old, s.Name, step{}), b.now).doubt = b.now.mention() + " has IF NOT EXISTS, and the table may have existed in another form"
		}
		return
	}
	next := b.created(s)
	if !s.OrReplace {
		b.vacate(s.Name)
	}
	b.unlink(s.Name)
	b.push(next, b.now)
	b.changeForeignKeys(s.Name, &s.Changes)
}

func (b *builder) created(s *ddl.CreateTable) *version {
	if s.Like.Name != "" {
		return derive(b.visible(s.Like), s.Name, step{copied: true})
	}
	var source *tabledef.Table
	if s.Select != nil && s.Select.From.Name != "" {
		if v := b.visible(s.Select.From); v.known() {
			source = v.def
		}
	}
	next := &version{name: s.Name}
	def, err := tabledef.Create(s, source, b.env(s.Name.DB))
	if next.def = def; def == nil {
		next.doubt = b.now.mention() + " cannot be followed: " + err.Error()
		if s.Select == nil {
			b.report(s.Name, next.doubt)
		}
	}
	return next
}

func (b *builder) alterTable(s *ddl.AlterTable) {
	old := b.visible(s.Name)
	if old.absent && s.IfExists {
		return
	}
	next := b.succeed(old, derive(old, s.Name, step{changes: &s.Changes, env: b.env(s.Name.DB)}))
	if old.def != nil {
		def, err := old.def.Alter(&s.Changes, b.env(s.Name.DB))
		next.def = def
		if err != nil && !errors.Is(err, tabledef.ErrKeys) && old.known() {
			next.doubt = b.now.mention() + " does not fit the definition before it: " + err.Error()
			b.report(s.Name, next.doubt)
		}
	}
	if !b.isTemporary(next) {
		b.changeForeignKeys(s.Name, &s.Changes)
	}
	if s.SplitOff.Name != "" {
		b.vacate(s.SplitOff)
		b.push(derive(next, s.SplitOff, step{copied: true}), b.now)
	}
	if s.Absorbed.Name != "" {
		b.drop(s.Absorbed)
	}
	if s.RenameTo.Name != "" && s.RenameTo != s.Name {
		b.rename(next, s.RenameTo)
	}
}

func (b *builder) rename(old *version, to sqltext.TableName) {
	next := derive(old, to, step{})
	if b.isTemporary(old) {
		delete(b.temporary, b.temporaryName(old.name))
		b.temporary[b.temporaryName(to)] = next
		return
	}
	b.push(&version{name: old.name, absent: true}, b.now)
	b.vacate(to)
	b.push(next, b.now)
	b.moveLinks(old.name, to)
}

func (b *builder) drop(name sqltext.TableName) {
	old := b.current(name)
	// Servers rewrite DROP TABLE, in lower case if they ignore case.
	b.caseMatters = b.caseMatters || old.known() && old.name != name && name.Name != strings.ToLower(name.Name)
	b.unlink(name)
	if b.now.ErrorCode != 0 {
		b.push(&version{name: name, doubt: b.now.mention() + " failed part way"}, b.now)
	} else if !old.absent {
		b.push(&version{name: name, absent: true}, b.now)
	}
}
