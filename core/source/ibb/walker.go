package ibb

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// MaxRecordSize is the largest record. A server keeps each to about binlog_cache_size.
const MaxRecordSize = 256 << 20

// The type byte of a chunk.
const (
	typeCommit     = 1
	typeState      = 2
	typeNode       = 3
	typeDummy      = 4
	typeXAPrepare  = 5
	typeXAComplete = 6

	typeMask         = 0x3f
	flagLast         = 0x40
	flagContinuation = 0x80
	filler           = 0xff

	chunkHeaderSize = 3
)

// fault is something wrong in the files' content, as opposed to a failure to read them.
type fault string

func (f fault) Error() string { return string(f) }

func isFault(err error) bool {
	var f fault
	return errors.As(err, &f)
}

const (
	errFileEnd     fault = "the file ends"
	errUnwritten   fault = "the written data ends"
	errCutPage     fault = "the file is cut short inside a page"
	errChecksum    fault = "a page fails its checksum"
	errChunkLength fault = "a chunk has an impossible length"
	errInterrupted fault = "another record starts before it ends"
	errCutFile     fault = "the file is cut short"
	errTooLarge    fault = "it is larger than the limit of 256 MiB for a record"
	errMalformed   fault = "its header is malformed"
)

func missingFile(number uint64) fault {
	return fault(fmt.Sprintf("it needs %s, which was not given", fileName(number)))
}

// chunk is the piece of a record that lies in one page.
type chunk struct {
	position int64
	flags    byte
	data     []byte
}

func (c chunk) kind() byte  { return c.flags & typeMask }
func (c chunk) first() bool { return c.flags&flagContinuation == 0 }
func (c chunk) last() bool  { return c.flags&flagLast != 0 }

// aside reports whether the chunk is of a kind that holds no events and may sit inside another record.
func (c chunk) aside() bool { return c.kind() == typeState || c.kind() == typeDummy }

// walker reads chunks and records forwards from a position.
type walker struct {
	set      *set
	home     *file // decides between files of the same number
	file     *file
	position int64

	key    blockKey
	block  *block
	joined []byte

	tracing bool
	trace   []Chunk // of the last record, when tracing
}

func (s *set) walk(home *file, position int64) *walker {
	return &walker{set: s, home: home, file: home, position: position}
}

// next returns the next chunk of the current file. After a fault, the chunk
// holds only its position, and the walker has moved to the next page.
func (w *walker) next() (chunk, error) {
	for {
		c := chunk{position: w.position}
		if w.position >= w.file.Size {
			return c, errFileEnd
		}
		rest, err := w.restOfPage()
		w.position += PageSize - w.position%PageSize
		switch {
		case err != nil:
			return c, err
		case len(rest) <= chunkHeaderSize || rest[0] == filler:
			continue
		case rest[0] == 0:
			return c, errUnwritten
		}
		end := chunkHeaderSize + int(binary.LittleEndian.Uint16(rest[1:]))
		if end == chunkHeaderSize || end > len(rest) {
			return c, errChunkLength
		}
		c.flags, c.data = rest[0], rest[chunkHeaderSize:end]
		w.position = c.position + int64(end)
		return c, nil
	}
}

func (w *walker) restOfPage() ([]byte, error) {
	page := w.position / PageSize
	if key := (blockKey{w.file, page / blockPages}); key != w.key {
		b, err := w.set.block(key)
		if err != nil {
			return nil, err
		}
		w.key, w.block = key, b
	}
	if err := w.block.faults[page%blockPages]; err != nil {
		return nil, err
	}
	return w.block.data[page%blockPages*PageSize:][min(w.position%PageSize, pageData):pageData], nil
}

// join returns the record that starts with the chunk just read, valid until the next call.
// After a fault it returns what it has, and the walker stays at what interrupted the record.
func (w *walker) join(first chunk) ([]byte, error) {
	w.trace = nil
	w.note(first)
	if first.last() {
		return first.data, nil
	}
	w.joined = append(w.joined[:0], first.data...)
	for {
		c, err := w.next()
		switch {
		case errors.Is(err, errFileEnd):
			if err = w.nextFile(); err == nil {
				continue
			}
		case err != nil:
		case c.aside():
			continue
		case c.first() || c.kind() != first.kind():
			err = errInterrupted
		case len(w.joined)+len(c.data) > MaxRecordSize:
			err = errTooLarge
		}
		if err != nil {
			w.position = c.position
			return w.joined, err
		}
		w.note(c)
		if w.joined = append(w.joined, c.data...); c.last() {
			return w.joined, nil
		}
	}
}

// nextFile follows a record into the next file.
func (w *walker) nextFile() error {
	// FLUSH BINARY LOGS shortens a file only between records.
	if w.file.Size/PageSize < w.file.allocated {
		return errCutFile
	}
	next := w.set.find(w.home, w.file.number+1)
	if next == nil || next.number < w.file.number {
		return missingFile(w.file.number + 1)
	}
	w.file, w.position = next, PageSize
	return nil
}

// homePosition is how far the walker has come in the file that it started in.
func (w *walker) homePosition() int64 {
	if w.file != w.home {
		return w.home.Size
	}
	return w.position
}

func (w *walker) note(c chunk) {
	if w.tracing {
		w.trace = append(w.trace, Chunk{Place{w.file.number, c.position}, c.position / PageSize, len(c.data)})
	}
}

// recordAt reads the record of the given kind that a reference points to.
func (w *walker) recordAt(at Place, kind byte) ([]byte, error) {
	if w.file = w.set.find(w.home, at.File); w.file == nil {
		return nil, missingFile(at.File)
	}
	w.position = max(at.Position, PageSize)
	c, err := w.next()
	if err == nil && (c.position != at.Position || !c.first() || c.kind() != kind) {
		err = fault("a reference points to the wrong kind of record")
	}
	var data []byte
	if err == nil {
		data, err = w.join(c)
	}
	if err != nil && isFault(err) {
		err = fmt.Errorf("%w (record at %s:%d)", err, fileName(at.File), at.Position)
	}
	return data, err
}
