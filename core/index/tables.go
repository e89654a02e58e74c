package index

import (
	"cmp"
	"slices"

	"binlens/core/event"
	"binlens/core/rows"
)

// tableSet numbers the tables of the history and totals them.
type tableSet struct {
	tables []Table
	byName map[[2]string]int32
	shapes map[shapeKey]int // index into the table's Shapes
}

type shapeKey struct {
	server int
	body   string // of the table map, after the table id
}

// add records the table maps of a range, and returns the table of each.
func (s *tableSet) add(uses []mapUse, files []*probed) []int32 {
	if s.byName == nil {
		s.byName, s.shapes = map[[2]string]int32{}, map[shapeKey]int{}
	}
	const idSize = 6
	tables := make([]int32, len(uses))
	for i, use := range uses {
		n, known := s.byName[[2]string{use.DB, use.Name}]
		if !known {
			n = int32(len(s.tables))
			s.byName[[2]string{use.DB, use.Name}] = n
			s.tables = append(s.tables, Table{DB: use.DB, Name: use.Name})
		}
		tables[i] = n
		t := &s.tables[n]
		key := shapeKey{files[use.Shape.File].Server, use.Shape.Map[event.HeaderSize+idSize:]}
		j, known := s.shapes[key]
		if !known {
			s.shapes[key], t.Shapes = len(t.Shapes), append(t.Shapes, use.Shape)
			continue
		}
		shape := &t.Shapes[j]
		shape.Last = max(shape.Last, use.Shape.Last)
		if shape.Partial < 0 {
			shape.Partial = use.Shape.Partial
		}
	}
	return tables
}

// count turns a block's counts by table map into counts by table, in order of table.
func (s *tableSet) count(counts []TableCount, tables []int32) []TableCount {
	for i := range counts {
		c := &counts[i]
		c.Table = tables[c.Table]
		t := &s.tables[c.Table]
		t.Inserts += int64(c.Inserts)
		t.Updates += int64(c.Updates)
		t.Deletes += int64(c.Deletes)
		t.Bytes += int64(c.Bytes)
	}
	slices.SortFunc(counts, func(a, b TableCount) int { return cmp.Compare(a.Table, b.Table) })
	merged := counts[:0]
	for _, c := range counts {
		if n := len(merged); n > 0 && merged[n-1].Table == c.Table {
			m := merged[n-1]
			merged[n-1] = TableCount{c.Table, m.Inserts + c.Inserts, m.Updates + c.Updates, m.Deletes + c.Deletes, m.Bytes + c.Bytes}
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

func (s *tableSet) snapshot() []Table {
	tables := slices.Clone(s.tables)
	for i := range tables {
		tables[i].Shapes = slices.Clone(tables[i].Shapes)
	}
	return tables
}

// Definition returns a shape's table with the definition in force at an event,
// such as its First or Last use.
func (l *Log) Definition(shape Shape, seq int64) (*rows.Table, error) {
	f := &l.Files[shape.File]
	logged, err := rows.ParseTableMap(f.Format, []byte(shape.Map), nil)
	if err != nil {
		return nil, err
	}
	table, _, _ := l.Catalog.Schema(f.Server).Resolve(logged, seq)
	return table, nil
}
