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

// startEncryption returns a copy of the Start_encryption event of a classic log
// and its end, if it has one. It allows for damage to that event and the one before.
func startEncryption(head []byte) (event []byte, end int) {
	const plainSize = nonceOffset + nonceSize
	start := len(Magic) + len(eventAt(head, len(Magic)))
	if event = eventAt(head, start); len(event) == plainSize && event[eventTypeOffset] == typeStartEncryption {
		return bytes.Clone(event), start + plainSize
	}
	// Every Format_description that MariaDB writes ends in this range.
	for at := 240; at < 280 && at+plainSize <= len(head); at++ {
		size, signs := int(binary.LittleEndian.Uint32(head[at+eventSizeOffset:])), 0
		fits := size == plainSize || size == plainSize+crc32.Size
		for _, sign := range []bool{fits, head[at+eventTypeOffset] == typeStartEncryption, string(head[at+eventHeaderSize:][:5]) == "\x01\x01\x00\x00\x00"} {
			if sign {
				signs++
			}
		}
		if !fits {
			size = plainSize + crc32.Size
		}
		if signs < 2 || at+size > len(head) {
			continue
		}
		// With a wrong nonce, no event would decrypt whole.
		if event = bytes.Clone(head[at : at+size]); size > plainSize && !checksumHolds(event) {
			mendOneByte(event[nonceOffset:plainSize], func() bool { return checksumHolds(event) })
		}
		return event, at + size
	}
	return nil, 0
}

// unlockMariaDB gives the log a cipher if it needs one. The file names neither
// its key nor its mode, so each is tried on some events.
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
	nothingToDecrypt := int64(len(head)) == log.Size && !stretch{data: head[from:]}.anyEvent(func([]byte, int64) bool { return true })
	for _, secret := range secrets {
		block, err := aes.NewCipher(secret)
		if err != nil {
			return err
		}
		for _, ctr := range []bool{false, true} {
			c := &EventCipher{From: int64(from), block: block, nonce: [nonceSize]byte(start[nonceOffset:]), ctr: ctr}
			if nothingToDecrypt || anyStretch(log, head, from, c.opens) {
				log.Encrypted, log.Cipher = true, c
				return nil
			}
		}
	}
	return refusal("This MariaDB log is encrypted, and key 1 of the key file does not decrypt it. Add " + bring +
		". If that is this one, the nonce at the start of the log is destroyed.")
}

// opens reports whether the cipher decrypts an event of a stretch.
func (c *EventCipher) opens(s stretch) bool {
	return s.anyEvent(func(event []byte, offset int64) bool {
		event = bytes.Clone(event)
		c.Decrypt(event, offset)
		return isProof(event, offset)
	})
}
