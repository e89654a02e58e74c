package keys

import (
	"bytes"
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"hash"
	"strings"
)

// MaxIterations is the most PBKDF2 rounds that a Password may ask for.
const MaxIterations = 10_000_000

// The layout of "openssl enc -aes-256-cbc".
const (
	saltedMagic  = "Salted__"
	saltedHeader = 16
	keySize      = 32
	derivedSize  = keySize + aes.BlockSize
)

// The errors for an encrypted key file that stays locked.
var (
	ErrNoPassword    = errors.New("it is encrypted, and no password was given")
	ErrWrongPassword = errors.New("the password does not unlock it")
)

// Password unlocks an encrypted MariaDB key file, which records none of these settings.
type Password struct {
	Text       string // file_key_management_filekey
	Digest     string // file_key_management_digest; "" is sha1
	Iterations int    // file_key_management_use_pbkdf2; 0 for none
}

func parseEncrypted(data []byte, password Password) ([]Key, error) {
	if len(data) <= saltedHeader || len(data)%aes.BlockSize != 0 {
		return nil, errors.New("it was encrypted with OpenSSL, but is cut short, was altered or does not use AES-CBC")
	}
	derived, err := password.derive(data[len(saltedMagic):saltedHeader])
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(derived[:keySize])
	if err != nil {
		return nil, err
	}
	plain := bytes.Clone(data[saltedHeader:])
	cipher.NewCBCDecrypter(block, derived[keySize:derivedSize]).CryptBlocks(plain, plain)
	padding := plain[len(plain)-1]
	plain, padded := bytes.CutSuffix(plain, bytes.Repeat([]byte{padding}, int(padding)))
	text, parse := parserFor(plain)
	if !padded || parse == nil {
		return nil, ErrWrongPassword
	}
	return parse(text)
}

// derive returns the key and the IV.
func (p Password) derive(salt []byte) ([]byte, error) {
	text := strings.TrimRight(p.Text, "\r\n") // as the server reads it from a file
	digest := digestNamed(p.Digest)
	switch {
	case text == "":
		return nil, ErrNoPassword
	case digest == nil:
		return nil, fmt.Errorf("%w: the digest %q is not sha1, sha224, sha256, sha384 or sha512", ErrWrongPassword, p.Digest)
	case p.Iterations < 0 || p.Iterations > MaxIterations:
		return nil, fmt.Errorf("%w: PBKDF2 iterations must be from 0 to %d", ErrWrongPassword, MaxIterations)
	case p.Iterations > 0:
		return pbkdf2.Key(digest, text, salt, p.Iterations, derivedSize)
	}
	var derived, last []byte // OpenSSL's EVP_BytesToKey
	for len(derived) < derivedSize {
		h := digest()
		h.Write(append(append(last, text...), salt...))
		last = h.Sum(nil)
		derived = append(derived, last...)
	}
	return derived, nil
}

func digestNamed(name string) func() hash.Hash {
	return map[string]func() hash.Hash{
		"sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	}[cmp.Or(strings.ReplaceAll(strings.ToLower(name), "-", ""), "sha1")]
}
