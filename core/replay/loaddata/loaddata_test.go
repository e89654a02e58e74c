package loaddata

import (
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/core/sqltext"
)

// What does convert is compared with real servers in package replay.
func TestRefusesWhatItCannotConvertExactly(t *testing.T) {
	const start = `LOAD DATA INFILE 'f' INTO TABLE t `
	for _, c := range []struct {
		sql, file string
		set       *charset.Charset
		want      string
	}{
		{"LOAD XML INFILE 'f' INTO TABLE t", "", nil, "XML"},
		{start + "FIELDS TERMINATED BY ''", "ab\n", nil, "definition"},
		{start + "FIELDS (a, b)", "1\n", nil, "too few fields"},
		{start + "FIELDS (a) SET a = 1", "1\n", nil, "no equivalent"},
		{start + "FIELDS (a)", "é\n", nil, "unknown"},
		{start + "FIELDS (a)", "\x81\x5c\n", charset.ByName("gbk"), "gbk"},
	} {
		s, err := Parse([]byte(c.sql), sqltext.Dialect{})
		if err == nil {
			_, err = s.Insert([]byte(c.file), c.set)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.sql, err, c.want)
		}
	}
}
