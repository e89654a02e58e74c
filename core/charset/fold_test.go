package charset_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

// Texts that fold alike must collide on the server. In the usual collations, the reverse holds too.
func TestFoldingAgreesWithTheServer(t *testing.T) {
	texts := []string{"a", "A", "a ", "A  ", "b", "i", "I", "é", "É", "e", "ä", "Ä", "ü", "y", "u", "ß", "s", "ss", "ñ", "n", "д", "Д", "ё", "е", "σ", "Σ", "ệ"}
	usual := []string{"utf8mb4_general_ci", "utf8mb4_unicode_ci", "utf8mb4_0900_ai_ci", "utf8mb4_bin", "utf8mb4_0900_bin", "utf8mb4_nopad_bin", "utf16_general_ci", "latin1_swedish_ci", "utf8mb4_uca1400_ai_ci"}
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("SET sql_mode = ''", "CREATE DATABASE d", "CREATE TABLE d.t (s VARCHAR(9) COLLATE utf8mb4_bin)", "INSERT INTO d.t VALUES ('"+strings.Join(texts, "'), ('")+"')")
		for _, row := range db.Rows("SELECT * FROM information_schema.collation_character_set_applicability") {
			set, name := charset.ByName(row[1]), row[0]
			if charset.ByName(name) == nil {
				name = set.Name + "_" + name
			}
			if set == charset.Binary {
				continue
			}
			f, converted := charset.FoldingOf(set, name), func(table string) string { return fmt.Sprintf("CONVERT(%s.s USING %s)", table, set.Name) }
			for _, pair := range db.Rows(fmt.Sprintf("SELECT a.s, b.s, HEX(%[1]s), HEX(%[2]s), %[1]s = %[2]s COLLATE %[3]s FROM d.t a, d.t b "+
				"WHERE HEX(a.s) < HEX(b.s) AND HEX(CONVERT(%[1]s USING utf8mb4)) = HEX(a.s) AND HEX(CONVERT(%[2]s USING utf8mb4)) = HEX(b.s)", converted("a"), converted("b"), name)) {
				folded := func(digits string) []byte {
					raw, err := hex.DecodeString(digits)
					fixture.Must(t, err)
					return f.Append(nil, raw, 0)
				}
				got, want := bytes.Equal(folded(pair[2]), folded(pair[3])), pair[4] == "1"
				if got && !want || want && !got && slices.Contains(usual, name) {
					t.Errorf("%s: %q = %q is %v", name, pair[0], pair[1], want)
				}
			}
		}
	})
}
