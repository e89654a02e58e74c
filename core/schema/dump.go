package schema

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"binlens/core/charset"
	"binlens/core/ddl"
	"binlens/core/gtid"
	"binlens/core/schema/dumptext"
	"binlens/core/sqltext"
)

// MaxDumpDDL limits the bytes of definitions in one dump. Its data does not count.
const MaxDumpDDL = 128 << 20

// ErrNoDefinitions is why ReadDump refuses text that has no DDL.
var ErrNoDefinitions = errors.New("it has no CREATE TABLE statement; make a dump with mysqldump --no-data, or paste the output of SHOW CREATE TABLE")

// Dump is the DDL of a schema dump, and what the dump says of when it was taken.
type Dump struct {
	Name       string
	Statements []DumpStatement
	Problem    string // why the text could not be read to its end, if so
	MySQL      bool   // it is known not to be from MariaDB
	Snapshot   bool   // a dump tool wrote it in one run
	// Completed is the closing date read as UTC, in seconds, or 0.
	// It is really in the time zone of the machine that ran the tool.
	Completed int64
	Executed  gtid.Set // what the server had committed: MySQL's set, or MariaDB's last GTID in each domain
}

// DumpStatement is a statement in a dump.
type DumpStatement struct {
	Line    int
	DB, SQL string // in UTF-8; DB is "" when the dump names none
}

func atLine(n int) string { return fmt.Sprintf("Line %d: ", n) }

// ReadDump reads the output of mysqldump, mariadb-dump or SHOW CREATE TABLE,
// skipping any data. A statement that cannot be parsed is no error here: it is
// one of the History's problems.
func ReadDump(name string, r io.Reader) (*Dump, error) {
	reader := dumpReader{Dump: &Dump{Name: name}}
	scanner := dumptext.NewScanner(r)
	for scanner.Scan() {
		if item := scanner.Item(); item.Comment {
			reader.comment(string(item.Text))
		} else {
			reader.statement(item)
		}
		if reader.size > MaxDumpDDL {
			return nil, fmt.Errorf("line %d: it has more than %d MiB of definitions", scanner.Item().Line, MaxDumpDDL>>20)
		}
	}
	if err := scanner.Err(); errors.Is(err, dumptext.ErrUnclosed) {
		reader.Problem = atLine(scanner.Item().Line) + sentence(err.Error())
	} else if err != nil {
		return nil, err
	}
	if len(reader.Statements) == 0 {
		return nil, ErrNoDefinitions
	}
	if reader.runs > 1 {
		reader.Completed, reader.Executed = 0, gtid.Set{} // dumps were joined, and have no one date
	}
	reader.Snapshot = reader.runs == 1
	return reader.Dump, nil
}

// dumpReader tracks the session that a dump's statements would run in.
type dumpReader struct {
	*Dump
	db            string
	names, client *charset.Charset // from SET NAMES, and in force now
	runs          int              // headers of dump tools
	size          int
}

func (r *dumpReader) comment(line string) {
	text := strings.TrimSpace(strings.TrimPrefix(line, "--"))
	if _, db, ok := strings.Cut(text, "    Database: "); ok && strings.HasPrefix(text, "Host: ") {
		r.db = db
	} else if date, ok := strings.CutPrefix(text, "Dump completed on "); ok {
		if t, err := time.Parse(time.DateTime, strings.Join(strings.Fields(date), " ")); err == nil {
			r.Completed = t.Unix()
		}
	} else if dumptext.IsToolHeader(line) {
		r.runs++
	} else if strings.HasPrefix(text, "Server version\t") {
		r.MySQL = !strings.Contains(text, "MariaDB")
	} else if strings.HasPrefix(text, "SET GLOBAL gtid_slave_pos") {
		r.statement(dumptext.Item{Text: []byte(text)})
	}
}

func (r *dumpReader) statement(item dumptext.Item) {
	c := sqltext.NewCursor(item.Text, sqltext.Dialect{})
	switch {
	case c.Accept("USE"):
		r.db = decode([]byte(c.Token.Value()), r.client)
	case c.Accept("SET"):
		r.set(&c)
	case !c.Token.Is("DROP") && ddl.Concerns(item.Text): // a dump drops only to make way
		db := r.db
		if item.DB != "" {
			db = item.DB
		}
		r.Statements = append(r.Statements, DumpStatement{Line: item.Line, DB: db, SQL: decode(item.Text, r.client)})
		r.size += len(item.Text)
	}
}

func (r *dumpReader) set(c *sqltext.Cursor) {
	switch {
	case c.Accept("NAMES"):
		r.names = charset.ByName(c.Token.Value())
		r.client = r.names
	case c.Accept("CHARACTER_SET_CLIENT", "="):
		r.client = r.names
		if !c.Token.Is("@") {
			r.client = charset.ByName(c.Token.Value())
		}
	case c.Accept("@", "@", "GLOBAL", ".", "GTID_PURGED", "="), c.Accept("GLOBAL", "GTID_SLAVE_POS", "="):
		for ; !c.Done(); c.Take() {
			if set, err := gtid.ParseSet(c.Token.Value()); err == nil {
				r.Executed = set
			}
		}
	}
}

// A dump's date is in an unknown time zone, and both a dump and an ALTER can run for hours.
const (
	westmostZone = 12 * 60 * 60
	eastmostZone = 14 * 60 * 60
	longestRun   = 24 * 60 * 60
)

// canFallIn reports whether the dump's date allows it to have been taken while v was in force.
func (d *Dump) canFallIn(v *version) bool {
	return (v.begin == nil || d.side(v.begin) != later) && (v.end == nil || d.side(v.end) != earlier)
}

// side tells whether a statement ran earlier or later than the dump, or returns 0.
func (d *Dump) side(s *Statement) direction {
	if s.Gap {
		return 0 // a gap can last any time
	}
	for _, source := range d.Executed.Sources {
		origin, g := source.Origin, s.GTID
		switch {
		case origin.Kind != g.Kind || origin.UUID != g.UUID || origin.Domain != g.Domain:
		case g.Kind == gtid.MySQL && d.Executed.Contains(g):
			return earlier
		case g.Kind == gtid.MySQL:
			return later
		case origin.Server != g.Server: // the dump may be of an unrelated server that uses the same domain
		case g.Number <= source.Intervals[0].Last:
			return earlier
		default:
			return later
		}
	}
	switch t := int64(s.Time); {
	case t == 0 || d.Completed == 0:
	case t > d.Completed+westmostZone:
		return later
	case t < d.Completed-eastmostZone-longestRun:
		return earlier
	}
	return 0
}
