package ibb

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strconv"
	"strings"

	"binlens/core/source/internal/piece"
)

// PageSize is the size of every page, checksum included.
const PageSize = 1 << pageShift

const (
	magic      = "\xfe\xfe\x0d\x01"
	pageShift  = 14
	pageData   = PageSize - crc32.Size
	headerSize = 512

	// Files are read in large blocks: a read in the browser costs the same whatever its size.
	blockPages   = 64
	cachedBlocks = 6
)

// File is one .ibb file.
type File struct {
	Name string
	Size int64
	Data io.ReaderAt
}

// Detect reports whether a file that starts with head is an .ibb log. One whose
// header was destroyed is known by the checksum of a later page.
func Detect(head []byte) bool {
	for at := PageSize; at+PageSize <= len(head); at += PageSize {
		if checksummed(head[at : at+PageSize]) {
			return true
		}
	}
	return bytes.HasPrefix(head, []byte(magic))
}

// checksummed reports whether b ends with the CRC-32C of the rest.
func checksummed(b []byte) bool {
	end := len(b) - crc32.Size
	return crc32.Checksum(b[:end], crc32.MakeTable(crc32.Castagnoli)) == binary.LittleEndian.Uint32(b[end:])
}

// FormatError says why a whole file cannot be read.
type FormatError string

func (e FormatError) Error() string { return string(e) }

// file is a File with its header read.
type file struct {
	File
	number    uint64
	allocated int64 // in pages; 0 if the header is damaged
}

func openFile(f File) (*file, error) {
	if f.Size < headerSize {
		return nil, FormatError("it is cut short inside its header")
	}
	header, err := piece.Read(f.Data, 0, headerSize)
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	opened := &file{File: f, number: le.Uint64(header[16:])}
	if !checksummed(header) {
		digits := strings.TrimPrefix(path.Base(f.Name), "binlog-")
		digits, _, _ = strings.Cut(digits, ".ibb")
		if number, err := strconv.ParseUint(digits, 10, 64); err == nil {
			opened.number = number
		}
		return opened, nil
	}
	if version := le.Uint32(header[8:]); version > 1 {
		return nil, FormatError(fmt.Sprintf("its format version is %d, and only version 1 is known", version))
	}
	if shift := le.Uint32(header[4:]); shift != pageShift {
		return nil, FormatError(fmt.Sprintf("its pages are 2^%d bytes, and only 16 KiB pages are known", shift))
	}
	opened.allocated = int64(le.Uint64(header[24:]))
	return opened, nil
}

func fileName(number uint64) string { return fmt.Sprintf("binlog-%06d.ibb", number) }

// set is the files that were opened together, with the caches that they share.
type set struct {
	files    map[uint64][]*file
	blocks   *piece.Cache[blockKey, *block]
	segments *piece.Cache[*segment, *content]
}

// find returns the file of that number which belongs with home, or nil.
// Of several, as when two folders were picked, it is the one beside home.
func (s *set) find(home *file, number uint64) *file {
	if number == home.number {
		return home
	}
	var found *file
	for _, f := range s.files[number] {
		if found == nil || path.Dir(f.Name) == path.Dir(home.Name) {
			found = f
		}
	}
	return found
}

type blockKey struct {
	file  *file
	index int64
}

// block is a run of pages, each with nil or the reason not to read it.
type block struct {
	data   []byte
	faults [blockPages]error
}

func (s *set) block(key blockKey) (*block, error) {
	return s.blocks.Get(key, func() (*block, error) {
		start := key.index * blockPages * PageSize
		data, err := piece.Read(key.file.Data, start, min(blockPages*PageSize, key.file.Size-start))
		if err != nil {
			return nil, err
		}
		b := &block{data: data}
		for i := 0; i*PageSize < len(data); i++ {
			b.faults[i] = checkPage(data[i*PageSize : min((i+1)*PageSize, len(data))])
		}
		return b, nil
	})
}

func checkPage(page []byte) error {
	switch {
	case piece.Zero(page):
		return errUnwritten
	case len(page) < PageSize:
		return errCutPage
	case !checksummed(page):
		return errChecksum
	}
	return nil
}
