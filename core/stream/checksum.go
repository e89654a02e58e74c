package stream

import (
	"encoding/binary"
	"hash/crc32"
	"unsafe"

	"binlens/core/event"
)

// matchOne verifies one event, given with its checksum.
func (s *runSums) matchOne(raw []byte) bool {
	end := len(raw) - event.ChecksumSize
	return end >= event.HeaderSize && s.update(0, raw[:end]) == binary.LittleEndian.Uint32(raw[end:])
}

// streamedChecksumMatches verifies an event without holding it in memory.
func (r *Reader) streamedChecksumMatches(offset, size int64) bool {
	var sum uint32
	end := offset + size - event.ChecksumSize
	for offset < end {
		n := int(min(end-offset, windowBytes))
		b := r.view(offset, n)
		if b == nil {
			return false
		}
		sum = r.sums.update(sum, b[:n])
		offset += int64(n)
	}
	b := r.view(end, event.ChecksumSize)
	return b != nil && binary.LittleEndian.Uint32(b) == sum
}

// runSums verifies many adjacent events at once. WebAssembly has no CRC
// instruction, and table lookups would take most of the time of a scan.
//
// An event with its checksum, its first and last four bytes inverted, is a
// multiple of the CRC polynomial exactly when the checksum is right. A run of
// such events is then a multiple too, and damage anywhere in it is missed no
// more often than by checking each. The run is reduced with XORs of whole words
// by x^300 + x^155 + x^117 + x^89 + 1, a sparse multiple of that polynomial
// (Russell, "Chorba: a novel CRC32 implementation", 2024).
type runSums struct {
	words []uint64
}

const (
	foldDegree = 300
	foldStep   = 8 // words in one turn of the loop
)

func wordBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// match reports whether every event of a run has the right checksum.
// The lengths in the run must add up to it.
func (s *runSums) match(run []byte) bool {
	text := s.load(run, (max(len(run)/8+1-foldDegree, 0)+foldStep-1)/foldStep)
	invertEnds(text[:len(run)])
	return s.reduce() == ^uint32(0)
}

// update is crc32.Update, by folding where the data is long enough to gain.
func (s *runSums) update(sum uint32, data []byte) uint32 {
	for len(data) >= 2*8*foldDegree {
		text := s.load(data, (min(len(data), runBytes)/8-foldDegree)/foldStep)
		binary.LittleEndian.PutUint32(text, binary.LittleEndian.Uint32(text)^^sum)
		sum, data = s.reduce(), data[len(text):]
	}
	return crc32.Update(sum, crc32.IEEETable, data)
}

// load returns a copy of data, cut or padded with zeros to take so many steps of folding.
func (s *runSums) load(data []byte, steps int) (text []byte) {
	size := foldDegree + steps*foldStep + foldDegree
	if size > cap(s.words) {
		s.words = make([]uint64, size, max(size, runBytes/8+4*foldDegree))
	}
	s.words = s.words[:size]
	text = wordBytes(s.words[foldDegree:])
	clear(text[copy(text, data):])
	return text
}

// reduce returns the CRC of the loaded text, with no inversion at its start.
func (s *runSums) reduce() uint32 {
	words, size := s.words, len(s.words)
	fold(words[:size-foldDegree])
	var rest [foldDegree]uint64
	tail := words[size-foldDegree:]
	copy(rest[:], tail)
	clear(tail)
	last := words[size-2*foldDegree:]
	for i := range rest {
		rest[i] ^= last[i] ^ last[i+89] ^ last[i+117] ^ last[i+155]
	}
	copy(tail, rest[:])
	return crc32.Update(^uint32(0), crc32.IEEETable, wordBytes(tail))
}

func invertEnds(run []byte) {
	for len(run) >= event.HeaderSize {
		size := binary.LittleEndian.Uint32(run[event.SizeOffset:])
		binary.LittleEndian.PutUint32(run, ^binary.LittleEndian.Uint32(run))
		run = run[size-event.ChecksumSize:]
		binary.LittleEndian.PutUint32(run, ^binary.LittleEndian.Uint32(run))
		run = run[event.ChecksumSize:]
	}
}

// fold divides by the sparse polynomial. The first foldDegree words are zero.
func fold(words []uint64) {
	for ; len(words) >= foldDegree+foldStep; words = words[foldStep:] {
		w := (*[foldDegree + foldStep]uint64)(words)
		w[300] ^= w[0] ^ w[89] ^ w[117] ^ w[155]
		w[301] ^= w[1] ^ w[90] ^ w[118] ^ w[156]
		w[302] ^= w[2] ^ w[91] ^ w[119] ^ w[157]
		w[303] ^= w[3] ^ w[92] ^ w[120] ^ w[158]
		w[304] ^= w[4] ^ w[93] ^ w[121] ^ w[159]
		w[305] ^= w[5] ^ w[94] ^ w[122] ^ w[160]
		w[306] ^= w[6] ^ w[95] ^ w[123] ^ w[161]
		w[307] ^= w[7] ^ w[96] ^ w[124] ^ w[162]
	}
}
