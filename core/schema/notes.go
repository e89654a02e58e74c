package schema

import (
	"strings"
)

const bringDump = "Add a schema dump from the time of these rows, or the logs back to the table's CREATE TABLE"

// sentence gives a clause, which starts with an English word, its capital and full stop.
func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

func logNote(v *version) string {
	return "Names are from DDL in the log, up to " + v.begin.mention() + "."
}

func (h *History) dumpNote(e *entry) string {
	note := "Names are from the dump " + e.dump.Name
	if e.name.DB == "" {
		note += ", which names no database"
	}
	if h.hasGaps {
		note += ". The logs have a gap, and a change made in it would go unseen"
	}
	return note + "."
}

// whyUnknown explains a version that no definition reaches, and says what would help.
func (h *History) whyUnknown(v *version) string {
	var elsewhere *entry
	for _, e := range h.dumped[strings.ToLower(v.name.Name)] {
		switch {
		case v.absent:
		case e.name.DB != "" && h.key(e.name) != h.key(v.name):
			elsewhere = e
		case e.def == nil:
			return sentence("in the dump " + e.dump.Name + ", " + e.doubt + ". " + bringDump)
		case v.doubt != "":
			return sentence(v.doubt + ", and the dump " + e.dump.Name + " may be from before that. " + bringDump)
		default:
			return sentence("the logs change or replace this table, and the dump " + e.dump.Name +
				" may describe it at another time. " + bringDump)
		}
	}
	switch {
	case v.absent:
		return sentence("according to the DDL in the logs there is no such table at this point. " + bringDump)
	case v.doubt != "":
		return sentence(v.doubt + ". " + bringDump)
	case elsewhere != nil:
		return sentence("the dump " + elsewhere.dump.Name + " has " + elsewhere.name.String() + ", but not this table. " + bringDump)
	}
	return sentence("the logs have no CREATE TABLE for this table. Add a schema dump (mysqldump --no-data), or paste the output of SHOW CREATE TABLE")
}
