package rows

import "binlens/core/event"

// ImageKind is a setting of binlog_row_image.
type ImageKind uint8

// The kinds.
const (
	Full      ImageKind = iota // every column
	NoBlob                     // all but some BLOB, TEXT, JSON and geometry columns
	FullNoDup                  // MariaDB: a whole before image, and after it only what changed
	Minimal                    // the key before, and what was assigned after
)

// String returns the name of the setting.
func (k ImageKind) String() string {
	return [...]string{"FULL", "NOBLOB", "FULL_NODUP", "MINIMAL"}[k]
}

// ImageKind returns the fullest setting that logs the columns that an event has.
// The setting itself is not logged: a MINIMAL insert that assigns every column is
// a FULL one. Columns known to be generated or hidden do not count, since servers
// may leave them out of any image.
func (t *Table) ImageKind(r *event.RowsEvent) ImageKind {
	before, after := t.kindOf(r.Before), t.kindOf(r.After)
	if t.MariaDB && r.Op == event.Update && before == Full && after == Minimal {
		return FullNoDup
	}
	return max(before, after)
}

func (t *Table) kindOf(present []byte) ImageKind {
	kind := Full
	for i := range min(len(t.Columns), 8*len(present)) {
		switch c := &t.Columns[i]; {
		case hasBit(present, i) || c.Generated || c.Hidden:
		case c.Type.IsLarge():
			kind = NoBlob
		default:
			return Minimal
		}
	}
	return kind
}

// Logs reports whether an image with a bitmap of present columns holds a column.
// The bitmap is nil for the side that an event lacks.
func Logs(present []byte, column int) bool { return column/8 < len(present) && hasBit(present, column) }
