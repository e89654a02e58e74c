package schema_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// ddlMaker writes random DDL from few names, so that clauses often collide.
// The server decides which statements are valid.
type ddlMaker struct {
	*rand.Rand
	mariaDB bool
	columns []string // those that the table has now
	keys    []string
}

func (m *ddlMaker) pick(options ...string) string { return options[m.IntN(len(options))] }

func (m *ddlMaker) vendor(mariaDB, mySQL []string) string {
	if m.mariaDB {
		return m.pick(mariaDB...)
	}
	return m.pick(mySQL...)
}

func (m *ddlMaker) anyName() string {
	return m.pick("a", "b", "c", "D", "e", "f", "g", "`h h`", "period", "`first`", "é", "vector", "comment")
}

func (m *ddlMaker) oldName() string {
	if m.IntN(8) == 0 {
		return m.anyName()
	}
	return "`" + m.pick(m.columns...) + "`"
}

func (m *ddlMaker) charset() string { return m.pick("latin1", "utf8mb4", "utf8", "gbk", "ucs2") }

func (m *ddlMaker) dataType() string {
	switch m.IntN(8) {
	case 0, 1, 2:
		return m.pick("INT", "INT", "INT", "BIGINT(20)", "MEDIUMINT", "DECIMAL", "NUMERIC(12,3)", "FLOAT(30)", "REAL", "FLOAT(7,2)") +
			m.pick("", "", " UNSIGNED", " ZEROFILL")
	case 3, 4, 5:
		return m.pick("VARCHAR(20)", "CHAR", "CHAR VARYING(900)", "TEXT", "TINYTEXT", "TEXT(100)", "LONG", "ENUM('x ','it''s',',')", "SET('p','q')") +
			m.pick("", "", " CHARACTER SET "+m.charset(), " COLLATE latin1_bin", " BINARY", " CHARSET binary")
	case 6:
		return m.pick("BOOL", "BIT(9)", "YEAR", "DATE", "TIME(3)", "DATETIME", "TIMESTAMP", "TIMESTAMP(2) NULL", "JSON", "BLOB(300)",
			"VARBINARY(9)", "NCHAR(3)", "SERIAL", "DATETIME DEFAULT NOW() ON UPDATE NOW()", "INT AS (1 + 1)", "INT AS (2) STORED")
	}
	return m.vendor([]string{"UUID", "INET6", "INET4", "VARCHAR(50) COMPRESSED", "BLOB COMPRESSED=zlib", "INT AS (3) PERSISTENT"},
		[]string{"INT DEFAULT (1 + 2)", "INT COLUMN_FORMAT FIXED", "INT CHECK (1 < 2)"})
}

func (m *ddlMaker) definition() string {
	return m.dataType() + m.pick("", "", "", "", " NOT NULL", " NOT NULL", " DEFAULT NULL", " COMMENT 'NOT NULL, FIRST'", " UNIQUE",
		" NOT NULL UNIQUE KEY", " PRIMARY KEY", " INVISIBLE")
}

func (m *ddlMaker) place() string {
	return m.pick("", "", "", " FIRST", " AFTER "+m.oldName(), " AFTER "+m.anyName())
}

func (m *ddlMaker) onMariaDB(text string) string {
	return m.vendor([]string{"", "", text}, []string{""})
}

func (m *ddlMaker) keyClause() string {
	parts := m.pick("("+m.oldName()+")", "("+m.oldName()+", "+m.oldName()+" DESC)", "("+m.oldName()+"(3))")
	name, old := m.pick("", "", "k1 ", "k2 "), "`"+m.pick(append(m.keys, "k1")...)+"`"
	return m.pick("ADD UNIQUE "+m.onMariaDB("IF NOT EXISTS ")+name+parts, "ADD INDEX "+name+parts, "ADD CONSTRAINT "+name+"UNIQUE KEY "+parts,
		"ADD PRIMARY KEY "+parts, "DROP PRIMARY KEY", "DROP KEY "+m.onMariaDB("IF EXISTS ")+old, "DROP INDEX "+old, "DROP CONSTRAINT "+old,
		"RENAME KEY "+old+" TO k2", m.vendor([]string{"ADD UNIQUE " + parts + " USING HASH"}, []string{"ADD KEY ((" + m.oldName() + " + 1))"}))
}

func (m *ddlMaker) clause() string {
	ifExists := m.onMariaDB("IF EXISTS ")
	switch m.IntN(14) {
	case 0, 1, 2:
		return "ADD " + m.pick("", "COLUMN ") + m.onMariaDB("IF NOT EXISTS ") + m.anyName() + " " + m.definition() + m.place()
	case 3:
		return fmt.Sprintf("ADD (%s %s, %s %s)", m.anyName(), m.definition(), m.anyName(), m.definition())
	case 4, 5:
		return "DROP " + m.pick("", "COLUMN ") + ifExists + m.oldName()
	case 6:
		return "MODIFY " + ifExists + m.oldName() + " " + m.definition() + m.place()
	case 7:
		return "CHANGE " + ifExists + m.oldName() + " " + m.anyName() + " " + m.definition() + m.place()
	case 8:
		a, b := m.oldName(), m.oldName()
		return m.pick("RENAME COLUMN "+a+" TO "+m.anyName(), fmt.Sprintf("RENAME COLUMN %s TO %s, RENAME COLUMN %[2]s TO %[1]s", a, b),
			fmt.Sprintf("CHANGE %s %s INT, CHANGE %[2]s %[1]s INT", a, b))
	case 9, 10, 11:
		return m.keyClause()
	case 12:
		return m.pick("CONVERT TO CHARACTER SET "+m.pick("latin1", "utf8mb4", "gbk"), "DEFAULT CHARSET="+m.charset(), "COLLATE latin1_bin COMMENT='x'",
			"ALTER "+m.oldName()+" SET DEFAULT 1", "FORCE", "ALGORITHM=COPY", "ORDER BY "+m.oldName())
	}
	return m.vendor([]string{"ADD SYSTEM VERSIONING", "DROP SYSTEM VERSIONING", "ENGINE=MyISAM", "ENGINE InnoDB"},
		[]string{"ALTER COLUMN " + m.oldName() + " SET INVISIBLE", "ALTER " + m.oldName() + " SET VISIBLE"})
}

func (m *ddlMaker) create(table string) string {
	return fmt.Sprintf("CREATE TABLE %s (a %s, b INT, c INT, e %s)%s", table, m.definition(), m.definition(), m.pick("", " CHARSET "+m.charset()))
}

func (m *ddlMaker) alter(table string) string {
	clauses := make([]string, 1+m.IntN(3))
	for i := range clauses {
		clauses[i] = m.clause()
	}
	return "ALTER TABLE " + table + " " + strings.Join(clauses, ", ")
}
