package keys

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

const (
	hexDigits    = "0123456789abcdefABCDEF"
	fewestDigits = 16 // of something that was meant as a key
)

// keyLines yields the numbered lines of a file_key_management file that are not blank or comments.
func keyLines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := 0
		for line := range bytes.Lines(withNewlines(text)) {
			number++
			if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' && !yield(number, line) {
				return
			}
		}
	}
}

// withNewlines gives LF line ends to text that has only CR.
func withNewlines(text []byte) []byte {
	if bytes.IndexByte(text, '\n') >= 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}

// splitKeyLine reads "id;hex" or Enterprise Server's "id;version;hex". Like the server, it ignores what follows.
func splitKeyLine(line []byte) (id uint64, digits []byte, ok bool) {
	number := func(field []byte) (uint64, bool) {
		field = bytes.TrimSpace(field)
		n, err := strconv.ParseUint(string(field), 10, 32)
		return n, err == nil && len(field) < fewestDigits
	}
	first, rest, found := bytes.Cut(line, []byte(";"))
	id, ok = number(first)
	second, after, versioned := bytes.Cut(rest, []byte(";"))
	if _, isVersion := number(second); versioned && isVersion {
		rest = after
	}
	rest = bytes.TrimSpace(rest)
	return id, rest[:len(rest)-len(bytes.TrimLeft(rest, hexDigits))], found && ok
}

// isKeyList looks for a number and a long run of hex digits in the first lines. It takes
// any separator and any length, so that the parser can name a line that was typed wrongly.
func isKeyList(text []byte) bool {
	if bytes.Contains(text, []byte{0, 0}) { // a log that lost its start inside a value that looks like a key
		return false
	}
	linesLeft := 4
	for _, line := range keyLines(text) {
		fields := bytes.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(";,:= \t\"", r) })
		id, digits, ok := splitKeyLine(bytes.Join(fields, []byte(";")))
		if ok && id > 0 && len(digits) >= fewestDigits {
			return true
		}
		if linesLeft--; linesLeft == 0 {
			break
		}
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
