package replay

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
	"io"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/source"
)

const (
	versionBytes     = 50
	formatFixedBytes = 2 + versionBytes + 4 + 1
	// pagedVersion stands in for the version, which .ibb logs do not record.
	pagedVersion = "12.3.0-MariaDB"
	// firstWithGTIDSets is the version of MySQL from which a log starts with Previous_gtids.
	firstWithGTIDSets = 50700
	// firstWithGTIDLists is the version of MariaDB from which it starts with Gtid_list.
	firstWithGTIDLists = 100000
)

// addToBinlog copies an event decrypted, unpacked and joined. A transaction
// that ends in a rollback stays as logged, since a server then does the same.
func (w *writer) addToBinlog(e *decode.Event) {
	outcome := e.Txn.Outcome
	if outcome == model.RolledBack {
		outcome = model.Committed
	}
	if e.Kind == event.TransactionPayload || e.Kind == event.PartialRows || !w.admits(e, outcome) {
		return
	}
	if w.Format != e.Format && w.Format != nil && *w.Format != *e.Format {
		w.cut()
	}
	w.Format = e.Format
	w.enter(e.Txn)
	w.Rows += int64(e.RowCount)
	if e.IsQuery() && !e.Verb.ControlsTransaction() {
		w.Statements++
	}
	if !w.Survey {
		h := e.Header
		h.Type, h.Flags = e.Kind, h.Flags&^event.FlagRelayLog
		w.Out = appendEvent(w.Out, h, e.Data[event.HeaderSize:], e.Format.Checksum)
	}
}

// appendEvent leaves the end position and the checksum to seal.
func appendEvent(dst []byte, h event.Header, body []byte, checksum bool) []byte {
	le, trailer := binary.LittleEndian, 0
	if checksum {
		trailer = event.ChecksumSize
	}
	dst = le.AppendUint32(append(le.AppendUint32(dst, h.Time), byte(h.Type)), h.ServerID)
	dst = le.AppendUint32(le.AppendUint32(dst, uint32(event.HeaderSize+len(body)+trailer)), 0)
	return append(append(le.AppendUint16(dst, h.Flags), body...), make([]byte, trailer)...)
}

// binlogFile writes events one after another.
type binlogFile struct {
	w      io.Writer
	end    uint32 // wraps, as in a server's own files
	format *event.Format
	latest event.Header
}

// seal gives events that start at a position their end positions and checksums, and returns the last end.
func seal(events []byte, end uint32, checksum bool) uint32 {
	const endPosOffset = event.SizeOffset + 4
	le := binary.LittleEndian
	for rest := events; len(rest) > 0; {
		size := le.Uint32(rest[event.SizeOffset:])
		end += size
		le.PutUint32(rest[endPosOffset:], end)
		if sumAt := size - event.ChecksumSize; checksum {
			le.PutUint32(rest[sumAt:], crc32.ChecksumIEEE(rest[:sumAt]))
		}
		rest = rest[size:]
	}
	return end
}

func (b *binlogFile) write(events []byte, checksum bool) error {
	b.end = seal(events, b.end, checksum)
	_, err := b.w.Write(events)
	return err
}

func (b *binlogFile) writeOwn(t event.Type, body []byte, checksum bool) error {
	return b.write(appendEvent(nil, event.Header{Time: b.latest.Time, Type: t, ServerID: b.latest.ServerID}, body, checksum), checksum)
}

// use describes the format of the events that follow, unless it is in force.
func (b *binlogFile) use(f *event.Format) error {
	first, described := b.format == nil, *f
	described.Created = 0 // which would tell a server to drop its temporary tables
	if !first && described == *b.format {
		return nil
	}
	b.format = &described
	if err := b.writeOwn(event.FormatDescription, formatBody(f), f.SelfChecksummed()); err != nil || !first {
		return err
	}
	// No transactions come before this file.
	switch {
	case f.MariaDB && f.Version >= firstWithGTIDLists:
		return b.writeOwn(event.GTIDList, make([]byte, 6), f.Checksum)
	case !f.MariaDB && f.Version >= firstWithGTIDSets:
		return b.writeOwn(event.PreviousGTIDs, make([]byte, 8), f.Checksum)
	}
	return nil
}

func formatBody(f *event.Format) []byte {
	const binlogVersion = 4
	lengths, version := f.PostHeader, f.ServerVersion
	if lengths[event.FormatDescription] <= formatFixedBytes { // the format was assumed
		types := event.TaggedGTID
		if version = "8.4.0"; f.MariaDB {
			types, version = event.DeleteRowsCompressed, cmp.Or(f.ServerVersion, pagedVersion)
		}
		lengths[event.FormatDescription] = formatFixedBytes + uint8(types)
	}
	body := make([]byte, formatFixedBytes)
	body[0], body[formatFixedBytes-1] = binlogVersion, event.HeaderSize
	copy(body[2:2+versionBytes-1], version)
	body = append(body, lengths[1:1+lengths[event.FormatDescription]-formatFixedBytes]...)
	switch {
	case f.Checksum:
		return append(body, 1)
	case f.SelfChecksummed():
		return append(body, 0)
	}
	return body
}

// writeBinlog ends the file with a Stop event, which shows that it is whole.
func (p *Plan) writeBinlog(ctx context.Context, w io.Writer) error {
	if p.Transactions == 0 {
		return ErrNothing
	}
	if _, err := io.WriteString(w, source.Magic); err != nil {
		return err
	}
	b := &binlogFile{w: w, end: uint32(len(source.Magic))}
	err := p.each(ctx, false, func(next *piece) error {
		if len(next.Out) == 0 {
			return nil
		}
		b.latest = event.ParseHeader(next.Out)
		if err := b.use(next.Format); err != nil {
			return err
		}
		return b.write(next.Out, b.format.Checksum)
	})
	if err != nil {
		// Half a header makes every reader report the file as cut short.
		_, _ = w.Write(make([]byte, event.HeaderSize/2))
		return err
	}
	return b.writeOwn(event.Stop, nil, b.format.Checksum)
}
