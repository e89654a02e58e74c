package sqltext

// Sweeps reports whether a statement is an UPDATE or DELETE with neither WHERE
// nor LIMIT of its own, nor a join condition that could pick rows.
func Sweeps(sql []byte) bool {
	c := NewCursor(sql, Dialect{})
	c.SkipPrefixes()
	if c.Token.Is("WITH") {
		c.SkipTo("UPDATE", "DELETE")
	}
	return c.AcceptAny("UPDATE", "DELETE") && !c.SkipTo("WHERE", "LIMIT", "ON", "NATURAL", "JOIN", "BEFORE")
}
