package schema

import (
	"slices"

	"binlens/core/rows"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// Version is a table's definition between two statements, as the DDL and the
// dumps tell it. Unlike the result of Resolve it has not been checked against a table map.
type Version struct {
	From, To int64  // it holds for From <= Seq < To; math.MinInt64 is before the logs
	Time     uint32 // of the statement at From
	SQL      string // that statement; "" before the logs and after a gap
	Dropped  bool   // there is no such table

	Origin rows.Origin // NoNames when the definition is unknown
	Note   string      // the source, or why there is none
	// Columns are the declared ones, without what only a table map gives: Type, Length and the like.
	Columns []value.Column
	Key     []int
}

// Versions returns a table's definitions in log order, or nil if nothing mentions it.
func (h *History) Versions(db, table string) []Version {
	var out []Version
	for _, v := range h.timeline(sqltext.TableName{DB: db, Name: table}) {
		if v.from() == v.to() || v.absent && len(out) == 0 {
			continue
		}
		described := Version{From: v.from(), To: v.to(), Dropped: v.absent}
		if v.begin != nil {
			described.Time, described.SQL = v.begin.Time, v.begin.SQL
		}
		if v.known() {
			described.describe(v.def, rows.FromLog, logNote(v))
		} else if def := v.soleReading(); def != nil {
			described.describe(def, rows.FromDump, h.dumpNote(v.readings[0].entry))
		} else {
			described.Note = h.whyUnknown(v)
		}
		out = append(out, described)
	}
	return out
}

// soleReading returns the definition from dumps, if the names and their order are beyond doubt.
func (v *version) soleReading() *tabledef.Table {
	var sole *tabledef.Table
	for _, r := range v.readings {
		for _, def := range r.defs {
			if slices.ContainsFunc(def.Columns, func(c *tabledef.Column) bool { return c.Floating || c.Optional }) ||
				sole != nil && !def.MayBe(sole) {
				return nil
			}
			if sole == nil || def.Unknowns() > sole.Unknowns() {
				sole = def
			}
		}
	}
	return sole
}

func (v *Version) describe(def *tabledef.Table, origin rows.Origin, note string) {
	v.Origin, v.Note = origin, note
	v.Columns = make([]value.Column, len(def.Columns))
	for i, col := range def.Columns {
		v.Columns[i].Nullable = col.Nullable()
		describe(&v.Columns[i], col)
	}
	v.Key = rowKey(def.UniqueKeys(def.Columns), v.Columns)
}
