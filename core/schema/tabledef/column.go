package tabledef

import (
	"slices"

	"binlens/core/charset"
	"binlens/core/ddl"
)

// CharsetNamed resolves a CHARACTER SET clause, given what applies without one and to DEFAULT.
func CharsetNamed(name string, absent, outer *charset.Charset) *charset.Charset {
	switch name {
	case "":
		return absent
	case ddl.DefaultCharset:
		return outer
	}
	return charset.ByName(name)
}

// CollationNamed resolves a COLLATE clause and the CHARACTER SET beside it, given what applies without either and to DEFAULT.
func CollationNamed(collation, charsetName, absent, outer string) string {
	switch {
	case collation != "" && collation != ddl.DefaultCharset:
		return collation
	case charsetName == ddl.DefaultCharset:
		return outer
	case charsetName == "" && collation == "":
		return absent
	}
	return ""
}

// define applies the defaults of table t to a column that a statement declares.
func (t *Table) define(declared ddl.Column, c *ddl.Changes, env Env) *Column {
	col := &Column{Column: declared}
	if col.Type.Family.HasCharset() {
		col.Encoding = CharsetNamed(col.Charset, t.Charset, t.Charset)
		col.Collation = CollationNamed(col.Collation, col.Charset, t.Collation, t.Collation)
		if c.ConvertTo != "" && col.converts(env) {
			col.Encoding, col.Collation = CharsetNamed(c.ConvertTo, nil, env.Charset), t.Collation
			if col.Type.Family == ddl.Text && !env.MariaDB {
				col.Type.Size, col.Type.Length = 0, 0 // MySQL may size it after the column that it replaces
			}
		}
	}
	// Whether a bare TIMESTAMP allows NULL depends on a setting; the table map will tell.
	if col.Null == ddl.NullUnstated && col.Type.Family != ddl.Timestamp && col.Type.Family != ddl.Unknown {
		col.Null = ddl.Null
	}
	if col.Type.Family == ddl.Text && col.Type.Size == 0 && col.Type.Length > 0 && col.Encoding != nil {
		col.Type.Size = textSize(int64(col.Type.Length) * int64(col.Encoding.MaxBytes))
	}
	col.Type.Labels = env.storedLabels(col.Type.Labels, col.Encoding)
	return col
}

// textSize returns the bytes that a TEXT needs to store a length of up to n.
func textSize(n int64) int {
	size := 1
	for size < 4 && n >= 1<<(8*size) {
		size++
	}
	return size
}

// converts reports whether CONVERT TO CHARACTER SET applies to the column.
func (c *Column) converts(env Env) bool {
	return c.Type.Family.HasCharset() && c.Encoding != charset.Binary && (env.MariaDB || !c.Type.JSON)
}

// convert changes the character set. A TEXT grows to hold as many characters as before.
func (c *Column) convert(to *charset.Charset, collation string) {
	switch {
	case c.Type.Family != ddl.Text:
	case c.Encoding == nil || to == nil:
		c.Type.Size = 0
	case c.Type.Size > 0 && c.Type.Size < 4:
		characters := (int64(1)<<(8*c.Type.Size) - 1) / int64(c.Encoding.MaxBytes)
		c.Type.Size = textSize(characters * int64(to.MaxBytes))
	}
	if c.Encoding != to {
		c.Type.Labels = reinterpreted(c.Type.Labels, c.Encoding, to)
	}
	c.Encoding, c.Collation = to, collation
}

// promoteTimestamp gives the first TIMESTAMP its automatic ON UPDATE, if it was just defined and asks for nothing else.
func (t *Table) promoteTimestamp(defined []ddl.ColumnChange) {
	i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Type.Family == ddl.Timestamp })
	if i < 0 || !slices.ContainsFunc(defined, func(c ddl.ColumnChange) bool { return c.Name == t.Columns[i].Name }) {
		return
	}
	if c := t.Columns[i]; c.Null != ddl.Null && !c.HasDefault && !c.OnUpdate && !c.Generated && !c.RowStart && !c.RowEnd {
		t.edit(i).OnUpdate = true
	}
}
