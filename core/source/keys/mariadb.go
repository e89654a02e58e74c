package keys

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"strconv"
)

const hexDigits = "0123456789abcdefABCDEF"

// keyLines yields the numbered lines of a file_key_management file that are not blank or comments.
func keyLines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := 0
		for line := range bytes.Lines(text) {
			number++
			if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' && !yield(number, line) {
				return
			}
		}
	}
}

// splitKeyLine reads "id;hex" or Enterprise Server's "id;version;hex". Like the server, it ignores what follows.
func splitKeyLine(line []byte) (id uint64, digits []byte, ok bool) {
	number, rest, found := bytes.Cut(line, []byte(";"))
	id, err := strconv.ParseUint(string(number), 10, 32)
	if version, after, versioned := bytes.Cut(rest, []byte(";")); versioned {
		if _, err := strconv.ParseUint(string(version), 10, 32); err == nil && len(version) <= 10 {
			rest = after
		}
	}
	return id, rest[:len(rest)-len(bytes.TrimLeft(rest, hexDigits))], found && err == nil
}

// isKeyList also accepts a key of the wrong length, so that the parser can name the line.
func isKeyList(text []byte) bool {
	const fewestDigits = 16
	for _, line := range keyLines(text) {
		_, digits, ok := splitKeyLine(line)
		return ok && len(digits) >= fewestDigits
	}
	return false
}

// parseKeyList returns every version of key 1; the log shows which is right.
// A bad line is an error only if it leaves the file without that key.
func parseKeyList(text []byte) ([]Key, error) {
	var found []Key
	badLine := 0
	for number, line := range keyLines(text) {
		id, digits, ok := splitKeyLine(line)
		secret, err := hex.AppendDecode(nil, digits)
		switch n := len(secret); {
		case !ok || err != nil || n != 16 && n != 24 && n != 32:
			if badLine == 0 {
				badLine = number
			}
		case id == 1:
			found = append(found, Key{ID: MariaDBKeyID, Secret: secret})
		}
	}
	switch {
	case len(found) > 0:
		return found, nil
	case badLine > 0:
		return nil, fmt.Errorf("line %d is not a key id, a semicolon and 32, 48 or 64 hex digits", badLine)
	}
	return nil, errors.New("it has no key with id 1, the one that MariaDB encrypts binlogs with")
}
