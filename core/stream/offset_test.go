package stream

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"testing"

	"binlens/core/event"
	"binlens/core/source"
)

// farBytes is the end of a file too large to make.
type farBytes struct {
	start int64
	data  []byte
}

func (f farBytes) ReadAt(b []byte, offset int64) (int, error) {
	n := copy(b, f.data[offset-f.start:])
	if n < len(b) {
		return n, io.EOF
	}
	return n, nil
}

func TestOffsetsGoOnWhereEndPositionsWrap(t *testing.T) {
	const size, count = 31, 10
	const start = 1<<32 - 4*size // one end position is exactly 0
	for _, checksum := range []bool{true, false} {
		file := farBytes{start: start}
		for i := range int64(count) {
			e := make([]byte, size)
			e[event.TypeOffset] = byte(event.XID)
			binary.LittleEndian.PutUint32(e[event.SizeOffset:], size)
			binary.LittleEndian.PutUint32(e[endPosOffset:], uint32(start+(i+1)*size))
			binary.LittleEndian.PutUint32(e[size-event.ChecksumSize:], crc32.ChecksumIEEE(e[:size-event.ChecksumSize]))
			file.data = append(file.data, e...)
		}
		format, r := event.AssumedFormat(false, checksum), Reader{Event: &Event{}}
		r.Seek(&source.Log{Data: file, Size: start + count*size}, Point{Offset: start, Format: &format}, Plan{})
		for i := range int64(count) {
			if !r.Next() || r.Event.Offset != start+i*size || r.Event.Problem != "" {
				t.Fatalf("checksums %v: event %d is at %d with the problem %q, error %v", checksum, i, r.Event.Offset, r.Event.Problem, r.Err())
			}
		}
	}
}
