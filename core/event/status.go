package event

import (
	"strconv"

	"binlens/core/charset"
	"binlens/core/wire"
)

// Var is the code of a status variable.
type Var uint8

// The status variables. Those from 128 are MariaDB's, those from 12 to 20 MySQL's.
const (
	VarFlags2                  Var = 0
	VarSQLMode                 Var = 1
	VarOldCatalog              Var = 2
	VarAutoIncrement           Var = 3
	VarCharset                 Var = 4
	VarTimeZone                Var = 5
	VarCatalog                 Var = 6
	VarTimeNames               Var = 7
	VarDatabaseCollation       Var = 8
	VarTablesForUpdate         Var = 9
	VarSourceEventSize         Var = 10
	VarInvoker                 Var = 11
	VarUpdatedDatabases        Var = 12
	VarMicroseconds            Var = 13
	VarExplicitDefaults        Var = 16
	VarDDLXID                  Var = 17
	VarDefaultUTF8MB4Collation Var = 18
	VarRequirePrimaryKey       Var = 19
	VarDefaultTableEncryption  Var = 20
	VarMariaMicroseconds       Var = 128
	VarMariaXID                Var = 129
	VarAlterFlags              Var = 130
	VarCharsetCollations       Var = 131
	varPadding                 Var = 255
)

var varNames = [256]string{
	VarFlags2:                  "Session options",
	VarSQLMode:                 "sql_mode",
	VarOldCatalog:              "Catalog",
	VarAutoIncrement:           "Auto-increment",
	VarCharset:                 "Character sets",
	VarTimeZone:                "time_zone",
	VarCatalog:                 "Catalog",
	VarTimeNames:               "lc_time_names",
	VarDatabaseCollation:       "collation_database",
	VarTablesForUpdate:         "Tables to update",
	VarSourceEventSize:         "Size on the source",
	VarInvoker:                 "Invoker",
	VarUpdatedDatabases:        "Updated databases",
	VarMicroseconds:            "Microseconds",
	VarExplicitDefaults:        "explicit_defaults_for_timestamp",
	VarDDLXID:                  "XID",
	VarDefaultUTF8MB4Collation: "default_collation_for_utf8mb4",
	VarRequirePrimaryKey:       "sql_require_primary_key",
	VarDefaultTableEncryption:  "default_table_encryption",
	VarMariaMicroseconds:       "Microseconds",
	VarMariaXID:                "XID",
	VarAlterFlags:              "Two-phase ALTER",
	VarCharsetCollations:       "character_set_collations",
}

// Bits of StatusVars.Flags2. The last four are MariaDB's.
const (
	OptionAutoIsNull          = 1 << 14
	OptionNotAutocommit       = 1 << 19
	OptionNoForeignKeyChecks  = 1 << 26
	OptionRelaxedUniqueChecks = 1 << 27
	OptionNoCheckConstraints  = 1 << 15
	OptionExplicitDefaults    = 1 << 24
	OptionIfExists            = 1 << 28
	OptionInsertHistory       = 1 << 30
)

// tooManyDatabases replaces the count, and the names, of updated databases.
const tooManyDatabases = 254

// StatusVars is the session state that a statement ran with. A variable that
// was not logged is zero: Has tells the two apart.
type StatusVars struct {
	Settings
	CharsetCollations []CharsetCollation

	Catalog                  string
	Microseconds             uint32 // of the header's time; from either vendor
	TablesForUpdate          uint64 // a bit for each table of a multi-table UPDATE
	SourceEventSize          uint32
	InvokerUser, InvokerHost string
	UpdatedDatabases         []string // nil if there were too many to list
	XID                      uint64   // of crash-safe DDL; from either vendor

	Alter Alter

	// Unknown is everything from the first unknown code, whose length cannot be told.
	Unknown []byte
}

// Settings are the status variables that most statements of a session share. They compare with ==.
type Settings struct {
	Flags2  uint32 // Option bits
	SQLMode uint64

	AutoIncrementIncrement, AutoIncrementOffset uint16

	// These are all collation ids.
	ClientCharset, ConnectionCollation, ServerCollation int
	DatabaseCollation, DefaultUTF8MB4Collation          int

	TimeZone  string
	TimeNames uint16 // the number of the lc_time_names locale

	ExplicitDefaults, RequirePrimaryKey, DefaultTableEncryption bool

	present [4]uint64
}

// CharsetCollation is one entry of MariaDB's character_set_collations.
type CharsetCollation struct {
	Charset   int // the id of the set's built-in default collation
	Collation int
}

// Has reports whether the variable was logged.
func (v *Settings) Has(code Var) bool { return v.present[code/64]>>(code%64)&1 != 0 }

// Client returns the character set of the statement's text, or nil if unknown.
func (v *Settings) Client() *charset.Charset { return charset.ByCollationID(v.ClientCharset) }

func (v *StatusVars) read(c *wire.Cursor, f *Format) {
	for c.Left() > 0 {
		code := Var(c.Peek())
		switch {
		case code == varPadding:
			c.Bytes("Padding", c.Left())
		case varNames[code] == "":
			v.Unknown = c.Bytes("Unknown status variable "+strconv.Itoa(int(code)), c.Left())
		default:
			c.Begin(varNames[code])
			c.U8("Code")
			v.readValue(c, f, code)
			c.EndSummary("Code", "Length", "Terminator")
			if c.Err() == nil {
				v.present[code/64] |= 1 << (code % 64)
			}
		}
	}
}

func (v *StatusVars) readValue(c *wire.Cursor, f *Format, code Var) {
	name := varNames[code]
	switch code {
	case VarFlags2:
		v.Flags2 = uint32(readFlags(c, name, 4, optionNames.of(f)))
	case VarSQLMode:
		v.SQLMode = readFlags(c, name, 8, sqlModeNames.of(f))
	case VarOldCatalog:
		v.Catalog = string(readString(c, name, 1))
		c.U8("Terminator")
	case VarCatalog:
		v.Catalog = string(readString(c, name, 1))
	case VarAutoIncrement:
		v.AutoIncrementIncrement = c.U16("auto_increment_increment")
		v.AutoIncrementOffset = c.U16("auto_increment_offset")
	case VarCharset:
		v.ClientCharset = readCollation(c, "character_set_client", 2)
		v.ConnectionCollation = readCollation(c, "collation_connection", 2)
		v.ServerCollation = readCollation(c, "collation_server", 2)
	case VarTimeZone:
		v.TimeZone = string(readString(c, name, 1))
	case VarTimeNames:
		v.TimeNames = c.U16(name)
	case VarDatabaseCollation:
		v.DatabaseCollation = readCollation(c, name, 2)
	case VarTablesForUpdate:
		v.TablesForUpdate = readFlags(c, name, 8, "")
	case VarSourceEventSize:
		v.SourceEventSize = c.U32(name)
	case VarInvoker:
		v.InvokerUser = string(readString(c, "User", 1))
		v.InvokerHost = string(readString(c, "Host", 1))
	case VarUpdatedDatabases:
		v.readDatabases(c)
	case VarMicroseconds, VarMariaMicroseconds:
		v.Microseconds = uint32(c.Uint(name, 3))
	case VarExplicitDefaults:
		v.ExplicitDefaults = readBool(c, name)
	case VarDDLXID, VarMariaXID:
		v.XID = c.U64(name)
	case VarDefaultUTF8MB4Collation:
		v.DefaultUTF8MB4Collation = readCollation(c, name, 2)
	case VarRequirePrimaryKey:
		v.RequirePrimaryKey = readBool(c, name)
	case VarDefaultTableEncryption:
		v.DefaultTableEncryption = readBool(c, name)
	case VarAlterFlags:
		v.Alter.read(c, uint8(readFlags(c, "Flags", 1, extraFlagNames)))
	case VarCharsetCollations:
		v.readCharsetCollations(c)
	}
}

func (v *StatusVars) readDatabases(c *wire.Cursor) {
	count := c.U8("Length")
	if count == tooManyDatabases {
		c.Show(named(tooManyDatabases, "too many to list"))
		return
	}
	for ; count > 0 && c.Err() == nil; count-- {
		v.UpdatedDatabases = append(v.UpdatedDatabases, string(c.Terminated("Database")))
	}
}

func (v *StatusVars) readCharsetCollations(c *wire.Cursor) {
	for count := c.U8("Length"); count > 0 && c.Err() == nil; count-- {
		v.CharsetCollations = append(v.CharsetCollations, CharsetCollation{
			Charset:   readCollation(c, "In place of", 2),
			Collation: readCollation(c, "Collation", 2),
		})
	}
}
