package ibb

import (
	"encoding/binary"
	"fmt"

	"binlens/core/wire"
)

const eventHeaderSize = 19

// fields reads the compressed integers that records start with.
type fields struct {
	rest  []byte
	short bool
}

func (f *fields) uint() uint64 {
	size := 1
	if len(f.rest) > 0 {
		size = [8]int{1, 2, 3, 4, 5, 6, 7, 9}[f.rest[0]&7]
	}
	if size > len(f.rest) {
		f.rest, f.short = nil, true
		return 0
	}
	value := wire.Uint(f.rest[:min(size, 8)]) >> 3
	if size == 9 {
		value |= uint64(f.rest[8]) << 61
	}
	f.rest = f.rest[size:]
	return value
}

func (f *fields) place() Place { return Place{File: f.uint(), Position: int64(f.uint())} }

// tree is one out-of-band stream of a transaction.
type tree struct {
	count       uint64
	first, last Place
}

// commit is a commit record. Its events are the inline bytes, then each tree.
type commit struct {
	trees  [2]tree // the unused ones have no nodes
	inline []byte
}

func parseCommit(data []byte) (c commit, err error) {
	f := fields{rest: data}
	for i := range c.trees {
		count := f.uint()
		if count == 0 {
			break
		}
		c.trees[i] = tree{count, f.place(), f.place()}
	}
	if f.short {
		return commit{}, errMalformed
	}
	c.inline = f.rest
	return c, nil
}

// wholeEvents returns the longest start of b that is whole events.
func wholeEvents(b []byte) []byte {
	end := 0
	for len(b)-end >= eventHeaderSize {
		size := int64(binary.LittleEndian.Uint32(b[end+9:]))
		if size < eventHeaderSize || size > int64(len(b)-end) {
			break
		}
		end += int(size)
	}
	return b[:end]
}

// node is an out-of-band record: one slice of a transaction's events.
type node struct {
	at, left, right Place
	index           uint64
	data            []byte
}

// nodesBack visits count nodes from the last to the first. The trees are numbered in post-order,
// so the right reference of every node, leaf or not, is the node just before it.
func (w *walker) nodesBack(last Place, count uint64, visit func(node) error) error {
	for at := last; count > 0; count-- {
		data, err := w.recordAt(at, typeNode)
		if err != nil {
			return err
		}
		f := fields{rest: data}
		n := node{at: at, index: f.uint(), left: f.place(), right: f.place()}
		if n.data = f.rest; f.short || !n.right.before(at) {
			return errMalformed
		}
		if err := visit(n); err != nil {
			return err
		}
		at = n.right
	}
	return nil
}

// parseXID reads the transaction id that follows the first byte of both XA records.
func parseXID(data []byte) (string, error) {
	c := wire.NewCursor(data, 1, nil)
	format, gtridSize, bqualSize := c.U32("format"), c.U8("gtrid length"), c.U8("bqual length")
	gtrid, bqual := c.Bytes("gtrid", int(gtridSize)), c.Bytes("bqual", int(bqualSize))
	if c.Err() != nil {
		return "", errMalformed
	}
	return fmt.Sprintf("X'%x',X'%x',%d", gtrid, bqual, format), nil
}
