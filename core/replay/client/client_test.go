package client

import (
	"testing"

	"binlens/core/sqltext"
)

func TestAppend(t *testing.T) {
	for sql, want := range map[string]string{
		`DO 'a;\'\\', "é"`:    `DO 'a;\'\\', "é"` + ";\n",
		"DO 1 -- it's":        "DO 1 -- it's\n;\n",
		"DO /* it's; */ a$b":  "DO /* it's; */ a$b;\n",
		"BEGIN DO 1;\r\nEND;": "DELIMITER ;;\nBEGIN DO 1;\r\nEND;\n;;\nDELIMITER ;\n",
		"DO 1 --":             "DO 1 --\n;\n",
	} {
		if got, ok := Append(nil, []byte(sql), 0); !ok || string(got) != want {
			t.Errorf("%q gives %q, want %q", sql, got, want)
		}
	}
}

func TestAppendRefusesWhatClientsMisread(t *testing.T) {
	for sql, mode := range map[string]sqltext.Mode{
		`DO \N`: 0, "DO `a\\`": 0, "DO 'a": 0, "DO /* a": 0, "DO 'a\r\n'": 0, "DO '\x00'": 0, "DO '\xe9'": 0, "DO 1;;": 0,
		`DO 1 # \q`: 0, "DO /*+ ' */ 1": 0, "DO /*M! ' */ 1": 0, "DO $$ 1": 0,
		`DO 'a\\'`: sqltext.NoBackslashEscapes, `DO "a\\"`: sqltext.ANSIQuotes,
	} {
		if got, ok := Append([]byte("kept"), []byte(sql), mode); ok || string(got) != "kept" {
			t.Errorf("%q is written as %q", sql, got)
		}
	}
}
