package sqltext

import (
	"encoding/hex"
	"strings"
)

// SavepointName returns the name in a SAVEPOINT or ROLLBACK TO statement,
// unquoted and in lower case, or "" for any other statement.
func SavepointName(sql []byte) string {
	c := NewCursor(sql, Dialect{Mode: ANSIQuotes})
	if kind := classify(&c); kind != Savepoint && kind != RollbackTo {
		return ""
	}
	if c.Peek().IsName() {
		c.Accept("SAVEPOINT")
	}
	return strings.ToLower(c.Token.Value())
}

// XID returns the transaction id of an XA statement in the form that servers
// log, X'gtrid',X'bqual',format, or "" for any other statement.
func XID(sql []byte) string {
	c := NewCursor(sql, Dialect{})
	if kind := classify(&c); kind < XAStart || kind > XARollback || c.Done() {
		return ""
	}
	global, branch, format := c.Take().Value(), "", "1"
	if c.Accept(",") {
		branch = c.Take().Value()
	}
	if c.Accept(",") {
		format = string(c.Take().Text)
	}
	return "X'" + hex.EncodeToString([]byte(global)) + "',X'" + hex.EncodeToString([]byte(branch)) + "'," + format
}
