// Package keys reads the key files of MariaDB and the keyrings of MySQL.
package keys

// Key is one key that may unlock a log.
type Key struct {
	ID     string
	Secret []byte
}

// Ring is the keys of any number of files. It travels by gob.
type Ring struct{ Keys []Key }
