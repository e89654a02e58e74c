// Package format writes counts, sizes, durations, times and log text the one
// way that the page, the CLI and reports show them.
package format

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Integer is any type that counts things.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// ID writes a number that names something, such as a position or a server id.
// It has no separators, so that it pastes into a terminal.
func ID[N Integer](n N) string {
	if n < 0 {
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatUint(uint64(n), 10)
}

// Count writes 1234567 as "1,234,567".
func Count[N Integer](n N) string {
	text := ID(n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Plural writes a count with its noun: "1 row", "1,200 rows".
func Plural[N Integer](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Size writes a number of bytes for a quick reading: "812 B", "1.5 MiB".
// Use Plural(n, "byte") where the exact figure matters.
func Size[N Integer](n N) string {
	value, unit := float64(n), -1
	const units = "KMGTPE"
	for value >= 1023.95 || value <= -1023.95 {
		value /= 1024
		unit++
	}
	if unit < 0 {
		return Count(n) + " B"
	}
	return tenths(value) + " " + units[unit:unit+1] + "iB"
}

// Percent writes part as a share of whole. A share that is neither nothing nor
// everything never reads as 0% or 100%.
func Percent[N Integer](part, whole N) string {
	share := 100 * Share(part, whole)
	switch {
	case part == 0 || whole == 0:
		return "0%"
	case part == whole:
		return "100%"
	case share > 0 && share < 0.1:
		return "<0.1%"
	case share > 99.9 && share < 100:
		return ">99.9%"
	}
	return tenths(share) + "%"
}

// Share returns part/whole, or 0 when whole is 0: the length of a bar.
func Share[N Integer](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Duration writes a length of time in its two largest units at most.
func Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < 0:
		return "-" + Duration(max(-d, 0))
	case d == 0:
		return "0 s"
	case d < time.Millisecond:
		return ID(d.Microseconds()) + " µs"
	case d < time.Second:
		return ID(d.Milliseconds()) + " ms"
	case d < time.Minute:
		return strings.TrimSuffix(tenths(d.Truncate(time.Second/10).Seconds()), ".0") + " s"
	case d < time.Hour:
		return strings.TrimSuffix(ID(d/time.Minute)+" min "+ID(d%time.Minute/time.Second)+" s", " 0 s")
	case d < day:
		return strings.TrimSuffix(ID(d/time.Hour)+" h "+ID(d%time.Hour/time.Minute)+" min", " 0 min")
	}
	return strings.TrimSuffix(Count(d/day)+" d "+ID(d%day/time.Hour)+" h", " 0 h")
}

// Time writes a moment as a server does, with microseconds if it has any.
// The caller names the zone, in a heading or with Zone.
func Time(t time.Time) string {
	if t.Nanosecond() != 0 {
		return t.Format(time.DateTime + ".000000")
	}
	return t.Format(time.DateTime)
}

// Zone names the offset of a moment: "UTC" or "UTC+02:00".
func Zone(t time.Time) string {
	if _, offset := t.Zone(); offset != 0 {
		return t.Format("UTC-07:00")
	}
	return "UTC"
}

// Sentence writes an error as a sentence. A first word that may be a name stays as it is.
func Sentence(err error) string {
	text := err.Error()
	if word, _, _ := strings.Cut(text, " "); word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Line fits log text on one line of at most limit characters. It says how much
// it left out, and shows characters that would hide or reorder text.
func Line(text string, limit int) string {
	if len(text) <= limit && isPlainASCII(text) {
		return text
	}
	var line strings.Builder
	for i, r := range text {
		if limit--; limit < 0 {
			return line.String() + "… +" + Plural(utf8.RuneCountInString(text[i:]), "character")
		}
		line.WriteRune(visible(r))
	}
	return line.String()
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func visible(r rune) rune {
	const controlPictures = 0x2400
	switch {
	case r == '\n':
		return '↵'
	case r == '\t':
		return ' '
	case r < ' ':
		return controlPictures + r
	case r >= 0x202a && r <= 0x202e, r >= 0x2066 && r <= 0x2069: // changes of writing direction
		return '⇄'
	}
	return r
}

func tenths(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

// Table writes the name of a table, or of a database if the name is empty.
func Table(db, name string) string {
	if db == "" || name == "" {
		return db + name
	}
	return db + "." + name
}

// Place writes where an event is: "binlog.000007:1234".
func Place(file string, position int64) string { return file + ":" + ID(position) }

// Some lists the first names of a total, and counts the rest: "a, b and 3 more".
func Some(names []string, total int) string {
	text := strings.Join(names, ", ")
	if more := total - len(names); more > 0 {
		text += " and " + Count(more) + " more"
	}
	return text
}

// LoggedRows writes a count that leaves out the rows of statement-format writes, if there are any.
func LoggedRows(rows, statementWrites int64) string {
	switch {
	case statementWrites == 0:
		return Count(rows)
	case rows == 0:
		return "unknown"
	}
	return Count(rows) + "+"
}
