package stream

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"

	"binlens/core/event"
)

// inflater unpacks MariaDB's compressed events, whose rows or statement are
// one byte 0x80+k, k bytes of big-endian length and a zlib stream.
type inflater struct {
	packed bytes.Reader
	zlib   io.ReadCloser
	limit  io.LimitedReader
	out    bytes.Buffer
}

func (r *Reader) inflate() {
	e := r.Event
	data, err := r.inflater.event(r.format, e.Data)
	if err != nil {
		r.Reject(fmt.Sprintf("The compressed event cannot be unpacked: %v.", err))
		return
	}
	e.Data, e.Kind = data, e.Type.Uncompressed()
}

func packedOffset(f *event.Format, data []byte) (int, error) {
	if event.Type(data[event.TypeOffset]) == event.QueryCompressed {
		var query event.QueryEvent
		err := query.Parse(f, data, nil)
		return query.SQLOffset, err
	}
	var rows event.RowsEvent
	err := rows.Parse(f, data, nil)
	return rows.RowsOffset, err
}

// event returns data with its packed part unpacked and its type byte unchanged.
func (z *inflater) event(f *event.Format, data []byte) ([]byte, error) {
	at, err := packedOffset(f, data)
	if err != nil {
		return nil, err
	}
	packed := data[at:]
	if len(packed) < 5 || packed[0] < 0x81 || packed[0] > 0x84 {
		return nil, errors.New("its compression header is not valid")
	}
	var size int64
	lengthEnd := 1 + int(packed[0]&7)
	for _, b := range packed[1:lengthEnd] {
		size = size<<8 | int64(b)
	}
	if size > MaxEventBytes {
		return nil, fmt.Errorf("it claims %d bytes, above the limit of %d", size, MaxEventBytes)
	}
	if err := z.start(packed[lengthEnd:]); err != nil {
		return nil, err
	}
	z.out.Reset()
	z.out.Write(data[:at])
	z.limit = io.LimitedReader{R: z.zlib, N: size + 1}
	n, err := z.out.ReadFrom(&z.limit)
	if err == nil && n != size {
		err = fmt.Errorf("it does not unpack to the %d bytes that it claims", size)
	}
	return z.out.Bytes(), err
}

func (z *inflater) start(packed []byte) error {
	z.packed.Reset(packed)
	if reusable, ok := z.zlib.(zlib.Resetter); ok {
		return reusable.Reset(&z.packed, nil)
	}
	reader, err := zlib.NewReader(&z.packed)
	if err == nil {
		z.zlib = reader
	}
	return err
}
