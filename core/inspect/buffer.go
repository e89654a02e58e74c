package inspect

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/wire"
)

// Fields that get special treatment. The first two are named by core/event.
const (
	fieldStatement  = "Statement"
	fieldChunk      = "Chunk"
	fieldChecksum   = "Checksum"
	fieldCompressed = "Compressed data"
	fieldSurplus    = "Unrelated server memory"
	fieldUnreadable = "Unreadable"
)

// buffer is one form of an event's bytes, with its fields as far as the rows.
type buffer struct {
	model.Buffer
	data   io.ReaderAt
	fields []model.Field
	hidden []byteRange
}

func (in Inspector) buffer(ctx context.Context, seq int64, kind model.BufferKind) (*subject, *buffer, error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return nil, nil, err
	}
	form := in.decoded
	if kind == model.BufferLogged {
		form = in.logged
	}
	b := form(s)
	if b == nil || b.Kind != kind {
		return nil, nil, fmt.Errorf("the event has no bytes of the form %q", kind)
	}
	return s, b, nil
}

// logged returns the event as it was written, or nil for a gap that has no bytes.
func (in Inspector) logged(s *subject) *buffer {
	file := in.file(s)
	b := &buffer{Buffer: model.Buffer{Kind: model.BufferLogged, Seq: s.Seq, Size: s.Length, Position: -1}, data: bytes.NewReader(s.Logged)}
	switch {
	case s.Inner:
		b.Size, b.Note = int64(len(s.Logged)), fmt.Sprintf("At byte %d of the unpacked transaction", s.InnerOffset)
	case file.Log.Paged != nil:
		b.Note = "Put together from pages"
	case file.Log.Encrypted:
		b.Position, b.Note = s.Offset, "Decrypted"
	default:
		b.Position = s.Offset
	}
	if b.Size == 0 {
		return nil
	}
	if s.Gap {
		b.fields = []model.Field{{Name: fieldUnreadable, Value: s.Problem, End: b.Size}}
	} else {
		b.fields = loggedFields(file, s, b.Size)
	}
	if !s.Inner {
		b.data = writtenBytes(file, &s.Event)
	}
	in.conceal(s, b)
	return b
}

// decoded returns the unpacked or joined event, or nil if that is the logged one.
func (in Inspector) decoded(s *subject) *buffer {
	if s.Gap || len(s.Data) == 0 || &s.Data[0] == &s.Logged[0] {
		return nil
	}
	b := &buffer{data: bytes.NewReader(s.Data), fields: describe(s.Format, s.Data), Buffer: model.Buffer{
		Kind: model.BufferUnpacked, Seq: s.Seq, Size: int64(len(s.Data)), Position: -1, Note: "The header is that of the compressed event",
	}}
	if s.Type == event.PartialRows {
		b.Kind, b.Note = model.BufferJoined, "The original event has no checksum, whatever its length field says"
	}
	in.conceal(s, b)
	return b
}

// writtenBytes returns an event that is not an inner one, checksum included.
func writtenBytes(file *index.File, e *decode.Event) io.ReaderAt {
	if cipher := file.Log.Cipher; cipher == nil || e.Offset < cipher.From || e.Gap {
		return io.NewSectionReader(file.Log.Data, e.Offset, e.Length)
	}
	// Only the decrypted event is at hand, and its checksum was found to be this one.
	plain := binary.LittleEndian.AppendUint32(bytes.Clone(e.Logged), crc32.ChecksumIEEE(e.Logged))
	return bytes.NewReader(plain)
}

func hasChecksum(e *decode.Event) bool {
	return !e.Inner && !e.Gap && e.Length > int64(len(e.Logged)) && (e.Format.Checksum || e.Type == event.FormatDescription)
}

// checksum returns the logged checksum of an event, or "" if it has none or it cannot be read.
func checksum(file *index.File, e *decode.Event) string {
	var sum [event.ChecksumSize]byte
	if !hasChecksum(e) {
		return ""
	}
	if n, _ := writtenBytes(file, e).ReadAt(sum[:], e.Length-event.ChecksumSize); n < len(sum) {
		return ""
	}
	return fmt.Sprintf("0x%08x", binary.LittleEndian.Uint32(sum[:]))
}

func loggedFields(file *index.File, s *subject, size int64) []model.Field {
	fields := describe(s.Format, s.Logged)
	end, last := size, &fields[len(fields)-1]
	if hasChecksum(&s.Event) {
		end -= event.ChecksumSize
	}
	switch {
	case s.Type.IsCompressed() && (last.Name == event.FieldRows || last.Name == fieldStatement):
		last.Name = fieldCompressed
	case s.Type == event.TransactionPayload:
		last.End = end // only the start of a large one is in memory
	case last.End < end:
		fields = append(fields, model.Field{Name: fieldSurplus, Start: last.End, End: end})
	}
	if end < size {
		fields = append(fields, model.Field{Name: fieldChecksum, Value: checksum(file, &s.Event), Start: end, End: size})
	}
	return fields
}

// describe returns fields that cover data. What does not parse is in a last one that says why.
func describe(f *event.Format, data []byte) []model.Field {
	traced, err := event.Describe(f, data)
	last := len(traced) - 1
	switch rest := traced[last]; {
	case err != nil:
		traced = append(traced[:last], wire.Field{Name: fieldUnreadable, Value: err.Error(), Start: rest.Start, End: len(data)})
	case rest.Name == event.FieldColumns && event.ParseHeader(data).Type == event.TableMap:
		var columns wire.Trace
		if _, err := rows.ParseTableMap(f, data, &columns); err == nil {
			traced = append(traced[:last], columns.Fields...)
		}
	}
	return convert(traced)
}

func convert(traced []wire.Field) []model.Field {
	var fields []model.Field
	for _, f := range traced {
		fields = append(fields, model.Field{Name: f.Name, Value: f.Value, Start: int64(f.Start), End: int64(f.End), Children: convert(f.Children)})
	}
	return fields
}

// Hex returns count lines of one form of an event's bytes, from a line on.
func (in Inspector) Hex(ctx context.Context, seq int64, kind model.BufferKind, from int64, count int) (model.Page[model.HexLine], error) {
	_, b, err := in.buffer(ctx, seq, kind)
	if err != nil {
		return model.Page[model.HexLine]{}, err
	}
	return b.lines(from, count)
}

func (b *buffer) lines(from int64, count int) (model.Page[model.HexLine], error) {
	page := model.Page[model.HexLine]{Total: (b.Size + model.HexWidth - 1) / model.HexWidth}
	start := min(max(from, 0), page.Total) * model.HexWidth
	data := make([]byte, max(min(int64(min(count, model.MaxPageRows))*model.HexWidth, b.Size-start), 0))
	if n, err := b.data.ReadAt(data, start); n < len(data) {
		return page, errors.Join(errors.New("the bytes cannot be read"), err)
	}
	for at := 0; at < len(data); at += model.HexWidth {
		line := model.HexLine{Bytes: data[at:min(at+model.HexWidth, len(data))]}
		for i := range line.Bytes {
			if b.hides(start + int64(at+i)) {
				line.Bytes[i], line.Hidden = 0, line.Hidden|1<<i
			}
		}
		page.Rows = append(page.Rows, line)
	}
	return page, nil
}
