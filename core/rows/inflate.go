package rows

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"

	"binlens/core/wire"
)

// MaxInflatedRow is how many bytes the COMPRESSED columns of one row may inflate
// to. It is the most that max_allowed_packet can be. A value past it is Undecodable.
const MaxInflatedRow = 1 << 30

// The header byte of a compressed column value.
const (
	methodMask     = 0xf0
	methodZlib     = 0x80
	withoutWrapper = 0x08
	lengthSizeMask = 0x07 // bytes in the big-endian length that follows
)

// inflater reads the values of MariaDB's COMPRESSED columns.
type inflater struct {
	source  bytes.Reader
	limited io.LimitedReader
	bare    io.Reader
	wrapped io.Reader
}

// append inflates a stored value that is not empty.
func (f *inflater) append(dst, stored []byte) ([]byte, bool) {
	header := stored[0]
	start := 1 + int(header&lengthSizeMask)
	if header&methodMask != methodZlib || start > len(stored) {
		return dst, false
	}
	size := int64(wire.BigUint(stored[1:start]))
	if int64(len(dst))+size > MaxInflatedRow {
		return dst, false
	}
	f.source.Reset(stored[start:])
	stream, err := f.open(header&withoutWrapper != 0)
	if err != nil {
		return dst, false
	}
	f.limited = io.LimitedReader{R: stream, N: size + 1}
	out := bytes.NewBuffer(dst)
	n, err := out.ReadFrom(&f.limited)
	return out.Bytes(), err == nil && n == size
}

func (f *inflater) open(bare bool) (stream io.Reader, err error) {
	reused := &f.wrapped
	if bare {
		reused = &f.bare
	}
	if resetter, ok := (*reused).(flate.Resetter); ok {
		return *reused, resetter.Reset(&f.source, nil)
	}
	if bare {
		stream = flate.NewReader(&f.source)
	} else if stream, err = zlib.NewReader(&f.source); err != nil {
		return nil, err
	}
	*reused = stream
	return stream, nil
}
