package loaddata

import (
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"binlens/core/charset"
)

// Insert returns one statement that stores what loading the data did, or nil if
// that was nothing. It is one so that a logged INSERT_ID numbers all rows. Set
// is the file's character set; if nil, text other than ASCII is an error.
func (s *Statement) Insert(data []byte, set *charset.Charset) ([]byte, error) {
	switch ascii := charset.IsASCII(data); {
	case set == nil && !ascii:
		return nil, errors.New("the character set of its file is that of the database, which is unknown")
	case set != nil && (!set.ASCII || !ascii && set.MaxBytes > 1 && !set.IsUTF8()):
		return nil, errors.New("its file is in " + set.Name + ", where a separator can be part of a character")
	}
	f := file{s.format, data}
	for n := 0; n < s.ignoreLines && len(f.rest) > 0; n++ {
		f.skipLine()
	}
	var sql []byte
	for fields := f.readLine(len(s.targets)); fields != nil; fields = f.readLine(len(s.targets)) {
		if len(fields) < len(s.targets) {
			return nil, errors.New("a line of its file has too few fields")
		}
		if sql == nil {
			sql = append(sql, s.verb+" INTO "+s.table+s.columnList()+" VALUES\n("...)
		} else {
			sql = append(sql, ",\n("...)
		}
		sql = append(s.appendRow(sql, fields, set), ')')
	}
	return sql, nil
}

// stores reports whether a field goes straight to a column.
func (s *Statement) stores(field int) bool {
	return len(s.targets) == 0 || s.targets[field].column != ""
}

func (s *Statement) columnList() string {
	if len(s.targets) == 0 {
		return ""
	}
	var names []string
	for i, t := range s.targets {
		if s.stores(i) {
			names = append(names, t.column)
		}
	}
	for _, a := range s.assignments {
		names = append(names, a.column)
	}
	return " (" + strings.Join(names, ", ") + ")"
}

func (s *Statement) appendRow(dst []byte, fields []field, set *charset.Charset) []byte {
	start := len(dst)
	separate := func() {
		if len(dst) > start {
			dst = append(dst, ", "...)
		}
	}
	for i, f := range fields {
		if s.stores(i) {
			separate()
			dst = f.appendSQL(dst, set)
		}
	}
	for _, a := range s.assignments {
		separate()
		for _, p := range a.parts {
			if dst = append(dst, p.text...); p.field >= 0 {
				dst = append(fields[p.field].appendSQL(append(dst, '('), set), ')')
			}
		}
	}
	return dst
}

// appendSQL writes ASCII, which reads the same in every sql_mode and character set.
func (f field) appendSQL(dst []byte, set *charset.Charset) []byte {
	switch {
	case f.null:
		return append(dst, "NULL"...)
	case !slices.ContainsFunc(f.text, func(c byte) bool { return c < ' ' || c > '~' || c == '\\' || c == '\'' }):
		return append(append(append(dst, '\''), f.text...), '\'')
	case set == nil:
		set = charset.Latin1 // any would do for ASCII
	case set.IsUTF8() && !utf8.Valid(f.text):
		set = charset.Binary
	}
	return append(hex.AppendEncode(append(dst, "_"+set.Name+" X'"...), f.text), '\'')
}
