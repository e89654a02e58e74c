package schema

import (
	"cmp"
	"strings"

	"binlens/core/sqltext"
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
	e := cmp.Or(h.dumped[h.key(v.name)], h.dumped[h.key(sqltext.TableName{Name: v.name.Name})])
	namesake := h.namesakes[strings.ToLower(v.name.Name)]
	var why string
	switch {
	case v.absent:
		why = "according to the DDL in the logs there is no such table at this point"
	case e != nil && e.def == nil:
		why = "in the dump " + e.dump.Name + ", " + e.doubt
	case e != nil && v.doubt != "":
		why = v.doubt + ", and the dump " + e.dump.Name + " may describe the table at another time"
	case e != nil:
		why = "the logs change or replace this table, and the dump " + e.dump.Name + " may describe it at another time"
	case v.doubt != "":
		why = v.doubt
	case namesake != nil:
		why = "the dump " + namesake.dump.Name + " has " + namesake.name.String() + ", but not this table"
	default:
		return "The logs have no CREATE TABLE for this table. Add a schema dump (mysqldump --no-data), or paste the output of SHOW CREATE TABLE."
	}
	return sentence(why + ". " + bringDump)
}
