package source

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// serverFile is said of such files when there are logs beside them, as in a data directory.
const serverFile = "This is one of a server's other files, and holds no events."

// namedAsServerFile reports whether a name is one that servers give to files other than logs.
// It spares their content the search for events: a doublewrite file can look like a log without its start.
func namedAsServerFile(name string) bool {
	name = strings.ToLower(path.Base(name))
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.Contains(strings.Fields(".pem .cnf .err .pid .lock .flag .info .cache .dblwr .ibd .ibt .isl .frm .opt .par .sdi .trg .trn .myd .myi .mad .mai .csv .csm"), path.Ext(name)) ||
		slices.ContainsFunc(strings.Fields("ib_ #ib_ ibdata ibtmp undo_0 undo0 aria_log ddl_recovery tc.log mysql_upgrade_ mariadb_upgrade_ grastate.dat gvwstate.dat xtrabackup_ mariadb_backup_"), starts)
}

// isServerFile reports whether a file that starts like no log, key file or dump belongs to a server.
func (p *pick) isServerFile() bool {
	switch p.format {
	case formatRejected, formatText:
		return p.ofServer || namedAsServerFile(p.Name) || p.format == formatText && path.Ext(p.Name) == ".log"
	case formatHeadless, formatBlank:
		return namedAsServerFile(p.Name) && !hasFormatEvent(p.head)
	case formatSchema: // these can quote a CREATE TABLE
		return isQueryLog(p.head) || slices.Contains([]string{".err", ".TRG", ".CSV", ".MYD", ".MAD"}, path.Ext(p.Name))
	}
	return false
}

// isQueryLog recognises a general or slow query log by its first line.
func isQueryLog(head []byte) bool {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	return bytes.Contains(line, []byte(", Version: ")) && bytes.Contains(line, []byte("started with:"))
}
