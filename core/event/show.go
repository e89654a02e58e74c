package event

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"binlens/core/charset"
	"binlens/core/wire"
)

// nameList gives names to the numbers from 0, or to bits from the lowest. It
// has a space between names and "-" where a number has none.
type nameList string

// vendorNames is a nameList that the vendors continue differently.
type vendorNames struct{ mySQL, mariaDB nameList }

func (v vendorNames) of(f *Format) nameList {
	if f.MariaDB {
		return v.mariaDB
	}
	return v.mySQL
}

const (
	sharedHeaderFlags = "IN_USE FORCED_ROTATE THREAD_SPECIFIC SUPPRESS_USE UPDATE_TABLE_MAP_VERSION ARTIFICIAL RELAY_LOG IGNORABLE"
	sharedRowsFlags   = "STMT_END_F NO_FOREIGN_KEY_CHECKS_F RELAXED_UNIQUE_CHECKS_F COMPLETE_ROWS_F"
	sharedSQLModes    = "ONLY_FULL_GROUP_BY NO_UNSIGNED_SUBTRACTION NO_DIR_IN_CREATE POSTGRESQL ORACLE MSSQL DB2 MAXDB " +
		"NO_KEY_OPTIONS NO_TABLE_OPTIONS NO_FIELD_OPTIONS MYSQL323 MYSQL40 ANSI NO_AUTO_VALUE_ON_ZERO " +
		"NO_BACKSLASH_ESCAPES STRICT_TRANS_TABLES STRICT_ALL_TABLES NO_ZERO_IN_DATE NO_ZERO_DATE ALLOW_INVALID_DATES " +
		"ERROR_FOR_DIVISION_BY_ZERO TRADITIONAL NO_AUTO_CREATE_USER HIGH_NOT_PRECEDENCE NO_ENGINE_SUBSTITUTION " +
		"PAD_CHAR_TO_FULL_LENGTH"
)

var (
	headerFlagNames = vendorNames{
		mySQL:   sharedHeaderFlags + " NO_FILTER MTS_ISOLATE",
		mariaDB: sharedHeaderFlags + " ACCEPT_OWN - - - - - - SKIP_REPLICATION",
	}
	rowsFlagNames = vendorNames{
		mySQL:   sharedRowsFlags + " USE_SQL_FOREIGN_KEY_F",
		mariaDB: sharedRowsFlags + " - - - NO_CHECK_CONSTRAINT_CHECKS_F",
	}
	tableMapFlagNames = vendorNames{
		mySQL:   "BIT_LEN_EXACT REFERRED_FK_DB GENERATED_INVISIBLE_PK",
		mariaDB: "BIT_LEN_EXACT - - - - - - - - - - - - - HAS_TRIGGERS",
	}
	optionNames = vendorNames{
		mySQL: "- - - - - - - - - - - - - - AUTO_IS_NULL - - - - NOT_AUTOCOMMIT - - - - - - " +
			"NO_FOREIGN_KEY_CHECKS RELAXED_UNIQUE_CHECKS",
		mariaDB: "- - - - - - - - - - - - - - AUTO_IS_NULL NO_CHECK_CONSTRAINT_CHECKS - - - NOT_AUTOCOMMIT - - - - " +
			"EXPLICIT_DEFAULTS_FOR_TIMESTAMP - NO_FOREIGN_KEY_CHECKS RELAXED_UNIQUE_CHECKS IF_EXISTS - INSERT_HISTORY",
	}
	sqlModeNames = vendorNames{
		mySQL: "REAL_AS_FLOAT PIPES_AS_CONCAT ANSI_QUOTES IGNORE_SPACE - " + sharedSQLModes + " TIME_TRUNCATE_FRACTIONAL",
		mariaDB: "REAL_AS_FLOAT PIPES_AS_CONCAT ANSI_QUOTES IGNORE_SPACE IGNORE_BAD_TABLE_OPTIONS " + sharedSQLModes +
			" EMPTY_STRING_IS_NULL SIMULTANEOUS_ASSIGNMENT TIME_ROUND_FRACTIONAL",
	}
)

// at returns the name of n, or "" if it has none.
func (l nameList) at(n uint64) string {
	for name := range strings.SplitSeq(string(l), " ") {
		if n == 0 && name != "-" {
			return name
		}
		n--
	}
	return ""
}

// bits returns the name of each bit set in v, or else its value in hex.
func (l nameList) bits(v uint64) []string {
	var names []string
	for bit := uint64(0); v>>bit != 0; bit++ {
		if v>>bit&1 == 0 {
			continue
		}
		name := l.at(bit)
		if name == "" {
			name = hexText(1 << bit)
		}
		names = append(names, name)
	}
	return names
}

// SQLModeNames returns the modes in a logged sql_mode. A bit that has no name
// is given in hex.
func (f *Format) SQLModeNames(mode uint64) []string { return sqlModeNames.of(f).bits(mode) }

func hexText(v uint64) string { return "0x" + strconv.FormatUint(v, 16) }

func named(v uint64, name string) string {
	if name == "" {
		name = "unknown"
	}
	return strconv.FormatUint(v, 10) + " (" + name + ")"
}

func flagsText(v uint64, names nameList) string {
	if v == 0 || names == "" {
		return hexText(v)
	}
	return hexText(v) + " (" + strings.Join(names.bits(v), ", ") + ")"
}

func secondsText(seconds uint32) string {
	return timeText(uint64(seconds), time.Unix(int64(seconds), 0), time.DateTime)
}

func microsText(micros uint64) string {
	return timeText(micros, time.UnixMicro(int64(micros)), time.DateTime+".000000")
}

func timeText(raw uint64, t time.Time, layout string) string {
	if raw == 0 {
		return named(0, "not set")
	}
	return named(raw, t.UTC().Format(layout)+" UTC")
}

func versionText(v uint32) string {
	if v == 0 {
		return named(0, "")
	}
	n := int(v)
	return named(uint64(v), strconv.Itoa(n/10000)+"."+strconv.Itoa(n/100%100)+"."+strconv.Itoa(n%100))
}

func readFlags(c *wire.Cursor, field string, size int, names nameList) uint64 {
	v := c.Uint(field, size)
	if c.Tracing() {
		c.Show(flagsText(v, names))
	}
	return v
}

func readEnum(c *wire.Cursor, field string, size int, names nameList) uint64 {
	v := c.Uint(field, size)
	if c.Tracing() {
		c.Show(named(v, names.at(v)))
	}
	return v
}

func readBool(c *wire.Cursor, field string) bool { return readEnum(c, field, 1, "no yes") != 0 }

func readCollation(c *wire.Cursor, field string, size int) int {
	id := c.Uint(field, size)
	if c.Tracing() {
		c.Show(named(id, charset.CollationName(int(id))))
	}
	return int(id)
}

// readString reads text that follows its length of lengthSize bytes.
func readString(c *wire.Cursor, field string, lengthSize int) []byte {
	return c.Text(field, int(c.Uint("Length", lengthSize)))
}

// showStatement shows the start of a statement that is in the given character set.
func showStatement(c *wire.Cursor, sql []byte, client *charset.Charset) {
	const shown = 1024
	text := client.AppendDisplay(nil, sql[:min(len(sql), (shown+1)*utf8.UTFMax)])
	if len(text) > shown {
		text = append(wire.CutText(text, shown), "…"...)
	}
	c.Show(string(text))
}

// appendName appends an identifier or file name, which servers log in UTF-8.
func appendName(dst, name []byte) []byte { return charset.UTF8MB4.AppendDisplay(dst, name) }
