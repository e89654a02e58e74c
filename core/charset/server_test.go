package charset_test

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"binlens/core/charset"
	"binlens/internal/dbtest"
)

// codesSQL selects every byte sequence that could be one character of the set,
// and of GB18030's million four-byte codes a part.
func codesSQL(set *charset.Charset) string {
	sql := "SELECT CHAR(n) AS code FROM b"
	if set.MaxBytes > 1 {
		sql += " UNION ALL SELECT CHAR(x.n, y.n) FROM b x, b y WHERE x.n > 128 AND y.n >= 64"
	}
	if set.MaxBytes == 3 {
		sql += " UNION ALL SELECT CHAR(143, x.n, y.n) FROM b x, b y WHERE x.n > 160 AND y.n > 160"
	}
	if set.MaxBytes == 4 {
		sql += " UNION ALL SELECT CHAR(w.n, x.n, y.n, z.n) FROM b w, b x, b y, b z WHERE w.n IN (129, 130, 131, 144)" +
			" AND x.n BETWEEN 48 AND 57 AND y.n BETWEEN 129 AND 254 AND z.n BETWEEN 48 AND 57"
	}
	return sql
}

func TestEveryCodeDecodesAsOnTheServer(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		numbers := make([]string, 256)
		for n := range numbers {
			numbers[n] = strconv.Itoa(n)
		}
		db.Exec("SET sql_mode = ''", "CREATE DATABASE d", "USE d", "CREATE TABLE b (n INT PRIMARY KEY)",
			"INSERT INTO b VALUES ("+strings.Join(numbers, "), (")+")")
		for _, row := range db.Rows("SHOW CHARACTER SET") {
			set := charset.ByName(row[0])
			if set == nil || strconv.Itoa(set.MaxBytes) != row[3] {
				t.Fatalf("%v is %+v", row, set)
			}
			if set != charset.Binary && !set.IsUTF8() && set.MinBytes == 1 {
				checkCodes(t, db, set)
			}
			checkStored(t, db, set)
		}
		checkCollations(t, db)
	})
}

func checkCodes(t *testing.T, db *dbtest.DB, set *charset.Charset) {
	text := fmt.Sprintf("CONVERT(CONVERT(code USING %s) USING utf8mb4)", set.Name)
	query := fmt.Sprintf("SELECT HEX(code), %s, HEX(CONVERT(%[1]s USING %s)) FROM (%s) codes", text, set.Name, codesSQL(set))
	for _, row := range db.Rows(query) {
		code, _ := hex.DecodeString(row[0])
		want := row[1]
		// A server gives ? or U+FFFD, or nothing, for what it cannot convert.
		assigned := utf8.RuneCountInString(want) == 1 && want != "\ufffd" && (want != "?" || row[0] == "3F")
		got, ok := set.AppendUTF8(nil, code)
		if _, first := set.AppendUTF8(nil, code[:1]); first && len(code) > 1 {
			continue // two characters
		}
		if ok != assigned || ok && (string(got) != want || set.Reversible && row[2] != row[0]) {
			t.Fatalf("%s %s is %q (%v); the server has %q, and back %s", set.Name, row[0], got, ok, want, row[2])
		}
	}
}

func checkStored(t *testing.T, db *dbtest.DB, set *charset.Charset) {
	all := []rune{'😀'}
	for r := rune(1); r < utf8.RuneError; r++ {
		if utf8.ValidRune(r) {
			all = append(all, r)
		}
	}
	want := []rune(db.Value(fmt.Sprintf("SELECT CONVERT(CONVERT(_utf8mb4 X'%X' USING %s) USING utf8mb4)", string(all), set.Name)))
	for i, got := range []rune(set.Stored(string(all))) {
		// The servers turn this one into a neighbour, by a slip in their table.
		if got != want[i] && (set.Name != "cp932" || all[i] != 0x6661) {
			t.Errorf("%s stores %U as %U; the server has %U", set.Name, all[i], got, want[i])
		}
	}
}

func checkCollations(t *testing.T, db *dbtest.DB) {
	query := "SELECT id, character_set_name, collation_name FROM information_schema.collations"
	if db.MariaDB && db.Version >= 101000 {
		query = "SELECT id, character_set_name, full_collation_name FROM information_schema.collation_character_set_applicability"
	}
	for _, row := range db.Rows(query) {
		id, _ := strconv.Atoi(row[0])
		name := strings.NewReplacer("utf8_", "utf8mb3_", "_mysql561", "").Replace(row[2])
		if charset.ByCollationID(id) != charset.ByName(row[1]) || charset.CollationName(id) != name {
			t.Errorf("%v is %q of %+v", row, charset.CollationName(id), charset.ByCollationID(id))
		}
	}
}
