// Package keys reads the key files of MariaDB and the keyrings of MySQL.
// It keeps only the keys that can unlock a binlog, and never quotes one in an error.
package keys

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the largest key file. MariaDB itself reads 1 MiB at most.
const MaxFileSize = 16 << 20

// MariaDBKeyID is the id of the key that MariaDB encrypts every binlog with.
const MariaDBKeyID = "1"

// Key is one key that may unlock a log.
type Key struct {
	ID     string
	Secret []byte // 16, 24 or 32 bytes
}

// Ring is the keys of any number of files. It travels by gob.
type Ring struct{ Keys []Key }

// Find returns every secret with that id: files of different servers can share one.
func (r Ring) Find(id string) [][]byte {
	var secrets [][]byte
	for _, key := range r.Keys {
		if key.ID == id {
			secrets = append(secrets, key.Secret)
		}
	}
	return secrets
}

// Detect reports whether a file that starts with head is a key file or a keyring.
func Detect(head []byte) bool {
	if bytes.HasPrefix(head, []byte(saltedMagic)) {
		return true
	}
	_, parse := parserFor(head)
	return parse != nil
}

// Parse reads a whole key file or keyring. The password is used only if the file is encrypted.
func Parse(data []byte, password Password) ([]Key, error) {
	if bytes.HasPrefix(data, []byte(saltedMagic)) {
		return parseEncrypted(data, password)
	}
	text, parse := parserFor(data)
	if parse == nil {
		return nil, errors.New("it is not a key file")
	}
	return parse(text)
}

func parserFor(data []byte) (text []byte, parse func([]byte) ([]Key, error)) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil:
		return nil, nil
	case bytes.HasPrefix(text, []byte(pluginMagic)):
		return text, parsePluginKeyring
	case isComponentKeyring(text):
		return text, parseComponentKeyring
	case isKeyList(text):
		return text, parseKeyList
	}
	return nil, nil
}
