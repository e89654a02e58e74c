// Package schema finds the definition of each table in force at each event,
// from the DDL in the logs and from schema dumps, and applies it to table maps.
//
// Each table name has a timeline of versions, and each version knows the one it
// came from, under whatever name. A CREATE in the log defines every version
// after it. A dump defines one version, but seldom says which: it is tried at
// each, and carried forwards and backwards through the DDL. Rows get only what
// all the placements that fit agree on, and only if their table map agrees too.
package schema

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"binlens/core/ddl"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

// History holds the definitions of one server's tables over time.
// It is immutable, and safe for concurrent use.
type History struct {
	timelines map[sqltext.TableName][]*version // by key
	links     map[sqltext.TableName][]*link    // by key of the table that sets them off
	dumped    map[sqltext.TableName]*entry     // one for each key that a dump defines
	namesakes map[string]*entry                // one for each table name, in lower case
	folded    bool                             // names that differ only in case are one table
	charsets  []datedCharset                   // of databases, in order
	hasGaps   bool
	problems  []Problem
}

// Problem is a statement that could not be followed.
type Problem struct {
	Seq     int64  // of the statement, when it is in a log
	Dump    string // the dump that it is in, if any
	Table   sqltext.TableName
	Message string
}

// version is a table under one name between two statements.
type version struct {
	name       sqltext.TableName
	begin, end *Statement // nil before and after the logs
	absent     bool       // there is no such table
	gaps       int        // how many gaps in the logs have been allowed for

	def   *tabledef.Table // from the log; nil when unknown
	doubt string          // why def is nil, or cannot be relied on

	parent   *version
	step     step // from parent
	children []*version
	readings []reading // from dumps
}

// step is how a version comes from its parent. The zero step changes nothing.
type step struct {
	changes *ddl.Changes
	env     tabledef.Env
	copied  bool // by CREATE TABLE ... LIKE
}

func (v *version) from() int64 {
	if v.begin == nil {
		return math.MinInt64
	}
	return v.begin.Seq
}

func (v *version) to() int64 {
	if v.end == nil {
		return math.MaxInt64
	}
	return v.end.Seq
}

// known reports whether the log alone defines the version.
func (v *version) known() bool { return v.def != nil && v.doubt == "" }

// Build follows a server's statements, given in log order, and places the dumps among them.
// The statements must not change afterwards.
func Build(statements []Statement, dumps []*Dump) *History {
	if bySeq := func(a, b Statement) int { return cmp.Compare(a.Seq, b.Seq) }; !slices.IsSortedFunc(statements, bySeq) {
		statements = slices.SortedStableFunc(slices.Values(statements), bySeq)
	}
	contents := make([]*contents, len(dumps))
	for i, d := range dumps {
		contents[i] = d.evaluate()
	}
	// The log does not give lower_case_table_names. Case is taken not to matter
	// unless two tables turn out to differ only by it.
	b := follow(statements, contents, true)
	if b.caseMatters {
		b = follow(statements, contents, false)
	}
	b.place(contents)
	return b.History
}

// key returns the name under which a table is filed.
func (h *History) key(name sqltext.TableName) sqltext.TableName {
	if h.folded {
		return sqltext.TableName{DB: strings.ToLower(name.DB), Name: strings.ToLower(name.Name)}
	}
	return name
}

// timeline returns a table's versions. A dump that names no database serves for any.
func (h *History) timeline(name sqltext.TableName) []*version {
	if versions := h.timelines[h.key(name)]; versions != nil {
		return versions
	}
	return h.timelines[h.key(sqltext.TableName{Name: name.Name})]
}

// at returns the version of a table in force at an event.
func (h *History) at(name sqltext.TableName, seq int64) *version {
	versions := h.timeline(name)
	if versions == nil {
		return &version{name: name}
	}
	return versions[sort.Search(len(versions), func(i int) bool { return versions[i].from() > seq })-1]
}

// Problems returns the statements that could not be followed: those in dumps, then those in the logs.
func (h *History) Problems() []Problem { return slices.Clone(h.problems) }

// Tables returns, in order, the tables that the DDL or the dumps mention.
// DB is empty for those from a dump that names no database.
func (h *History) Tables() []sqltext.TableName {
	names := make([]sqltext.TableName, 0, len(h.timelines))
	for _, versions := range h.timelines {
		names = append(names, versions[len(versions)-1].name)
	}
	slices.SortFunc(names, func(a, b sqltext.TableName) int {
		return cmp.Or(cmp.Compare(a.DB, b.DB), cmp.Compare(a.Name, b.Name))
	})
	return names
}
