// Package wire reads the little-endian fields that binlog events are made of.
// A Cursor remembers its first failure, so a decoder reads like the format and
// checks once. Given a Trace, the same decoder also reports each field's bytes.
package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
)

// Error says which field could not be read, and where in its buffer it starts.
type Error struct {
	Field  string
	Offset int
	Cause  string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s at byte %d %s", e.Field, e.Offset, e.Cause)
}

// Cursor reads fields in order. After a failure every read returns zero.
type Cursor struct {
	buf   []byte
	pos   int
	quick int // a field that ends before this needs no checks and no tracing
	err   error
	trace *Trace
}

// NewCursor reads buf from offset pos. The trace may be nil.
func NewCursor(buf []byte, pos int, trace *Trace) Cursor {
	var c Cursor
	c.Reset(buf, pos, trace)
	return c
}

// Reset is NewCursor in place. It saves a copy, which is slow in WebAssembly.
func (c *Cursor) Reset(buf []byte, pos int, trace *Trace) {
	c.buf, c.pos, c.quick, c.err, c.trace = buf, pos, len(buf)+1, nil, trace
	if trace != nil || pos > len(buf) {
		c.pos = min(pos, len(buf))
		c.quick = 0
	}
}

// Err returns the first failure.
func (c *Cursor) Err() error { return c.err }

// Pos returns the offset of the next unread byte.
func (c *Cursor) Pos() int { return c.pos }

// Left returns the number of unread bytes, which is 0 after a failure.
func (c *Cursor) Left() int { return len(c.buf) - c.pos }

// Fail records a failure unless there already is one, and ends the reading.
func (c *Cursor) Fail(field, cause string) {
	if c.err == nil {
		c.err = &Error{Field: field, Offset: c.pos, Cause: cause}
	}
	c.pos = len(c.buf)
}

// Reject is Fail for the field of n bytes that was just read.
func (c *Cursor) Reject(field string, n int, cause string) {
	if c.err == nil {
		c.pos -= n
		c.Fail(field, cause)
	}
}

// Peek returns the next byte without reading it, or 0 if there is none.
func (c *Cursor) Peek() byte {
	if c.pos < len(c.buf) {
		return c.buf[c.pos]
	}
	return 0
}

func (c *Cursor) take(field string, n int) []byte {
	if n < 0 || n > c.Left() {
		c.Fail(field, "is cut short")
		return nil
	}
	b := c.buf[c.pos : c.pos+n : c.pos+n]
	c.pos += n
	return b
}

// next returns the next n bytes, and leaves failure and tracing to slow. Calls
// are dear in WebAssembly, and the compiler inlines this and its callers only
// because slow is a parameter.
func (c *Cursor) next(field string, n int, slow func(*Cursor, string, int) []byte) []byte {
	if start, end := c.pos, c.pos+n; uint(end) < uint(c.quick) && start <= end {
		c.pos = end
		return c.buf[start:end:end]
	}
	return slow(c, field, n)
}

// Bytes returns a view of the next n bytes. A trace shows them in hex.
func (c *Cursor) Bytes(field string, n int) []byte { return c.next(field, n, (*Cursor).slowBytes) }

func (c *Cursor) slowBytes(field string, n int) []byte {
	b := c.take(field, n)
	if c.Tracing() {
		c.trace.Add(field, hexPreview(b), c.pos-n, c.pos)
	}
	return b
}

// Text is Bytes for a field that a trace should show as text.
func (c *Cursor) Text(field string, n int) []byte { return c.next(field, n, (*Cursor).slowText) }

func (c *Cursor) slowText(field string, n int) []byte {
	b := c.take(field, n)
	if c.Tracing() {
		c.trace.Add(field, textPreview(b), c.pos-n, c.pos)
	}
	return b
}

// Number is Bytes for an unsigned integer of up to 8 bytes, and returns zeros
// after a failure. Decoding them with encoding/binary saves the call that U16,
// U32 and U64 cost.
func (c *Cursor) Number(field string, n int) []byte { return c.next(field, n, (*Cursor).slowNumber) }

func (c *Cursor) slowNumber(field string, n int) []byte {
	b := c.take(field, n)
	if c.err != nil {
		return make([]byte, 8)
	}
	c.traceUint(field, Uint(b), c.pos-n)
	return b
}

// Terminated reads text that ends in a NUL, and returns it without the NUL.
func (c *Cursor) Terminated(field string) []byte {
	text, _, _ := bytes.Cut(c.buf[c.pos:], []byte{0})
	if c.Bytes(field, len(text)+1) == nil {
		return nil
	}
	if c.Tracing() {
		c.Show(textPreview(text))
	}
	return text
}

// Uint reads an unsigned integer of n bytes, 8 at most.
func (c *Cursor) Uint(field string, n int) uint64 { return Uint(c.Number(field, n)) }

// U8 reads one byte.
func (c *Cursor) U8(field string) uint8 { return c.next(field, 1, (*Cursor).slowNumber)[0] }

// U16 reads two bytes.
func (c *Cursor) U16(field string) uint16 { return binary.LittleEndian.Uint16(c.Number(field, 2)) }

// U32 reads four bytes.
func (c *Cursor) U32(field string) uint32 { return binary.LittleEndian.Uint32(c.Number(field, 4)) }

// U64 reads eight bytes.
func (c *Cursor) U64(field string) uint64 { return binary.LittleEndian.Uint64(c.Number(field, 8)) }

// Packed reads the length-encoded integer of the client protocol.
func (c *Cursor) Packed(field string) uint64 { return c.packed(field, (*Cursor).slowPacked) }

// packed reads the one-byte form. As in next, slow is a parameter for inlining.
func (c *Cursor) packed(field string, slow func(*Cursor, string) uint64) uint64 {
	if c.pos+1 < c.quick && c.buf[c.pos] < 251 {
		c.pos++
		return uint64(c.buf[c.pos-1])
	}
	return slow(c, field)
}

func (c *Cursor) slowPacked(field string) uint64 {
	start := c.pos
	v := uint64(c.Peek())
	c.take(field, 1)
	switch v {
	case 251, 255:
		c.pos = start
		c.Fail(field, "is not a packed integer")
		return 0
	case 252:
		v = Uint(c.take(field, 2))
	case 253:
		v = Uint(c.take(field, 3))
	case 254:
		v = Uint(c.take(field, 8))
	}
	c.traceUint(field, v, start)
	return v
}

func (c *Cursor) traceUint(field string, v uint64, start int) {
	if c.Tracing() {
		c.trace.Add(field, strconv.FormatUint(v, 10), start, c.pos)
	}
}

// Tracing reports whether fields are being recorded. Guard any formatting
// that is done only for Show with it.
func (c *Cursor) Tracing() bool { return c.trace != nil && c.err == nil }

// Show replaces the traced value of the field or group that was just read.
func (c *Cursor) Show(value string) {
	if c.Tracing() {
		c.trace.show(value)
	}
}

// Begin opens a group of fields in the trace, and End closes it.
func (c *Cursor) Begin(group string) {
	if c.trace != nil {
		c.trace.Begin(group, c.pos)
	}
}

// End closes the group opened by the matching Begin. After a failure the group
// ends with the last field that was read, or is dropped if it has none.
func (c *Cursor) End() {
	if c.trace != nil {
		c.endGroup()
	}
}

func (c *Cursor) endGroup() {
	if c.err == nil {
		c.trace.End(c.pos)
	} else {
		c.trace.abandon()
	}
}

// EndSummary is End for a group that should show its fields' values as its
// own, apart from those of the named fields.
func (c *Cursor) EndSummary(omit ...string) {
	c.End()
	if c.Tracing() {
		c.trace.summarize(omit)
	}
}

// Uint decodes up to 8 little-endian bytes.
func Uint(b []byte) uint64 {
	if len(b) >= 8 {
		return binary.LittleEndian.Uint64(b)
	}
	var v uint64
	for i, x := range b {
		v |= uint64(x) << (8 * i)
	}
	return v
}

// BigUint decodes up to 8 big-endian bytes.
func BigUint(b []byte) uint64 {
	var v uint64
	for _, x := range b {
		v = v<<8 | uint64(x)
	}
	return v
}
