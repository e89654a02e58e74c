package sqltext

// Kind is what a statement does, as far as a log reader cares.
type Kind uint8

// The kinds of statement.
const (
	Other Kind = iota
	Begin
	Commit
	Rollback
	Savepoint
	RollbackTo
	XAStart
	XAEnd
	XAPrepare
	XACommit
	XARollback
	Insert
	Replace
	Update
	Delete
	Load
	Call // SELECT f(), DO and CALL: logged only when a routine wrote something
	Create
	Alter
	Drop
	Rename
	Truncate
	Account // users, roles and grants
	Admin   // FLUSH, ANALYZE and the like
)

// IsDDL reports whether the kind defines, changes, empties or removes an object.
func (k Kind) IsDDL() bool { return Create <= k && k <= Truncate }

// IsWrite reports whether the kind changes rows.
func (k Kind) IsWrite() bool { return Insert <= k && k <= Call }

// ControlsTransaction reports whether the kind begins or ends a transaction, or a part of one.
func (k Kind) ControlsTransaction() bool { return Begin <= k && k <= XARollback }

// String returns the kind as SQL spells it.
func (k Kind) String() string {
	names := [...]string{
		"OTHER", "BEGIN", "COMMIT", "ROLLBACK", "SAVEPOINT", "ROLLBACK TO",
		"XA START", "XA END", "XA PREPARE", "XA COMMIT", "XA ROLLBACK",
		"INSERT", "REPLACE", "UPDATE", "DELETE", "LOAD", "CALL",
		"CREATE", "ALTER", "DROP", "RENAME", "TRUNCATE", "ACCOUNT", "ADMIN",
	}
	if int(k) >= len(names) {
		k = Other
	}
	return names[k]
}

// Classify returns the kind of a statement. It reads only the first few words,
// and does not allocate.
func Classify(sql []byte) Kind {
	switch string(sql) {
	case "BEGIN":
		return Begin
	case "COMMIT":
		return Commit
	}
	if kind := plainWrite(sql); kind != Other {
		return kind
	}
	c := NewCursor(sql, Dialect{})
	return classify(&c)
}

// plainWrite knows most statements of a log by their first bytes, without a lexer.
func plainWrite(sql []byte) Kind {
	const letters, lowerCase = 6, 0x20
	if len(sql) <= letters || sql[letters] != ' ' {
		return Other
	}
	var word [letters]byte
	for i := range word {
		word[i] = sql[i] &^ lowerCase
	}
	switch string(word[:]) {
	case "INSERT":
		return Insert
	case "UPDATE":
		return Update
	case "DELETE":
		return Delete
	}
	return Other
}

// classify leaves c just after the words that tell the kind.
func classify(c *Cursor) Kind {
	var buf keywordBuffer
	c.SkipPrefixes()
	switch string(c.Take().keyword(&buf)) {
	case "INSERT":
		return Insert
	case "REPLACE":
		return Replace
	case "UPDATE":
		return Update
	case "DELETE":
		return Delete
	case "LOAD":
		return pick(c.Token.Is("INDEX"), Admin, Load)
	case "SELECT", "DO", "CALL":
		return Call
	case "BEGIN":
		return pick(c.Done() || c.Token.Is("WORK"), Begin, Other)
	case "START":
		return pick(c.Token.Is("TRANSACTION"), Begin, Other)
	case "COMMIT":
		return Commit
	case "ROLLBACK":
		c.Accept("WORK")
		return pick(c.Accept("TO"), RollbackTo, Rollback)
	case "SAVEPOINT":
		return Savepoint
	case "XA":
		return classifyXA(c)
	case "CREATE":
		return classifyObject(c, Create)
	case "ALTER":
		return classifyObject(c, Alter)
	case "DROP":
		return classifyObject(c, Drop)
	case "RENAME":
		return classifyObject(c, Rename)
	case "TRUNCATE":
		return Truncate
	case "GRANT", "REVOKE":
		return Account
	case "SET":
		return pick(c.Token.Is("PASSWORD") || c.Accept("DEFAULT", "ROLE"), Account, Other)
	case "FLUSH", "ANALYZE", "OPTIMIZE", "REPAIR", "INSTALL", "UNINSTALL":
		return Admin
	}
	return Other
}

func pick(condition bool, yes, no Kind) Kind {
	if condition {
		return yes
	}
	return no
}

func classifyXA(c *Cursor) Kind {
	var buf keywordBuffer
	switch string(c.Take().keyword(&buf)) {
	case "START", "BEGIN":
		return XAStart
	case "END":
		return XAEnd
	case "PREPARE":
		return XAPrepare
	case "COMMIT":
		return XACommit
	case "ROLLBACK":
		return XARollback
	}
	return Other
}

func classifyObject(c *Cursor, verb Kind) Kind {
	c.Accept("OR", "REPLACE")
	if c.Token.IsAny("USER", "ROLE") {
		return Account
	}
	return pick(c.Token.Is("INSTANCE"), Admin, verb)
}
