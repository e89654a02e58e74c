package workload

import (
	"fmt"
	"slices"
	"strings"

	"binlens/internal/dbtest"
)

type keyKind int

const (
	primaryKey keyKind = iota
	noKey              // may hold duplicate rows
	autoIncrementKey
	compositeKey
	uniqueKey
	keyKinds
)

const randomColumns = 7 // in a new table, beside the key and automatic ones

// table always has a column id, by which statements find their rows. Rows with
// the same id are identical.
type table struct {
	name    string
	key     keyKind
	columns []*column
	rows    []row
	hadZero bool
}

type row struct {
	id   int
	lane Lane
}

type role int

const (
	data      role = iota
	key            // id, and the constant second half of a composite key
	generated      // from id
	timestamp      // ON UPDATE CURRENT_TIMESTAMP
)

type column struct {
	dataType
	name       string
	role       role
	kind       kind
	nullable   bool
	attributes string
	lane       Lane
}

func (c *column) definition() string { return dbtest.Quote(c.name) + " " + c.sql + c.attributes }

func (t *table) quoted() string { return dbtest.Quote(t.name) }

func (t *table) columnsWhere(keep func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !keep(c) })
}

func (g *Generator) newTable(kind keyKind) *table {
	id := &column{name: "id", role: key, attributes: " NOT NULL"}
	id.sql = pick(g, "INT", "BIGINT UNSIGNED", "MEDIUMINT")
	t := &table{name: g.name("t"), key: kind, columns: []*column{id}}
	switch kind {
	case autoIncrementKey:
		id.attributes += " AUTO_INCREMENT"
	case compositeKey:
		t.columns = append(t.columns, &column{name: "part", role: key, dataType: dataType{sql: "VARCHAR(8) NOT NULL DEFAULT 'Pa'"}})
	}
	for i := range randomColumns {
		c := g.newColumn(!g.oneIn(4))
		c.lane = LaneA + Lane(i%2)
		t.columns = append(t.columns, c)
	}
	if kind != autoIncrementKey && g.oneIn(2) {
		sql := "BIGINT AS (id * 2) " + pick(g, "VIRTUAL", "STORED")
		t.columns = append(t.columns, &column{name: g.name("g"), role: generated, dataType: dataType{sql: sql}})
	}
	if g.oneIn(3) {
		sql := "TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3)"
		t.columns = append(t.columns, &column{name: g.name("u"), role: timestamp, dataType: dataType{sql: sql}})
	}
	g.Shuffle(len(t.columns), func(i, j int) { t.columns[i], t.columns[j] = t.columns[j], t.columns[i] })
	return t
}

func (g *Generator) newColumn(nullable bool) *column {
	if len(g.kinds) == 0 {
		g.kinds = g.allKinds()
		g.Shuffle(len(g.kinds), func(i, j int) { g.kinds[i], g.kinds[j] = g.kinds[j], g.kinds[i] })
	}
	c := &column{name: g.name("c"), kind: g.kinds[0], nullable: nullable, attributes: " NOT NULL", lane: pick(g, LaneA, LaneB)}
	g.kinds = g.kinds[1:]
	c.dataType = c.kind()
	if nullable {
		c.attributes = " NULL"
		if g.server.Version >= 80023 && g.oneIn(10) {
			c.attributes += " INVISIBLE"
		}
	}
	if g.oneIn(8) {
		c.attributes += " COMMENT 'it''s, (not) NULL'"
	}
	return c
}

func (g *Generator) createTable(t *table) string {
	var lines []string
	for _, c := range t.columns {
		lines = append(lines, c.definition())
	}
	switch t.key {
	case primaryKey, autoIncrementKey:
		lines = append(lines, "PRIMARY KEY (id)")
	case compositeKey:
		lines = append(lines, "PRIMARY KEY (part, id)")
	case uniqueKey:
		lines = append(lines, "UNIQUE KEY (id)")
	}
	options := pick(g, "", " ENGINE=InnoDB", " DEFAULT CHARSET=utf8mb4", " CHARACTER SET cp1251", " COLLATE latin1_bin")
	return fmt.Sprintf("CREATE TABLE %s (\n  %s\n)%s", t.quoted(), strings.Join(lines, ",\n  "), options)
}
