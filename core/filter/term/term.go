// Package term writes filter terms that select exactly the thing given, whatever
// characters its name holds. It needs no engine, so the page can use it.
package term

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Table selects one table. An empty name selects the whole database.
func Table(db, name string) string {
	if name == "" {
		return Database(db)
	}
	return "table:" + Name(db) + "." + Name(name)
}

// Database selects the tables of one database.
func Database(db string) string { return "db:" + Name(db) }

// GTID selects the transactions of a GTID or a set.
func GTID(set string) string { return "gtid:" + strings.Join(strings.Fields(set), "") }

// Op selects "insert", "update", "delete" or "ddl".
func Op(op string) string { return "op:" + op }

// Type selects events by the name of their type.
func Type(name string) string { return "type:" + Name(name) }

// Status selects changes by their outcome, such as "rolled back".
func Status(outcome string) string { return "status:" + strings.ReplaceAll(outcome, " ", "-") }

// Server selects the events of one server id.
func Server(id uint32) string { return "server:" + number(int64(id)) }

// Thread selects the transactions of one connection.
func Thread(id uint32) string { return "thread:" + number(int64(id)) }

// File selects the events of one log.
func File(name string) string { return "file:" + bareUnless(name, "._-") }

// Txn selects the transaction whose first event is seq.
func Txn(seq int64) string { return "txn:" + number(seq) }

// Event selects one event.
func Event(seq int64) string { return "event:" + number(seq) }

// Events selects the events from first to last, both included.
func Events(first, last int64) string { return Event(first) + ".." + number(last) }

// From selects an event and all after it.
func From(seq int64) string { return Event(seq) + ".." }

// AtLeast selects the events of that many bytes or more.
func AtLeast(size int64) string { return "size:>=" + number(size) }

// Row selects one row of a rows event. Rows count from 0.
func Row(seq int64, row int) string { return "row:" + number(seq) + "." + strconv.Itoa(row) }

// Time selects the seconds from first to last, both included. It is written
// with its offset from UTC, so it means the same when the page's zone changes.
func Time(first, last time.Time) string {
	if first.Unix() == last.Unix() {
		return "time:" + first.Format(time.RFC3339)
	}
	return "time:" + first.Format(time.RFC3339) + ".." + last.Format(time.RFC3339)
}

// Since selects the events stamped at or after a time.
func Since(t time.Time) string { return "time:>=" + t.Format(time.RFC3339) }

// Until selects the events stamped at or before a time.
func Until(t time.Time) string { return "time:<=" + t.Format(time.RFC3339) }

// Changed selects the updates that change a column, given by name or as @N.
func Changed(column string) string { return "changed:" + Column(column) }

// Equals selects the rows that hold a value, as it is shown, in either image.
// Put "before." or "after." in front for one image.
func Equals(column, text string) string {
	if text == "" || strings.Trim(text, "-.0123456789") != "" {
		text = Quote(text)
	}
	return Column(column) + " = " + text
}

// IsNull selects the rows that hold NULL in a column.
func IsNull(column string) string { return Column(column) + " is null" }

// Shape selects the statements of one shape, and their rows.
func Shape(id uint64) string { return "shape:" + strconv.FormatUint(id, 16) }

// Not selects what a filter leaves out.
func Not(filter string) string {
	if strings.ContainsFunc(filter, unicode.IsSpace) {
		return "not (" + filter + ")"
	}
	return "not " + filter
}

// And selects what all the filters do. Empty ones are left out.
func And(filters ...string) string {
	parts := slices.DeleteFunc(slices.Clone(filters), func(f string) bool { return strings.TrimSpace(f) == "" })
	for i, f := range parts {
		if len(parts) > 1 && hasOr(f) {
			parts[i] = "(" + f + ")"
		}
	}
	return strings.Join(parts, " ")
}

// hasOr reports whether the word "or" stands outside all quotes and parentheses.
func hasOr(filter string) bool {
	depth, quote := 0, rune(0)
	outside := strings.Map(func(r rune) rune {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '\'' || r == '"' || r == '`':
			quote = r
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0:
			return unicode.ToLower(r)
		}
		return ' '
	}, filter)
	return slices.Contains(strings.Fields(outside), "or")
}

// Quote writes text as a string. On its own, that searches for the text.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// Name writes a name, in backticks if it needs them.
func Name(name string) string { return bareUnless(name, "_$") }

// Column writes the name of a column, or its number as @N.
func Column(name string) string {
	if digits, ok := strings.CutPrefix(name, "@"); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
		return name
	}
	if slices.Contains([]string{"and", "or", "not", "maybe"}, strings.ToLower(name)) {
		return "`" + name + "`"
	}
	return Name(name)
}

func bareUnless(name, allowed string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(allowed, r)
	}
	if name != "" && !strings.ContainsFunc(name, odd) {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

func number(n int64) string { return strconv.FormatInt(n, 10) }
