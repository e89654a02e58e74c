package secrets

import (
	"bytes"
	"slices"
	"strings"

	"binlens/core/rows"
	"binlens/core/value"
)

const systemDB = "mysql"

// isCredentialTable reports whether a table of the system database has passwords or hashes.
func isCredentialTable(name string) bool {
	name = strings.ToLower(strings.Trim(name, `"`))
	return strings.HasPrefix(name, "spider_") ||
		slices.Contains([]string{"user", "global_priv", "password_history", "servers", "slave_master_info"}, name)
}

// looksLikeCredentialTable is isCredentialTable for a name without its database.
// Applications have tables called user and servers too, so those take a second sign.
func looksLikeCredentialTable(name string, rest []byte) bool {
	const searched = 512
	has := func(text string) bool { return bytes.Contains(rest[:min(len(rest), searched)], []byte(text)) }
	switch name {
	case "user":
		return has("'N','N','N'") || has("'Y','Y','Y'")
	case "servers":
		return has("'mysql'") || has("'mariadb'")
	}
	return name == "global_priv" || name == "slave_master_info"
}

// InColumn reports whether a column holds passwords or hashes.
func InColumn(t *rows.Table, column int) bool {
	c := &t.Columns[column]
	switch {
	case !c.Type.IsString() && c.Type != value.TypeJSON:
		return false
	case !strings.EqualFold(t.DB, systemDB):
		return isSecretName(c.Name)
	case c.Name != "":
		// These are JSON documents with a hash or a password inside.
		return isSecretName(c.Name) || slices.Contains([]string{"Priv", "User_attributes", "Options"}, c.Name)
	case t.Name == "user" || t.Name == "global_priv" || t.Name == "password_history":
		return column > 1 // after Host and User
	case t.Name == "servers":
		const password, options = 4, 9
		return column == password || column >= options
	}
	return !hasNoCredentials(t.Name) // it may be a copy of one that has
}

func hasNoCredentials(table string) bool {
	return slices.ContainsFunc([]string{"time_zone", "help_", "gtid_", "innodb_", "rds_heartbeat"}, func(prefix string) bool {
		return strings.HasPrefix(table, prefix)
	})
}

// InTable reports whether any column of a table holds passwords or hashes.
func InTable(t *rows.Table) bool {
	for i := range t.Columns {
		if InColumn(t, i) {
			return true
		}
	}
	return false
}

// InVariable reports whether a user variable is a secret by its name or its value alone.
func InVariable(name, text []byte) bool { return isSecretName(name) || InText(text) }
