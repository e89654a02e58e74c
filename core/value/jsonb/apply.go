package jsonb

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"
)

// MaxMoves limits how many members the insertions and removals of one partial
// update may shift, since each can shift all of a container.
const MaxMoves = 1 << 28

// Why changes are refused.
var (
	ErrNoSuchPath   = errors.New("a JSON change has a path that is not in the document")
	ErrTooManyMoves = errors.New("JSON changes move more than " + strconv.Itoa(MaxMoves) + " members")
)

// Apply appends the document that results from making the logged changes to doc,
// in order. Its scalars keep their types. On error dst is returned as it was.
func Apply(dst, doc, changes []byte) ([]byte, error) {
	top, err := Parse(doc)
	if err != nil {
		return dst, err
	}
	diffs, err := ParseDiffs(changes)
	if err != nil {
		return dst, err
	}
	root, moves := &draft{node: top}, 0
	for i := range diffs {
		moved, err := root.apply(&diffs[i])
		if err != nil {
			return dst, err
		}
		if moves += moved; moves > MaxMoves {
			return dst, ErrTooManyMoves
		}
	}
	return root.append(append(dst, root.storedType())), nil
}

// draft is a value being changed. Only containers on a changed path are opened;
// the rest are copied as they are.
type draft struct {
	key     []byte
	node    Node
	members []*draft // nil until opened
}

func (d *draft) open() {
	if d.members != nil {
		return
	}
	drafts := make([]draft, d.node.Len())
	d.members = make([]*draft, len(drafts))
	m := d.node.Members()
	for i := 0; m.Next(); i++ {
		d.members[i], drafts[i] = &drafts[i], draft{key: m.Key, node: m.Value}
	}
}

// find returns where the member that l names is, or where it would be inserted.
func (d *draft) find(l leg) (at int, found bool) {
	d.open()
	if l.kind == Object { // keys are sorted by length first
		return slices.BinarySearchFunc(d.members, l.key, func(m *draft, key []byte) int {
			return cmp.Or(cmp.Compare(len(m.key), len(key)), bytes.Compare(m.key, key))
		})
	}
	if at = l.index; l.fromEnd {
		at = len(d.members) - 1 - l.index
	}
	return min(max(at, 0), len(d.members)), at >= 0 && at < len(d.members)
}

// apply makes one change, and says how many members it shifted.
func (d *draft) apply(diff *Diff) (moved int, err error) {
	path, ok := bytes.CutPrefix(diff.Path, []byte("$"))
	for depth := 0; ok && len(path) > 0; depth++ {
		if depth >= MaxDepth {
			return 0, ErrTooDeep
		}
		var l leg
		if l, path, ok = cutLeg(path); !ok || l.kind != d.node.Kind || len(l.key) > math.MaxUint16 {
			return 0, ErrNoSuchPath
		}
		at, found := d.find(l)
		switch last := len(path) == 0; {
		case last && diff.Op == Insert && (l.kind == Array || !found):
			d.members = slices.Insert(d.members, at, &draft{key: l.key, node: diff.Value})
			return len(d.members) - at, nil
		case !found:
			return 0, ErrNoSuchPath
		case last && diff.Op == Remove:
			d.members = slices.Delete(d.members, at, at+1)
			return len(d.members) - at, nil
		}
		d = d.members[at]
	}
	if !ok || diff.Op == Remove {
		return 0, ErrNoSuchPath
	}
	d.node, d.members = diff.Value, nil
	return 0, nil
}

// storedType gives an opened container the large form, which always fits.
func (d *draft) storedType() byte {
	if d.members != nil {
		return d.node.stored | 1
	}
	return d.node.stored
}

func (d *draft) append(dst []byte) []byte {
	if d.members == nil {
		return append(dst, d.node.data...)
	}
	const word = 4
	le, start := binary.LittleEndian, len(dst)
	dst = le.AppendUint32(le.AppendUint32(dst, uint32(len(d.members))), 0)
	keys := d.node.keys(len(d.members))
	dst = append(dst, make([]byte, valueEntry(word, keys, len(d.members))-2*word)...)
	for i, m := range d.members {
		if d.node.Kind == Object {
			entry := dst[start+keyEntry(word, i):]
			le.PutUint32(entry, uint32(len(dst)-start))
			le.PutUint16(entry[word:], uint16(len(m.key)))
			dst = append(dst, m.key...)
		}
		entry := dst[start+valueEntry(word, keys, i):]
		if entry[0] = m.storedType(); inlined(entry[0], word) {
			copy(entry[1:], m.node.data)
			continue
		}
		le.PutUint32(entry[1:], uint32(len(dst)-start))
		dst = m.append(dst)
	}
	le.PutUint32(dst[start+word:], uint32(len(dst)-start))
	return dst
}
