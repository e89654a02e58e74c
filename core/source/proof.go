package source

import (
	"encoding/binary"
	"hash/crc32"

	"binlens/core/source/internal/piece"
)

// maxKeyTrials is how many events of a stretch are tried with each key, in case the first ones are damaged.
const maxKeyTrials = 32

// stretch is some bytes of a log, on which a key can be tried.
type stretch struct {
	data   []byte
	offset int64
}

// anyStretch reports whether a test holds for the head of a file from some offset
// on, or else for a few stretches further on, which damage to the head has spared.
func anyStretch(log *Log, head []byte, from int, holds func(stretch) bool) bool {
	const further = 4
	if holds(stretch{head[from:], int64(from)}) {
		return true
	}
	for n := int64(1); n <= further && log.Size > int64(len(head)); n++ {
		offset := max((log.Size-headSize)/further*n, int64(from))
		// A read that fails here fails again when the log is read, and is reported then.
		if data, err := piece.Read(log.Data, offset, min(headSize, log.Size-offset)); err == nil && holds(stretch{data, offset}) {
			return true
		}
	}
	return false
}

// anyEvent tries the places that hold a fitting length, which ciphertext seldom does by chance.
func (s stretch) anyEvent(holds func(event []byte, offset int64) bool) bool {
	for at, trials := 0, 0; at < len(s.data) && trials < maxKeyTrials; at++ {
		if event := eventAt(s.data, at); event != nil {
			if trials++; holds(event, s.offset+int64(at)) {
				return true
			}
		}
	}
	return false
}

func checksumHolds(event []byte) bool {
	body := len(event) - crc32.Size
	return crc32.ChecksumIEEE(event[:body]) == binary.LittleEndian.Uint32(event[body:])
}

// isProof looks for 32 bits of proof that an event is in clear: its checksum, its end
// position, or the zero time of the Rotate that a relay log without checksums starts with.
func isProof(event []byte, offset int64) bool {
	le := binary.LittleEndian
	return checksumHolds(event) || le.Uint32(event[eventEndOffset:]) == uint32(offset)+uint32(len(event)) ||
		le.Uint32(event) == 0 && event[eventTypeOffset] == typeRotate
}

// mendOneByte tries every change to one byte of b, and keeps the first with which it is sound.
func mendOneByte(b []byte, sound func() bool) bool {
	for i, was := range b {
		for b[i]++; b[i] != was; b[i]++ {
			if sound() {
				return true
			}
		}
	}
	return false
}
