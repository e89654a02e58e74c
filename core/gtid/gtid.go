// Package gtid holds the global transaction identifiers of MySQL and MariaDB,
// and sets of them.
package gtid

import (
	"encoding/hex"
	"strconv"
)

// Kind says which scheme a GTID belongs to.
type Kind uint8

// The kinds of GTID.
const (
	None      Kind = iota // the log has no GTID event here
	Anonymous             // MySQL with gtid_mode=OFF
	MySQL                 // uuid[:tag]:number
	MariaDB               // domain-server-number
)

// GTID identifies one transaction. The fields of the other vendor are zero.
type GTID struct {
	Kind           Kind
	UUID           [16]byte
	Tag            string
	Domain, Server uint32
	Number         uint64
}

// Append appends the GTID as its server writes it, and nothing for None.
func (g GTID) Append(dst []byte) []byte {
	switch g.Kind {
	case Anonymous:
		return append(dst, "ANONYMOUS"...)
	case MySQL:
		dst = append(appendTag(AppendUUID(dst, g.UUID), g.Tag), ':')
	case MariaDB:
		dst = append(strconv.AppendUint(dst, uint64(g.Domain), 10), '-')
		dst = append(strconv.AppendUint(dst, uint64(g.Server), 10), '-')
	default:
		return dst
	}
	return strconv.AppendUint(dst, g.Number, 10)
}

func (g GTID) String() string { return string(g.Append(nil)) }

// AppendUUID appends a server's UUID in its usual five groups.
func AppendUUID(dst []byte, id [16]byte) []byte {
	dst = append(hex.AppendEncode(dst, id[:4]), '-')
	dst = append(hex.AppendEncode(dst, id[4:6]), '-')
	dst = append(hex.AppendEncode(dst, id[6:8]), '-')
	dst = append(hex.AppendEncode(dst, id[8:10]), '-')
	return hex.AppendEncode(dst, id[10:])
}

func appendTag(dst []byte, tag string) []byte {
	if tag == "" {
		return dst
	}
	return append(append(dst, ':'), tag...)
}

// MaxTagLength is the most characters that MySQL allows in a tag.
const MaxTagLength = 32

// ValidTag reports whether tag is one that MySQL logs: lower-case letters,
// underscores and, after the first character, digits.
func ValidTag(tag string) bool {
	for i, c := range []byte(tag) {
		digit := i > 0 && '0' <= c && c <= '9'
		if !digit && c != '_' && (c < 'a' || c > 'z') {
			return false
		}
	}
	return tag != "" && len(tag) <= MaxTagLength
}

// Label is String, but empty for an anonymous transaction, which has no identity.
func (g GTID) Label() string {
	if g.Kind == Anonymous {
		return ""
	}
	return g.String()
}

// Assigned reports whether g identifies a transaction: it is neither None nor Anonymous.
func (g GTID) Assigned() bool { return g.Kind == MySQL || g.Kind == MariaDB }
