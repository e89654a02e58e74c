package source

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"hash/crc32"
	"sync"

	"binlens/core/source/keys"
)

const (
	typeStartEncryption = 164
	nonceOffset         = eventHeaderSize + 5 // after the scheme and the key version
	nonceSize           = 12

	// maxKeyTrials is how many events are tried with each key, in case the first ones are damaged.
	maxKeyTrials = 32
)

// EventCipher decrypts a log that MariaDB encrypted event by event. Only the
// length of each event is in clear. It is safe for concurrent use.
type EventCipher struct {
	From int64 // events at or after this offset are encrypted

	block   cipher.Block
	nonce   [nonceSize]byte
	ctr     bool
	scratch sync.Pool // of *cipherScratch, so that an event costs no allocation
}

type cipherScratch struct {
	iv, pad [aes.BlockSize]byte
	cbc     resettableCBC
}

type resettableCBC interface {
	cipher.BlockMode
	SetIV(iv []byte)
}

// Decrypt restores in place the whole event, checksum included, that starts at offset.
func (c *EventCipher) Decrypt(event []byte, offset int64) {
	if len(event) < eventHeaderSize {
		return
	}
	s, ok := c.scratch.Get().(*cipherScratch)
	if !ok {
		s = &cipherScratch{}
		s.cbc = cipher.NewCBCDecrypter(c.block, s.iv[:]).(resettableCBC)
	}
	copy(s.iv[:], c.nonce[:])
	binary.LittleEndian.PutUint32(s.iv[nonceSize:], uint32(offset))

	// The server encrypted the timestamp in the length's place, then swapped the two back.
	sizeField := event[eventSizeOffset : eventSizeOffset+4]
	size := [4]byte(sizeField)
	copy(sizeField, event)
	if c.ctr {
		c.decryptCTR(s, event[4:])
	} else {
		c.decryptCBC(s, event[4:])
	}
	copy(event, sizeField)
	copy(sizeField, size[:])
	c.scratch.Put(s)
}

// decryptCBC has no padding: a last, partial block is masked with the encrypted IV.
func (c *EventCipher) decryptCBC(s *cipherScratch, text []byte) {
	whole := len(text) &^ (aes.BlockSize - 1)
	s.cbc.SetIV(s.iv[:])
	s.cbc.CryptBlocks(text[:whole], text[:whole])
	c.block.Encrypt(s.pad[:], s.iv[:])
	subtle.XORBytes(text[whole:], text[whole:], s.pad[:])
}

// decryptCTR does what cipher.NewCTR does, which cannot be restarted without copying the key schedule.
func (c *EventCipher) decryptCTR(s *cipherScratch, text []byte) {
	for len(text) > 0 {
		c.block.Encrypt(s.pad[:], s.iv[:])
		text = text[subtle.XORBytes(text, text, s.pad[:]):]
		for i := len(s.iv) - 1; i >= 0; i-- {
			if s.iv[i]++; s.iv[i] != 0 {
				break
			}
		}
	}
}

// startEncryption returns the Start_encryption event of a classic log and its end, if it has one.
func startEncryption(head []byte) (event []byte, end int) {
	start := len(Magic) + len(eventAt(head, len(Magic)))
	event = eventAt(head, start)
	if extra := len(event) - nonceOffset - nonceSize; extra != 0 && extra != crc32.Size || event[eventTypeOffset] != typeStartEncryption {
		return nil, 0
	}
	return event, start + len(event)
}

// unlockMariaDB gives the log a cipher if it needs one. The file names neither
// its key nor its mode, so each is tried on the events in head.
func unlockMariaDB(log *Log, head []byte, ring Keys) error {
	const bring = "the key file that the server's file_key_management_filename named when it wrote this log"
	start, from := startEncryption(head)
	if start == nil {
		return nil
	}
	secrets := ring.Find(keys.MariaDBKeyID)
	if len(secrets) == 0 {
		return refusal("This MariaDB log is encrypted. Add " + bring + ".")
	}
	trials := likelyEvents(head, from)
	nothingToDecrypt := len(trials) == 0 && int64(len(head)) == log.Size
	for _, secret := range secrets {
		block, err := aes.NewCipher(secret)
		if err != nil {
			return err
		}
		for _, ctr := range []bool{false, true} {
			c := &EventCipher{From: int64(from), block: block, nonce: [nonceSize]byte(start[nonceOffset:]), ctr: ctr}
			if nothingToDecrypt || c.opensAny(head, trials) {
				log.Encrypted, log.Cipher = true, c
				return nil
			}
		}
	}
	return refusal("This MariaDB log is encrypted, and key 1 of the key file does not decrypt it. Add " + bring +
		". If that is this one, the start of the log is damaged.")
}

// likelyEvents returns offsets that hold a fitting length, which ciphertext seldom does by chance.
func likelyEvents(head []byte, from int) (offsets []int) {
	for at := from; at < len(head) && len(offsets) < maxKeyTrials; at++ {
		if eventAt(head, at) != nil {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// opensAny looks for 32 bits of proof in an event: its checksum, its end position,
// or the zero time of the Rotate that a relay log without checksums starts with.
func (c *EventCipher) opensAny(head []byte, offsets []int) bool {
	le := binary.LittleEndian
	for _, at := range offsets {
		event := bytes.Clone(eventAt(head, at))
		c.Decrypt(event, int64(at))
		body := len(event) - crc32.Size
		if crc32.ChecksumIEEE(event[:body]) == le.Uint32(event[body:]) ||
			int(le.Uint32(event[eventEndOffset:])) == at+len(event) ||
			le.Uint32(event) == 0 && event[eventTypeOffset] == typeRotate {
			return true
		}
	}
	return false
}
