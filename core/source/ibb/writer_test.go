package ibb

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"math/rand/v2"
)

// writer makes sets larger than the server-written fixtures, and remembers what it put in.
type writer struct {
	pages        int // in each file
	files        [][]byte
	position     int
	rng          *rand.Rand
	transactions []transaction
}

type transaction struct {
	at     Place
	events []byte
}

func newWriter(seed uint64, pages int) *writer {
	return &writer{pages: pages, position: pages * PageSize, rng: rand.New(rand.NewPCG(seed, 1))}
}

func seal(b []byte) {
	end := len(b) - crc32.Size
	binary.LittleEndian.PutUint32(b[end:], crc32.Checksum(b[:end], crc32.MakeTable(crc32.Castagnoli)))
}

func (w *writer) startFile() {
	f := make([]byte, w.pages*PageSize)
	copy(f, magic)
	f[4], f[8] = pageShift, 1
	binary.LittleEndian.PutUint64(f[16:], uint64(len(w.files)))
	binary.LittleEndian.PutUint64(f[24:], uint64(w.pages))
	seal(f[:headerSize])
	w.files, w.position = append(w.files, f), PageSize
	w.record(typeState, []byte{0, 0})
}

func (w *writer) record(kind byte, data []byte) (at Place) {
	for flags := kind; len(data) > 0; flags |= flagContinuation {
		if w.position == w.pages*PageSize {
			w.startFile()
		}
		if flags&flagContinuation == 0 {
			at = Place{uint64(len(w.files) - 1), int64(w.position)}
		}
		room := w.files[len(w.files)-1][w.position:][:pageData-w.position%PageSize]
		n := copy(room[chunkHeaderSize:], data)
		if data = data[n:]; len(data) == 0 {
			flags |= flagLast
		}
		room[0] = flags
		binary.LittleEndian.PutUint16(room[1:], uint16(n))
		w.position += chunkHeaderSize + n
		if spare := room[chunkHeaderSize+n:]; len(spare) <= chunkHeaderSize {
			w.position += copy(spare, []byte{filler, filler, filler}) + crc32.Size
		}
	}
	return at
}

func appendInts(dst []byte, values ...uint64) []byte {
	for _, v := range values {
		size := (bits.Len64(v) + 3 + 7) / 8
		dst = append(dst, binary.LittleEndian.AppendUint64(nil, v<<3|uint64(size-1))[:size]...)
	}
	return dst
}

func (w *writer) events(count, size int) (data []byte) {
	for range count {
		event := make([]byte, eventHeaderSize+w.rng.IntN(size))
		for i := range event {
			event[i] = byte(w.rng.Uint32())
		}
		binary.LittleEndian.PutUint32(event[9:], uint32(len(event)))
		data = append(data, event...)
	}
	return data
}

// commit writes a transaction with a tree for each of the given numbers of events.
func (w *writer) commit(inlineEvents int, treeEvents ...int) {
	var header, outOfBand []byte
	for _, count := range treeEvents {
		data := w.events(count, 2000)
		outOfBand = append(outOfBand, data...)
		var t tree
		for ; len(data) > 0; t.count++ {
			n := min(len(data), 1+w.rng.IntN(8000))
			t.last = w.record(typeNode, append(appendInts(nil, t.count, 0, 0, t.last.File, uint64(t.last.Position)), data[:n]...))
			if data = data[n:]; t.count == 0 {
				t.first = t.last
			}
			if w.rng.IntN(10) == 0 {
				w.record(typeNode, append(appendInts(nil, t.count, 0, 0, 0, 0), "rolled back"...))
			}
		}
		header = appendInts(header, t.count, t.first.File, uint64(t.first.Position), t.last.File, uint64(t.last.Position))
	}
	if len(treeEvents) < 2 {
		header = append(header, 0)
	}
	inline := w.events(inlineEvents, 600)
	w.transactions = append(w.transactions, transaction{w.record(typeCommit, append(header, inline...)), append(inline, outOfBand...)})
}

func (w *writer) mixedWorkload(transactions, largest int) *writer {
	for range transactions {
		switch w.rng.IntN(20) {
		case 0:
			w.commit(1, 1+w.rng.IntN(largest))
		case 1:
			w.commit(1, 1+w.rng.IntN(9), 1+w.rng.IntN(9))
		default:
			w.commit(1 + w.rng.IntN(6))
		}
	}
	for _, f := range w.files {
		sealPages(f)
	}
	return w
}

func sealPages(file []byte) {
	for at := 0; at+PageSize <= len(file); at += PageSize {
		if file[at] != 0 {
			seal(file[at : at+PageSize])
		}
	}
}

func asFiles(contents [][]byte) (files []File) {
	for i, data := range contents {
		files = append(files, inMemory(fileName(uint64(i)), data))
	}
	return files
}
