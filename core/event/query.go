package event

import (
	"binlens/core/charset"
	"binlens/core/wire"
)

// QueryEvent is a statement: a Query, Execute_load_query or Query_compressed event.
type QueryEvent struct {
	ThreadID  uint32
	ExecTime  uint32 // seconds
	ErrorCode uint16
	DB        []byte
	Status    []byte // see Vars
	SQL       []byte // in the client's character set; still deflated in Query_compressed
	SQLOffset int
	Load      LoadFile // of Execute_load_query only
}

// LoadFile ties a LOAD DATA statement to the blocks that hold its file.
type LoadFile struct {
	FileID             uint32
	NameStart, NameEnd uint32 // the part of SQL that names the file
	Duplicates         uint8  // 0 is an error, 1 IGNORE, 2 REPLACE
}

// Parse decodes the event. It looks into the status variables only for a trace.
func (e *QueryEvent) Parse(f *Format, data []byte, tr *wire.Trace) error {
	var c wire.Cursor
	c.Reset(data, HeaderSize, tr)
	t := typeOf(data)
	e.ThreadID = le.Uint32(c.Number("Thread id", 4))
	e.ExecTime = le.Uint32(c.Number("Execution time (s)", 4))
	dbSize := int(c.U8("Database length"))
	e.ErrorCode = c.U16("Error code")
	statusSize := int(c.U16("Status variables length"))
	e.Load = LoadFile{}
	if t == ExecuteLoadQuery {
		e.Load.read(&c)
	}
	if extra := HeaderSize + int(f.PostHeader[t]) - c.Pos(); extra > 0 {
		c.Bytes("Rest of the post-header", extra)
	}
	statusAt := c.Pos()
	e.Status = c.Bytes("Status variables", statusSize)
	var client *charset.Charset
	if c.Tracing() {
		client = traceStatus(f, data[:c.Pos()], statusAt, tr)
	}
	e.DB = c.Text("Database", dbSize)
	c.U8("Terminator")
	e.SQLOffset = c.Pos()
	e.SQL = c.Text("Statement", c.Left())
	if c.Tracing() && t != QueryCompressed {
		showStatement(&c, e.SQL, client)
	}
	return c.Err()
}

func (l *LoadFile) read(c *wire.Cursor) {
	l.FileID = c.U32("File id")
	l.NameStart = c.U32("File name start")
	l.NameEnd = c.U32("File name end")
	l.Duplicates = uint8(readEnum(c, "On duplicate key", 1, "error IGNORE REPLACE"))
}

// traceStatus breaks down the status variables that were just traced as one
// field, and returns the client's character set.
func traceStatus(f *Format, data []byte, start int, tr *wire.Trace) *charset.Charset {
	var parts wire.Trace
	var vars StatusVars
	c := wire.NewCursor(data, start, &parts)
	vars.read(&c, f)
	if err := c.Err(); err != nil {
		tr.Expand(err.Error(), nil)
	} else {
		tr.Expand("", parts.Fields)
	}
	return vars.Client()
}

// Vars decodes the session settings logged with the statement. On an error it
// also returns those before it. It allocates.
func (e *QueryEvent) Vars() (StatusVars, error) {
	var vars StatusVars
	c := wire.NewCursor(e.Status, 0, nil)
	vars.read(&c, &Format{}) // the vendor matters only to the names in a trace
	return vars, c.Err()
}

// StatementText returns the statement of a Rows_query or Annotate_rows event,
// in the client's character set.
func StatementText(_ *Format, data []byte) []byte {
	start := HeaderSize
	if typeOf(data) == RowsQuery {
		start++ // a length that overflows and that no reader uses
	}
	return data[min(start, len(data)):]
}
