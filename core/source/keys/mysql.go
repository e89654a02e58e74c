package keys

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"binlens/core/wire"
)

const (
	pluginMagic      = "Keyring file version:"
	pluginHeaderSize = len(pluginMagic + "2.0")
	pluginMask       = "*305=Ljt0*!@$Hnm(*-9-w;:"
	masterKeyPrefix  = "MySQLReplicationKey"
)

var errNoMasterKey = errors.New("the keyring holds no binlog master key (" + masterKeyPrefix + "_…)")

// appendMasterKey leaves out tablespace keys, and the shorter entries that are only counters.
func appendMasterKey(found []Key, id string, secret []byte) []Key {
	if strings.HasPrefix(id, masterKeyPrefix) && len(secret) == keySize {
		return append(found, Key{ID: id, Secret: secret})
	}
	return found
}

func isComponentKeyring(text []byte) bool {
	const reach = 256
	start := text[:min(len(text), reach)]
	return bytes.Contains(start, []byte(`"elements"`)) && bytes.IndexByte(start, 0) < 0 &&
		(bytes.Contains(text, []byte(`"data_id"`)) || len(text) < reach && bytes.Contains(text, []byte(`"version"`)))
}

// parseComponentKeyring reads the JSON of component_keyring_file.
func parseComponentKeyring(text []byte) ([]Key, error) {
	var keyring struct {
		Elements []struct {
			ID   string `json:"data_id"`
			Data string `json:"data"`
		} `json:"elements"`
	}
	if json.Unmarshal(text, &keyring) != nil { // its message can quote part of a key
		return nil, errors.New("the keyring is not valid JSON, so it was edited or cut short")
	}
	var found []Key
	cause := errNoMasterKey
	for i, element := range keyring.Elements {
		secret, err := hex.DecodeString(element.Data)
		if err != nil {
			cause = fmt.Errorf("the data of the keyring's element %d is not hex", i+1)
			continue
		}
		found = appendMasterKey(found, element.ID, secret)
	}
	if len(found) == 0 {
		return nil, cause
	}
	return found, nil
}

// parsePluginKeyring reads the binary file of the keyring_file plugin. Its closing digest is
// not checked: a log proves its key right or wrong, and a damaged keyring may still hold it.
func parsePluginKeyring(data []byte) ([]Key, error) {
	width := 8
	if len(data) >= pluginHeaderSize+8 && wire.Uint(data[pluginHeaderSize+4:][:4]) != 0 {
		width = 4 // a 32-bit host: this is the second number, not the high half of the first
	}
	var found []Key
	at := pluginHeaderSize
	for at < len(data) && !bytes.HasPrefix(data[at:], []byte("EOF")) {
		id, secret, size := pluginEntry(data[at:], width)
		if size == 0 {
			break
		}
		found = appendMasterKey(found, id, secret)
		at += size
	}
	switch {
	case len(found) > 0:
		return found, nil
	case at < len(data) && bytes.HasPrefix(data[at:], []byte("EOF")):
		return nil, errNoMasterKey
	}
	return nil, fmt.Errorf("the keyring is cut short or damaged at byte %d; it is a binary file, which saving as text alters", at)
}

// pluginEntry reads the entry that data starts with. The size is 0 if it is unsound.
func pluginEntry(data []byte, width int) (id string, secret []byte, size int) {
	c := wire.NewCursor(data, 0, nil)
	length := func() int { return int(min(c.Uint("length", width), uint64(len(data)+1))) }
	size, idSize, typeSize, userSize, secretSize := length(), length(), length(), length(), length()
	id = string(c.Bytes("id", idSize))
	c.Bytes("type and user", typeSize+userSize)
	secret = bytes.Clone(c.Bytes("key", secretSize))
	if c.Err() != nil || size < c.Pos() || size > len(data) {
		return "", nil, 0
	}
	for i := range secret {
		secret[i] ^= pluginMask[i%len(pluginMask)]
	}
	return id, secret, size
}
