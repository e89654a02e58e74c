package model

// Fact is a named piece of text.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// EventDetail is what the detail pane says about one event before more is asked for.
type EventDetail struct {
	Event   EventRow `json:"event"`
	Problem string   `json:"problem,omitempty"` // what could not be read
	Warning string   `json:"warning,omitempty"`
	// Facts are the fields of its body: for a statement, the session that ran it.
	Facts []Fact `json:"facts,omitempty"`
	// Statement is its own or the one behind its rows. The event StatementSeq holds all of it.
	Statement    *Statement `json:"statement,omitempty"`
	StatementSeq int64      `json:"statementSeq"`

	Table    *TableDetail  `json:"table,omitempty"`
	Rows     *RowsDetail   `json:"rows,omitempty"`
	Buffers  []Buffer      `json:"buffers,omitempty"`
	Pictures []PictureKind `json:"pictures,omitempty"`
}

// TableDetail is the table of a table map, rows event or fragment.
type TableDetail struct {
	Named   bool           `json:"named"`
	Source  string         `json:"source"` // of the names, in a few words
	Note    string         `json:"note,omitempty"`
	Columns []ColumnDetail `json:"columns,omitempty"` // only for a table map
}

// ColumnDetail describes one column of a table.
type ColumnDetail struct {
	Name       string `json:"name"`
	Type       string `json:"type"`
	Charset    string `json:"charset,omitempty"`
	Attributes string `json:"attributes,omitempty"`
}

// RowsDetail introduces the rows of an event, or of the group that a fragment is part of.
type RowsDetail struct {
	Seq   int64  `json:"seq"` // the event that yields them
	Count int    `json:"count"`
	Image string `json:"image"` // the binlog_row_image that logs these columns
	// Matching counts the rows that the filter picks, if it picks only some. First is then the first of those.
	Matching int       `json:"matching,omitempty"`
	First    RowChange `json:"first"`
}

// RowLine is one row of a rows event in a list of them.
type RowLine struct {
	Row  int    `json:"row"`
	Op   string `json:"op"`
	Text string `json:"text"`
}

// BufferKind names one form of an event's bytes.
type BufferKind string

// The forms.
const (
	BufferLogged   BufferKind = "Logged"
	BufferUnpacked BufferKind = "Unpacked"
	BufferJoined   BufferKind = "Joined"
)

// Buffer is one form of an event's bytes.
type Buffer struct {
	Kind BufferKind `json:"kind"`
	Seq  int64      `json:"seq"` // the event to ask for it
	Size int64      `json:"size"`
	// Position is that of its first byte in the file, or -1 if it does not lie there as one run.
	Position int64  `json:"pos"`
	Note     string `json:"note,omitempty"`
}

// Field is a named range of a Buffer, [Start, End), with its decoded value.
type Field struct {
	Name     string  `json:"name"`
	Value    string  `json:"value,omitempty"`
	Start    int64   `json:"start"`
	End      int64   `json:"end"`
	Children []Field `json:"children,omitempty"`
	// Lazy marks a field whose children are sent only when a byte in it is asked about.
	Lazy bool `json:"lazy,omitempty"`
}

// HexWidth is the number of bytes in a full HexLine.
const HexWidth = 16

// HexLine is one line of a hex view.
type HexLine struct {
	Bytes  []byte `json:"b"`
	Hidden uint16 `json:"h,omitempty"` // a bit for each byte that is withheld, and given as zero
}

// Form is a way of looking at a long value or statement.
type Form string

// The forms.
const (
	FormPretty Form = "Formatted"
	FormText   Form = "Text"
	FormBytes  Form = "Bytes"
)

// Content is a page of a long value or statement.
type Content struct {
	Forms []Form `json:"forms"` // the best first
	Form  Form   `json:"form"`
	Facts []Fact `json:"facts,omitempty"`
	Size  int64  `json:"size"` // bytes in this form
	// Text is the bytes of a text form from From up to but not including To.
	Text string `json:"text,omitempty"`
	From int64  `json:"from"`
	To   int64  `json:"to"`
}

// MaxCopyBytes is the most text that one request for Content, or for a row as JSON, returns.
const MaxCopyBytes = 16 << 20
