package source

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"binlens/core/wire"
)

const (
	encryptedMagic      = "\xfdbin"
	encryptedHeaderSize = 512 // binlog positions do not count it
	filePasswordSize    = 32
	keyIDOffset         = len(encryptedMagic) + 3 // after the version, and the type and length of its field
)

// encryptionHeader is the clear start of a log that MySQL encrypted as a whole.
type encryptionHeader struct {
	keyID        string
	password, iv []byte
}

func parseEncryptionHeader(head []byte) (h encryptionHeader, err error) {
	c := wire.NewCursor(head[:encryptedHeaderSize], len(encryptedMagic), nil)
	if version := c.U8("version"); version != 1 {
		return h, refusal(fmt.Sprintf("This MySQL log has encryption version %d, and only version 1 is known. "+
			"Fetch it in clear with mysqlbinlog --read-from-remote-server --raw.", version))
	}
	for field := c.U8("field type"); field != 0; field = c.U8("field type") {
		switch field {
		case 1:
			h.keyID = string(c.Bytes("key id", int(c.U8("key id length"))))
		case 2:
			h.password = c.Bytes("file password", filePasswordSize)
		case 3:
			h.iv = c.Bytes("IV", aes.BlockSize)
		default:
			c.Fail("field type", "is unknown")
		}
	}
	if h.keyID == "" || h.password == nil || h.iv == nil {
		return h, refusal("The header of this encrypted MySQL log is damaged, and no key given decrypts it. Add the keyring, or copy the file again.")
	}
	return h, nil
}

// isEncrypted recognises a log that MySQL encrypted, even if its magic number is damaged.
func isEncrypted(head []byte) bool {
	return bytes.HasPrefix(head, []byte(encryptedMagic)) || len(head) > keyIDOffset && bytes.HasPrefix(head[keyIDOffset:], []byte("MySQLReplicationKey_"))
}

// headerFor reads a damaged header as servers lay it out for a key.
func headerFor(keyID string, head []byte) encryptionHeader {
	fields := head[keyIDOffset+min(len(keyID), math.MaxUint8):]
	return encryptionHeader{keyID: keyID, password: fields[1:][:filePasswordSize], iv: fields[2+filePasswordSize:][:aes.BlockSize]}
}

// unlock replaces the log's data with its decryption, if the header and a key give one.
func (h encryptionHeader) unlock(log *Log, head, secret []byte) bool {
	plain, err := h.decrypter(secret, log.Data)
	opens := func(s stretch) bool {
		s = stretch{bytes.Clone(s.data), s.offset - encryptedHeaderSize}
		plain.decrypt(s.data, s.offset)
		return s.offset == 0 && startsLikeALog(s.data) || s.anyEvent(isProof)
	}
	if err != nil || !anyStretch(log, head, encryptedHeaderSize, opens) {
		return false
	}
	log.Data, log.Size, log.Encrypted = plain, log.Size-encryptedHeaderSize, true
	return true
}

func startsLikeALog(b []byte) bool { return bytes.HasPrefix(b, []byte(Magic)) || hasFormatEvent(b) }

// mended returns the header with one byte of its password or IV changed, if that makes a key fit.
func (h encryptionHeader) mended(head, secret []byte) encryptionHeader {
	h.password, h.iv = bytes.Clone(h.password), bytes.Clone(h.iv)
	fits := func() bool {
		start := bytes.Clone(head[encryptedHeaderSize:min(len(head), encryptedHeaderSize+formatProofSize)])
		plain, err := h.decrypter(secret, nil)
		if err == nil {
			plain.decrypt(start, 0)
		}
		return err == nil && bytes.HasPrefix(start, []byte(Magic)) && hasFormatEvent(start)
	}
	_ = mendOneByte(h.password, fits) || mendOneByte(h.iv, fits)
	return h
}

// unlockDamaged tries every key, whatever the header says.
func unlockDamaged(log *Log, head []byte, ring Keys, named string) bool {
	for _, key := range ring.Keys {
		h := headerFor(key.ID, head)
		if h.unlock(log, head, key.Secret) || key.ID == named && h.mended(head, key.Secret).unlock(log, head, key.Secret) {
			log.Problems = append(log.Problems, Problem{Message: "The encryption header is damaged, but the key " + strconv.Quote(key.ID) + " decrypts the events."})
			return true
		}
	}
	return false
}

// unlockMySQL replaces the log's data with its decryption.
func unlockMySQL(log *Log, head []byte, ring Keys) error {
	if len(head) < encryptedHeaderSize+len(Magic) {
		return refusal("This encrypted MySQL log is cut short before its first event. Copy it again.")
	}
	h, err := parseEncryptionHeader(head)
	secrets := ring.Find(h.keyID)
	opens := func(secret []byte) bool { return h.unlock(log, head, secret) }
	if err == nil && slices.ContainsFunc(secrets, opens) || unlockDamaged(log, head, ring, h.keyID) {
		return nil
	}
	if err != nil {
		return err
	}
	cause := "Its key is %q."
	if len(secrets) > 0 {
		cause = "The key %q in the keyring does not decrypt it, so one of the two files is damaged."
	} else if len(ring.Keys) > 0 {
		cause = "Its key, %q, is not among the keys given."
	}
	return refusal("This MySQL log is encrypted. " + fmt.Sprintf(cause, h.keyID) +
		" Add the server's keyring (the file named by keyring_file_data, or by \"path\" in component_keyring_file.cnf)" +
		" as it was when the log was copied: rotating the master key removes the old one.")
}

func (h encryptionHeader) decrypter(masterKey []byte, file io.ReaderAt) (*decrypter, error) {
	master, err := aes.NewCipher(masterKey)
	if err != nil {
		return nil, err
	}
	password := make([]byte, filePasswordSize)
	cipher.NewCBCDecrypter(master, h.iv).CryptBlocks(password, h.password)
	digest := sha512.Sum512(password)
	block, err := aes.NewCipher(digest[:32])
	return &decrypter{file: file, block: block, nonce: [8]byte(digest[32:])}, err
}

// decrypter reads the AES-CTR stream that follows the header.
type decrypter struct {
	file  io.ReaderAt
	block cipher.Block
	nonce [8]byte
}

func (d *decrypter) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return d.file.ReadAt(p, offset) // for its error
	}
	n, err := d.file.ReadAt(p, offset+encryptedHeaderSize)
	d.decrypt(p[:n], offset)
	return n, err
}

func (d *decrypter) decrypt(p []byte, offset int64) {
	stream := cipher.NewCTR(d.block, binary.BigEndian.AppendUint64(d.nonce[:], uint64(offset/aes.BlockSize)))
	skipped := make([]byte, offset%aes.BlockSize)
	stream.XORKeyStream(skipped, skipped)
	stream.XORKeyStream(p, p)
}
