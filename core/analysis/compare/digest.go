package compare

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/index"
)

// txn is what is kept of a complete transaction while its partner is sought.
type txn struct {
	seq, last    int64
	gtid         gtid.GTID
	digest       uint64
	changes      int64
	origin, time uint32
	ending       decode.Ending
	damaged      bool
}

// digester reads one server's complete transactions in order. Equal digests
// mean equal content. Unequal ones may too, which only a stepper can tell.
type digester struct {
	reader  *index.Reader
	end     int64
	hash    maphash.Hash
	heading []byte // the table, operation and columns of the rows being hashed
	scratch []byte
	ahead   []txn // read and not yet taken
	first   int   // the first of them
}

// moveTo limits the digester to a range of events.
func (d *digester) moveTo(from, to int64) {
	d.reader.MoveTo(from)
	d.end, d.ahead, d.first = to, d.ahead[:0], 0
}

// peek returns the transaction so many after the next, or nil. It is valid until the next peek.
func (d *digester) peek(n int) *txn {
	for d.first+n >= len(d.ahead) {
		if d.first > len(d.ahead)/2 {
			d.ahead, d.first = d.ahead[:copy(d.ahead, d.ahead[d.first:])], 0
		}
		if !d.read() {
			return nil
		}
	}
	return &d.ahead[d.first+n]
}

// take moves past the transaction that peek(0) returned.
func (d *digester) take() *txn {
	d.first++
	return &d.ahead[d.first-1]
}

func (d *digester) read() bool {
	for e := d.reader.Next(d.end); e != nil; e = d.reader.Next(d.end) {
		if e.Begins {
			d.hash.Reset()
			d.heading = d.heading[:0]
		}
		if d.add(e); e.Ending != decode.NoEnding {
			t := e.Txn
			d.ahead = append(d.ahead, txn{
				seq: t.Seq, last: e.Seq, gtid: t.GTID, digest: d.hash.Sum64() + uint64(e.Ending), changes: t.Rows() + t.Writes,
				origin: t.ServerID, time: t.Start, ending: e.Ending, damaged: t.Damaged,
			})
			return true
		}
	}
	return false
}

func (d *digester) add(e *decode.Event) {
	kind := kindOf(e)
	if kind == noStep {
		return
	}
	h, body, rest := append(d.scratch[:0], byte(kind)), e.Data[event.HeaderSize:], []byte(nil)
	switch kind {
	case rowStep:
		h = append(h, byte(e.Op))
		h = appendField(appendField(h, e.Table.DB), e.Table.Name)
		h, body = append(append(h, e.Rows.Before...), e.Rows.After...), e.Rows.Rows
	case statementStep:
		h = append(append(h, byte(len(e.Query.DB))), e.Query.DB...)
		body, rest = statementText(&e.Query, e.Kind)
	}
	// Rows that go on in another event hash as if they were in one.
	if kind != rowStep || !bytes.Equal(h, d.heading) {
		d.write(h)
	}
	d.write(body)
	d.write(rest)
	d.heading, d.scratch = h, d.heading
}

func appendField(dst []byte, text string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func (d *digester) write(b []byte) { _, _ = d.hash.Write(b) } // it never fails
