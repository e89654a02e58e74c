package jsonb

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"unicode/utf8"

	"binlens/core/jsontext"
	"binlens/core/wire"
)

// Op is what a Diff does.
type Op uint8

// The operations, under their logged numbers.
const (
	Replace Op = iota
	Insert
	Remove
)

// String returns the operation's name, in lower case.
func (op Op) String() string { return [...]string{"replace", "insert", "remove"}[op] }

// Diff is one change in a partial update.
type Diff struct {
	Op    Op
	Path  []byte // such as $.a[2]
	Value Node   // none for Remove
}

// Function returns the name of the SQL function that makes the change.
func (d *Diff) Function() string {
	switch {
	case d.Op == Replace:
		return "JSON_REPLACE"
	case d.Op == Remove:
		return "JSON_REMOVE"
	case bytes.HasSuffix(d.Path, []byte("]")):
		return "JSON_ARRAY_INSERT"
	}
	return "JSON_INSERT"
}

// ParseDiffs reads the changes that a partial update logs for one column.
func ParseDiffs(b []byte) ([]Diff, error) {
	var diffs []Diff
	for c := wire.NewCursor(b, 0, nil); c.Left() > 0; {
		d := Diff{Op: Op(c.U8("JSON operation"))}
		d.Path = c.Bytes("JSON path", int(c.Packed("JSON path length")))
		var err error
		if d.Op != Remove {
			d.Value, err = Parse(c.Bytes("JSON value", int(c.Packed("JSON value length"))))
		}
		if d.Op > Remove || !utf8.Valid(d.Path) {
			err = ErrMalformed
		}
		if err = errors.Join(c.Err(), err); err != nil {
			return nil, err
		}
		diffs = append(diffs, d)
	}
	return diffs, nil
}

// AppendDiffs appends the changes as a JSON array of objects with the members
// "op", "path" and, unless it is a removal, "value".
func AppendDiffs(dst []byte, diffs []Diff) []byte {
	dst = append(dst, '[')
	for i, d := range diffs {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(append(append(dst, `{"op": "`...), d.Op.String()...), `", "path": `...)
		dst = jsontext.AppendString(dst, d.Path)
		if d.Op != Remove {
			dst = d.Value.AppendText(append(dst, `, "value": `...), MySQL8)
		}
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

// leg is one step of a path: to a member of an object, or to a cell of an array.
type leg struct {
	kind    Kind // of the container
	key     []byte
	index   int
	fromEnd bool
}

// cutLeg reads the step at the start of a path that is not empty.
func cutLeg(path []byte) (l leg, rest []byte, ok bool) {
	switch {
	case path[0] == '[':
		return cutCell(path[1:])
	case bytes.HasPrefix(path, []byte(`."`)):
		return cutQuotedKey(path[1:])
	}
	end := len(path)
	if next := bytes.IndexAny(path[1:], ".["); next >= 0 {
		end = 1 + next
	}
	return leg{kind: Object, key: path[1:end]}, path[end:], path[0] == '.'
}

// cutCell reads 2], last] or last-2].
func cutCell(path []byte) (l leg, rest []byte, ok bool) {
	number, rest, ok := bytes.Cut(path, []byte("]"))
	l.kind = Array
	if number, l.fromEnd = bytes.CutPrefix(number, []byte("last")); l.fromEnd && len(number) == 0 {
		return l, rest, ok
	}
	index, err := strconv.ParseUint(string(bytes.TrimPrefix(number, []byte("-"))), 10, 32)
	l.index = int(index)
	return l, rest, ok && err == nil
}

func cutQuotedKey(path []byte) (l leg, rest []byte, ok bool) {
	var key string
	decoder := json.NewDecoder(bytes.NewReader(path))
	if decoder.Decode(&key) != nil {
		return l, nil, false
	}
	return leg{kind: Object, key: []byte(key)}, path[decoder.InputOffset():], true
}
