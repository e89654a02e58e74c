package tabledef

import (
	"cmp"
	"slices"
	"strconv"

	"binlens/core/ddl"
)

// sameKey heeds USING HASH, for which MariaDB logs a hidden column.
func sameKey(a, b ddl.Key) bool { return a.Name == b.Name && a.Hash == b.Hash && sameParts(a, b) }

// sameParts reports whether two keys differ at most in name.
func sameParts(a, b ddl.Key) bool {
	return a.Unique == b.Unique && a.Search == b.Search && len(a.Parts) == len(b.Parts) && startsWith(a, b)
}

// startsWith reports whether the columns of key begin with those of prefix.
func startsWith(key, prefix ddl.Key) bool {
	return len(prefix.Parts) <= len(key.Parts) &&
		slices.EqualFunc(key.Parts[:len(prefix.Parts)], prefix.Parts, func(a, b ddl.KeyPart) bool { return sameName(a.Column, b.Column) })
}

func (t *Table) keyIndex(name string) int {
	return slices.IndexFunc(t.Keys, func(k ddl.Key) bool { return sameName(k.Name, name) })
}

func (t *Table) dropKey(name string) bool {
	i := t.keyIndex(name)
	if i >= 0 {
		t.Keys = slices.Delete(t.Keys, i, i+1)
	}
	return i >= 0
}

func (t *Table) primaryColumns() []string {
	var names []string
	if i := t.keyIndex(ddl.PrimaryName); i >= 0 {
		for _, part := range t.Keys[i].Parts {
			names = append(names, part.Column)
		}
	}
	return names
}

// rank orders keys as servers do when they look for one to identify rows.
func (t *Table) rank(key ddl.Key) int {
	rank := 0
	switch {
	case key.Name == ddl.PrimaryName:
		return -1
	case !key.Unique:
		return 8
	case t.hashing(key) == always:
		rank = 4
	}
	for _, part := range key.Parts {
		if i := t.index(part.Column); i < 0 || t.Columns[i].Null != ddl.NotNull {
			rank |= 2
		}
		if part.Prefix > 0 {
			rank |= 1
		}
	}
	return rank
}

// mapParts renames the columns of every key. Where rename reports false the
// column leaves the key, and a key left with none goes.
func (t *Table) mapParts(rename func(column string) (string, bool)) {
	var keys []ddl.Key
	for _, key := range t.Keys {
		parts := make([]ddl.KeyPart, 0, len(key.Parts))
		for _, part := range key.Parts {
			kept := true
			if part.Column != "" {
				part.Column, kept = rename(part.Column)
			}
			if kept {
				parts = append(parts, part)
			}
		}
		if key.Parts = parts; len(parts) > 0 {
			keys = append(keys, key)
		}
	}
	t.Keys = keys
}

func (a *alteration) keys() error {
	t := a.next
	t.Keys = slices.Clone(t.Keys)
	for _, drop := range a.changes.DropKeys {
		if !t.dropKey(drop.Name) && !drop.IfExists {
			a.missingKey()
		}
	}
	for _, name := range a.changes.DropConstraints {
		if i := t.keyIndex(name); i >= 0 && t.Keys[i].Unique {
			t.dropKey(name)
		}
	}
	if !t.renameKeys(a.changes.RenameKeys) {
		a.missingKey()
	}
	if c := a.changes; len(c.Columns)+len(c.DropColumns)+len(c.RenameColumns) > 0 {
		a.adjustPrefixes()
		t.mapParts(a.successor)
	}
	return a.addKeys()
}

// successor returns the new name of an old column. A column that is dropped and added again keeps its keys.
func (a *alteration) successor(name string) (string, bool) {
	if i := a.old.index(name); i >= 0 && a.successors[i] != nil {
		return a.successors[i].Name, true
	}
	return name, a.adds(name)
}

func (a *alteration) adds(name string) bool {
	return slices.ContainsFunc(a.changes.Columns, func(c ddl.ColumnChange) bool {
		return c.Old == "" && !c.Conditional && sameName(c.Name, name)
	})
}

// adjustPrefixes gives key parts the lengths that they have once their columns are redefined.
func (a *alteration) adjustPrefixes() {
	for k := range a.next.Keys {
		key := &a.next.Keys[k]
		key.Parts = slices.Clone(key.Parts)
		for p := range key.Parts {
			part := &key.Parts[p]
			i := a.old.index(part.Column)
			if i < 0 || a.successors[i] == a.old.Columns[i] {
				continue
			}
			if next := a.successors[i]; next != nil {
				part.Prefix = next.fit(a.old.Columns[i].fit(part.Prefix))
			} else if j := a.next.index(part.Column); j >= 0 {
				// A column that is dropped and added again is indexed for as long as the old one was.
				part.Prefix = a.next.Columns[j].fit(cmp.Or(part.Prefix, a.old.Columns[i].keyLength()))
			}
		}
	}
}

// fit returns a prefix as it applies to the column: 0 if that is all of it.
func (c *Column) fit(prefix int) int {
	switch f := c.Type.Family; {
	case f == ddl.Text, f == ddl.Unknown, f == ddl.Geometry, (f == ddl.Char || f == ddl.Varchar) && prefix < c.Type.Length:
		return prefix
	}
	return 0
}

// keyLength returns the length of a key part on all of the column, or more than that. A TEXT has none.
func (c *Column) keyLength() int {
	switch c.Type.Family {
	case ddl.Text:
		return 0
	case ddl.Char, ddl.Varchar:
		return c.Type.Length
	case ddl.Integer, ddl.Float:
		return c.Type.Size
	}
	return c.maxKeyBytes(0)
}

// KeyPrefix returns how many characters of a column the unique keys compare, or 0 for all.
// Where they differ it is the most, so that values which agree that far collide in each.
func (t *Table) KeyPrefix(column string) (longest int) {
	for _, key := range t.Keys {
		for _, part := range key.Parts {
			if key.Unique && sameName(part.Column, column) {
				if longest = max(longest, part.Prefix); part.Prefix == 0 {
					return 0
				}
			}
		}
	}
	return longest
}

// missingKey handles a key that the server knew by another name: any but the primary key may be it.
func (a *alteration) missingKey() {
	if t := a.next; !t.MoreKeys {
		t.Keys = slices.DeleteFunc(t.Keys, func(k ddl.Key) bool { return k.Name != ddl.PrimaryName })
		t.MoreKeys, a.keysDiffer = true, true
	}
}

// renameKeys renames all at once, and reports whether it found every key.
func (t *Table) renameKeys(renames []ddl.Rename) bool {
	old, found := Table{Keys: slices.Clone(t.Keys)}, true
	for _, rename := range renames {
		if i := old.keyIndex(rename.From); i >= 0 {
			t.Keys[i].Name, t.Keys[i].Implicit = rename.To, false
		} else if !rename.IfExists {
			found = false
		}
	}
	return found
}

func (a *alteration) addKeys() error {
	t := a.next
	keys := t.Keys
	for _, key := range a.changes.Keys {
		for _, part := range key.Parts {
			if part.Column != "" && t.index(part.Column) < 0 && !t.implicitPeriod(part.Column) && !key.IfNotExists {
				return errNoColumn(part.Column)
			}
		}
		if !key.IfNotExists || a.lacks(key, keys) {
			keys = append(keys, key)
		}
	}
	t.Keys = nil
	for i, key := range keys {
		if !key.Implicit || !served(keys, i) {
			a.addKey(key)
		}
	}
	return nil
}

// lacks reports whether IF NOT EXISTS lets a key be added to the others.
func (a *alteration) lacks(key ddl.Key, others []ddl.Key) bool {
	name := cmp.Or(key.Name, key.Parts[0].Column)
	taken := slices.ContainsFunc(others, func(k ddl.Key) bool {
		return sameName(k.Name, name) || k.Name == "" && k.Unique == key.Unique && sameName(k.Parts[0].Column, name)
	})
	return !taken && a.old.keyIndex(name) < 0 && a.next.index(key.Parts[0].Column) >= 0
}

// served reports whether another key makes the implicit key i needless.
func served(keys []ddl.Key, i int) bool {
	for j, other := range keys {
		whole := !other.Search && startsWith(other, keys[i]) && other.Parts[0].Prefix == 0
		if whole && j != i && (!other.Implicit || len(other.Parts) > len(keys[i].Parts) || j > i) {
			return true
		}
	}
	return false
}

func (a *alteration) addKey(key ddl.Key) {
	t := a.next
	if key.Name == "" {
		key.Name = t.freeKeyName(key.Parts[0].Column)
	} else if t.dropKey(key.Name) {
		t.MoreKeys, a.keysDiffer = true, true
	}
	t.Keys = append(t.Keys, key)
}

// freeKeyName names a key after its first column, as servers do.
func (t *Table) freeKeyName(column string) string {
	base := "functional_index"
	if i := t.index(column); i >= 0 {
		base = t.Columns[i].Name
	}
	name := base
	for n := 2; t.keyIndex(name) >= 0 || sameName(name, ddl.PrimaryName); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}
