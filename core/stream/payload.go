package stream

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"binlens/core/event"
)

const (
	// maxZstdWindow is what the highest compression level asks for.
	maxZstdWindow = 128 << 20
	// With room past the end, the decoder can copy whole words.
	decoderSlack = 64
)

// payload streams the events of one MySQL compressed transaction.
type payload struct {
	open   bool
	offset int64 // of the Transaction_payload event
	end    int64
	inner  int64 // unpacked bytes delivered so far
	size   int64 // unpacked bytes declared

	buf      []byte // holds unpacked bytes not yet delivered, from read on
	read     int
	more     io.Reader // nil once everything is in buf
	failure  error     // why more ended early
	zstd     *zstd.Decoder
	file     fileReader
	buffered *bufio.Reader
}

// fileReader tells a failure of the file from one of its content.
type fileReader struct {
	section *io.SectionReader
	err     error
}

func (f *fileReader) Read(b []byte) (int, error) {
	n, err := f.section.Read(b)
	if err != nil && !errors.Is(err, io.EOF) {
		f.err = err
	}
	return n, err
}

// canReach reports whether a point lies ahead in the open payload. Going on
// from here spares unpacking a huge transaction from its start for each block.
func (p *payload) canReach(to Point) bool {
	return p.open && to.Inside && to.Offset == p.offset && to.Inner >= p.inner
}

func (r *Reader) openPayload() {
	if err := r.payload.start(r); err != nil {
		r.Reject(fmt.Sprintf("The compressed transaction cannot be unpacked: %v.", err))
	}
}

func (p *payload) start(r *Reader) error {
	e := r.Event
	var head event.PayloadEvent
	if err := head.Parse(r.format, e.Data, nil); err != nil {
		return err
	}
	packedSize := e.Length - int64(r.trailer) - int64(head.Offset)
	p.offset, p.end, p.inner, p.size = e.Offset, r.offset, 0, int64(head.UncompressedSize)
	p.buf, p.read, p.more, p.failure, p.file.err = p.buf[:0], 0, nil, nil, nil
	switch head.Compression {
	case event.PayloadNone:
		p.size, p.more = packedSize, p.packed(r, head.Offset, packedSize)
	case event.PayloadZstd:
		if err := p.startZstd(r, head.Offset, packedSize); err != nil {
			return err
		}
	default:
		return fmt.Errorf("compression type %d is not known", head.Compression)
	}
	if p.size <= 0 {
		return errors.New("it declares no content")
	}
	p.open = true
	return nil
}

func (p *payload) packed(r *Reader, at int, size int64) io.Reader {
	if p.buffered == nil {
		p.buffered = bufio.NewReaderSize(nil, windowBytes)
	}
	p.file.section = io.NewSectionReader(r.log.Data, p.offset+int64(at), size)
	p.buffered.Reset(&p.file)
	return p.buffered
}

func (p *payload) startZstd(r *Reader, at int, size int64) (err error) {
	if p.zstd == nil {
		p.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false),
			zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return err
		}
	}
	// Most transactions are small, and one call is far cheaper than a stream.
	if packed := r.Event.Data[at:]; int64(len(packed)) == size && p.size <= windowBytes {
		// A stream that was left unfinished holds the one block decoder, which DecodeAll would wait for.
		if err := p.zstd.Reset(nil); err != nil {
			return err
		}
		p.buf = slices.Grow(p.buf, int(max(p.size, 0))+decoderSlack)
		if all, err := p.zstd.DecodeAll(packed, p.buf); err == nil {
			p.buf = all
			return nil
		}
	}
	p.more = p.zstd
	return p.zstd.Reset(p.packed(r, at, size))
}

// peek returns the next n unpacked bytes, or nil if there are fewer. The buffer
// grows only as bytes really arrive.
func (p *payload) peek(n int) []byte {
	for len(p.buf)-p.read < n && p.more != nil {
		if p.read > 0 {
			p.buf, p.read = p.buf[:copy(p.buf, p.buf[p.read:])], 0
		}
		if len(p.buf) == cap(p.buf) {
			p.buf = slices.Grow(p.buf, max(windowBytes, min(len(p.buf), n-len(p.buf))))
		}
		got, err := p.more.Read(p.buf[len(p.buf):cap(p.buf)])
		p.buf = p.buf[:len(p.buf)+got]
		if err != nil {
			p.more, p.failure = nil, err
		}
	}
	if len(p.buf)-p.read < n {
		return nil
	}
	return p.buf[p.read : p.read+n]
}

func (p *payload) advance(n int) {
	p.read += n
	p.inner += int64(n)
}

// next returns the next inner event, which has no checksum.
func (p *payload) next() (event.Header, []byte, error) {
	var h event.Header
	if b := p.peek(event.HeaderSize); b != nil {
		h = event.ParseHeader(b)
		if h.Size < event.HeaderSize || int64(h.Size) > min(p.size-p.inner, MaxEventBytes) {
			return h, nil, fmt.Errorf("an event claims %d bytes", h.Size)
		}
		if b = p.peek(int(h.Size)); b != nil {
			return h, b, nil
		}
	}
	if p.failure != nil && !errors.Is(p.failure, io.EOF) {
		return h, nil, p.failure
	}
	return h, nil, fmt.Errorf("it is shorter than the %d bytes that it claims", p.size)
}

func (r *Reader) nextInner() bool {
	e, p := r.Event, &r.payload
	r.unusual = true
	h, data, err := p.next()
	e.Header, e.Offset, e.Length, e.Logged, e.Data, e.Kind = h, p.offset, 0, data, data, h.Type
	e.Inner, e.InnerOffset, e.PayloadEnd = true, p.inner, p.end
	if err != nil {
		if p.file.err != nil {
			r.err = fmt.Errorf("%s: %w", r.log.Name, p.file.err)
		}
		e.Header, e.Gap, p.open = event.Header{}, true, false
		r.Reject(fmt.Sprintf("The compressed transaction cannot be unpacked beyond byte %d: %v.", p.inner, err))
		return r.err == nil
	}
	if h.Type == event.FormatDescription || h.Type >= event.TransactionPayload {
		r.Reject("An event of this type cannot be inside a compressed transaction.")
	}
	p.advance(len(data))
	if p.open = p.inner < p.size; !p.open && p.hasSurplus() {
		r.Report(fmt.Sprintf("The compressed transaction is longer than the %d bytes that it claims; the rest is not read.", p.size))
	}
	return true
}

// hasSurplus leaves the buffer alone, since the last event is a view of it.
func (p *payload) hasSurplus() bool {
	if p.read < len(p.buf) || p.more == nil {
		return p.read < len(p.buf)
	}
	n, _ := io.CopyN(io.Discard, p.more, 1) // an error here loses nothing that was declared
	return n > 0
}

func (r *Reader) seekInside(to Point) {
	p := &r.payload
	if !p.open {
		// A point inside exists only because the payload was verified.
		trusted := r.trusted
		r.trusted = true
		r.Next()
		r.trusted = trusted
		if p.open && p.more != nil && r.Shelf != nil && to.Inner >= shelfFromBytes {
			r.Shelf.skip(r.log, p, to.Inner)
		}
	}
	r.offset = p.end
	for p.open && p.inner < to.Inner {
		n := int(min(to.Inner-p.inner, minReadBytes))
		if p.peek(n) == nil {
			break
		}
		p.advance(n)
	}
	if r.err == nil && (!p.open || p.inner != to.Inner) {
		p.open = false
		r.err = fmt.Errorf("%s: %w", r.log.Name, ErrChanged)
	}
}
