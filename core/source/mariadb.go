package source

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
)

// EventCipher decrypts a log that MariaDB encrypted event by event. Only the
// length of each event is in clear. It is safe for concurrent use.
type EventCipher struct {
	From int64 // events at or after this offset are encrypted

	block cipher.Block
	nonce [12]byte
	ctr   bool
}

// Decrypt restores in place the whole event, checksum included, that starts at offset.
func (c *EventCipher) Decrypt(event []byte, offset int64) {
	if len(event) < 19 {
		return
	}
	var iv [aes.BlockSize]byte
	copy(iv[:], c.nonce[:])
	binary.LittleEndian.PutUint32(iv[12:], uint32(offset))
	size := [4]byte(event[9:])
	copy(event[9:13], event[:4])
	text := event[4:]
	if c.ctr {
		cipher.NewCTR(c.block, iv[:]).XORKeyStream(text, text)
	} else {
		whole := len(text) &^ (aes.BlockSize - 1)
		cipher.NewCBCDecrypter(c.block, iv[:]).CryptBlocks(text[:whole], text[:whole])
		c.block.Encrypt(iv[:], iv[:])
		subtle.XORBytes(text[whole:], text[whole:], iv[:])
	}
	copy(event[:4], event[9:13])
	copy(event[9:13], size[:])
}
