package value

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// Only bytes that every client and sql_mode read alike go between quotes. A
// backslash depends on NO_BACKSLASH_ESCAPES, and clients drop or stop at NUL, CR
// and ^Z, so those and all other control characters are written in hex.

// maxHexRuns is how many hex runs a CONCAT may have before the whole text is
// written in hex. Past that it is no easier to read.
const maxHexRuns = 64

func needsHex(c byte) bool { return c < ' ' || c == '\\' || c == 0x7f }

// plainPrefix returns the number of leading bytes that go between quotes as they are.
func plainPrefix(b []byte) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(b); n += 8 {
		// Subtracting sets the top bit of each byte that is below ' ', or that the XOR made 0.
		w := binary.LittleEndian.Uint64(b[n:])
		if hits := ((w - ones*' ') | (w ^ (ones * '\\') - ones) | (w ^ (ones * '\'') - ones) | (w ^ (ones * 0x7f) - ones)) &^ w & tops; hits != 0 {
			return n + bits.TrailingZeros64(hits)/8
		}
	}
	for n < len(b) && !needsHex(b[n]) && b[n] != '\'' {
		n++
	}
	return n
}

// appendQuoted quotes the start of text, up to the first byte that needs hex,
// and returns the rest.
func appendQuoted(dst, text []byte) (out, rest []byte) {
	dst = append(dst, '\'')
	for {
		n := plainPrefix(text)
		dst, text = append(dst, text[:n]...), text[n:]
		if len(text) == 0 || text[0] != '\'' {
			return append(dst, '\''), text
		}
		dst, text = append(dst, '\'', '\''), text[1:]
	}
}

// AppendSQLString appends an expression for UTF-8 text that reads the same under
// every sql_mode and client, and stays on one line. It assumes SET NAMES utf8mb4.
func AppendSQLString(dst, text []byte) []byte {
	if out, rest := appendQuoted(dst, text); len(rest) == 0 {
		return out
	}
	out, rest := append(dst, "CONCAT("...), text
	for runs := 0; len(rest) > 0; out = append(out, ',') {
		n := 0
		for n < len(rest) && needsHex(rest[n]) {
			n++
		}
		if n == 0 {
			// Pieces with and without an introducer may differ in collation, which is an error.
			out, rest = appendQuoted(append(out, "_utf8mb4"...), rest)
			continue
		}
		if runs++; runs > maxHexRuns || n == len(text) {
			return appendHexLiteral(dst, "utf8mb4", text, 0)
		}
		out, rest = appendHexLiteral(out, "utf8mb4", rest[:n], 0), rest[n:]
	}
	out[len(out)-1] = ')'
	return out
}

// quoteTail replaces the text in dst[start:] with an expression for it.
func quoteTail(dst []byte, start int) []byte {
	end := len(dst)
	dst = AppendSQLString(dst, dst[start:])
	return append(dst[:start], dst[end:]...)
}

// appendHexLiteral appends X'..' with that many zero bytes added, marked as
// being in a character set if one is named.
func appendHexLiteral(dst []byte, charsetName string, b []byte, zeros int) []byte {
	if charsetName != "" {
		dst = append(append(append(dst, '_'), charsetName...), ' ')
	}
	return append(appendHexDigits(append(dst, "X'"...), b, zeros), '\'')
}

// labelsAreUnmistakable reports whether a server finds each label by its name
// alone. It looks them up by collation, so 'e' could find an earlier 'É'.
// A ? may be what SHOW CREATE TABLE prints for a four-byte character.
func labelsAreUnmistakable(labels []string) bool {
	seen := make(map[string]bool, len(labels))
	for _, label := range labels {
		folded := strings.ToLower(label)
		odd := strings.ContainsFunc(label, func(r rune) bool { return r > '~' || r == '?' || needsHex(byte(r)) })
		if odd || label == "" || strings.HasSuffix(label, " ") || seen[folded] {
			return false
		}
		seen[folded] = true
	}
	return len(labels) > 0
}
