package ddl_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/core/ddl"
	"binlens/core/sqltext"
)

func parse(t *testing.T, sql string) ddl.Statement {
	t.Helper()
	s, err := ddl.Parse(sql, ddl.Context{DB: "d", MariaDB: true})
	if err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
	return s
}

func TestTypes(t *testing.T) {
	for written, want := range map[string]string{
		"INT8(20) ZEROFILL": "bigint unsigned", "BOOLEAN": "tinyint", "SERIAL": "bigint unsigned", "FIXED": "decimal(10,0)",
		"DOUBLE PRECISION(9,2)": "double(9,2)", "FLOAT(24)": "float", "FLOAT(25)": "double", "BIT": "bit(1)", "YEAR(4)": "year",
		"NATIONAL CHARACTER VARYING(3)": "varchar(3)", "NCHAR VARCHAR(3)": "varchar(3)", "CHAR(2) BYTE": "binary(2)",
		"CHAR CHARACTER SET binary": "binary(1)", "LONG VARBINARY": "mediumblob", "LONG VARCHAR": "mediumtext",
		"TIMESTAMP(3)": "timestamp(3)", `SET('a''', "b")`: "set('a''','b')", "POINT SRID 4326": "point", "VECTOR(3)": "vector(3)",
		"longtext CHECK (json_valid(`c`))": "json", "oracle_schema.date": "datetime", "INET6": "inet6",
	} {
		col := parse(t, "CREATE TABLE t (c "+written+")").(*ddl.CreateTable).Columns[0]
		if got := col.Type.Declared(charset.ByName(col.Charset)); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

// Each statement means the same as its plainer form.
func TestSpellings(t *testing.T) {
	for odd, plain := range map[string]string{
		"create /* c */ table `d` . `t` ( `a` int default -1 comment 'NOT NULL' ) row_format dynamic, `x`=1":         "CREATE TABLE t (a INT DEFAULT 0)",
		"CREATE TABLE t (a INT DEFAULT NEXT VALUE FOR first, CONSTRAINT c CHECK (a > 0) NOT ENFORCED)":               "CREATE TABLE t (a INT DEFAULT 0)",
		"CREATE TABLE t (a INT NOT NULL DEFAULT NULL) /*!50100 PARTITION BY LIST (a) (PARTITION p VALUES IN (1)) */": "CREATE TABLE t (a INT NOT NULL)",
		"ALTER IGNORE TABLE t WAIT 5 ADD COLUMN (a INT), LOCK=NONE, ALTER INDEX i INVISIBLE;":                        "ALTER TABLE t ADD a INT",
		"ALTER TABLE t ORDER BY a DESC, b, MODIFY t.a INT":                                                           "ALTER TABLE t CHANGE a a INT",
		"ALTER TABLE t DROP PARTITION a, b":                                                                          "ALTER TABLE t DISCARD TABLESPACE",
		"ALTER TABLE t DEFAULT COLLATE = latin1_bin":                                                                 "ALTER TABLE t CHARSET latin1 COLLATE latin1_bin",
		"ALTER TABLE t COLLATE uca1400_ai_ci":                                                                        "ALTER TABLE t DEFAULT COLLATE = UCA1400_AI_CI",
		"CREATE OR REPLACE UNIQUE INDEX i USING BTREE ON t (a(3) ASC) ALGORITHM=COPY":                                "ALTER TABLE t DROP KEY IF EXISTS i, ADD UNIQUE i (a(3))",
		"DROP INDEX `PRIMARY` ON t":                                                                                  "ALTER TABLE t DROP PRIMARY KEY",
		"ALTER SCHEMA DEFAULT CHAR SET gbk":                                                                          "ALTER DATABASE d CHARSET gbk",
		"CREATE TABLE t AS TABLE u":                                                                                  "CREATE TABLE t SELECT DISTINCT d.u.* FROM u x WHERE a IN (1, 2)",
		"CREATE VIEW v AS SELECT 1":                                                                                  "TRUNCATE t",
	} {
		if got, want := parse(t, odd), parse(t, plain); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", odd, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for sql, want := range map[string]string{
		"CREATE TABLE t (a INT":                                          "expected ) at byte 21, found the end of the statement",
		"CREATE TABLE t (a INT COMMENT 'secret":                          "expected a closing quote at byte 30, found a string",
		"CREATE TABLE t ENGINE=CONNECT":                                  "expected a list of columns at byte 29, found the end of the statement",
		"ALTER TABLE t ADD a CHAR(99999999999)":                          `expected a number at byte 25, found "99999999999"`,
		"RENAME TABLE a b":                                               `expected TO at byte 15, found "b"`,
		"ALTER TABLE t FORCE" + strings.Repeat(",FORCE", ddl.MaxClauses): `expected at most 8192 clauses at byte 49166, found "FORCE"`,
	} {
		if _, err := ddl.Parse(sql, ddl.Context{}); err == nil || err.Error() != want {
			t.Errorf("%.50s: got %v, want %s", sql, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("CREATE TABLE t (a DEC(3,1) KEY, b SET('x', 0x61) CHARSET gbk, FOREIGN KEY (a) REFERENCES u (b) ON DELETE SET NULL) SELECT a AS c FROM u", uint64(0))
	f.Add("ALTER TABLE t MODIFY a TEXT(9) AFTER b, DROP KEY k, RENAME TO u, ADD UNIQUE (a(3), (b)), ORDER BY a, CONVERT TO CHARSET x", uint64(sqltext.Oracle))
	f.Add("CREATE DEFINER=a@b TRIGGER g AFTER INSERT ON t", uint64(sqltext.ANSIQuotes))
	f.Fuzz(func(t *testing.T, sql string, mode uint64) {
		s, err := ddl.Parse(sql, ddl.Context{Mode: sqltext.Mode(mode), MariaDB: mode&2 != 0})
		if syntax, ok := errors.AsType[*ddl.SyntaxError](err); err != nil && (!ok || s != nil || syntax.Offset > len(sql)) {
			t.Fatalf("%v with %+v", err, s)
		}
		if create, ok := s.(*ddl.CreateTable); ok {
			for _, col := range create.Columns {
				if col.Name == "" || col.Type.Declared(nil) == "" {
					t.Fatalf("incomplete column %+v", col)
				}
			}
		}
	})
}

func ExampleParse() {
	s, _ := ddl.Parse("ALTER TABLE orders CHANGE amount total NUMERIC(9,2) AFTER id", ddl.Context{DB: "shop"})
	alter := s.(*ddl.AlterTable)
	change := alter.Columns[0]
	fmt.Println(alter.Name, change.Old, change.Name, change.Type.Declared(nil), change.After)
	// Output: shop.orders amount total decimal(9,2) id
}
