// Package markers gives tests logs in which every value, literal, password and
// name can be recognised. Real servers wrote them from testdata/workload.sql;
// go test ./internal/markers -update writes them again.
package markers

import (
	"bytes"
	"path/filepath"
	"testing"

	"binlens/internal/fixture"
)

// Passwords are found in each password and hash: as text, as hex, and as the servers hash them.
func Passwords() []string {
	return []string{"mkpass", "6d6b70617373", "feedface", "$a$005$"}
}

// Values are found in each row value and literal, and in the passwords.
func Values() []string {
	return append(Passwords(), "mkvalue", "6d6b76616c7565", "8675309", "1977-05-25", "4111111111111111", "5555 5555")
}

// All adds the marker in the names of databases, tables, columns and files.
func All() []string { return append(Values(), "mkname") }

// Find returns the text around the first of the markers that data holds in any case, or "".
func Find(data []byte, markers []string) string {
	const context = 100
	lower := bytes.ToLower(data)
	for _, marker := range markers {
		if i := bytes.Index(lower, []byte(marker)); i >= 0 {
			return string(lower[max(i-context, 0):min(i+len(marker)+context, len(lower))])
		}
	}
	return ""
}

// The logs. Each has the workload in row format and then in statement format.
const (
	MariaDB = "mkname-mariadb.000001" // no column names in table maps; compresses long events
	MySQL   = "mkname-mysql.000001"   // full metadata; compresses the transactions that write passwords
)

// Path returns the path of a log.
func Path(t testing.TB, log string) string {
	return filepath.Join(fixture.Root(t), "internal", "markers", "testdata", log)
}
