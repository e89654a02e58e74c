package model

// ValueState says why a value has no ordinary text. It is empty for one that has.
type ValueState string

// The states.
const (
	ValueNull        ValueState = "null"
	ValueNotLogged   ValueState = "not-logged"
	ValueMasked      ValueState = "masked"
	ValueSecret      ValueState = "secret"      // a password or hash that was not revealed
	ValueUndecodable ValueState = "undecodable" // Text is its bytes in hex
)

// ValueKind says how a value's text is written.
type ValueKind string

// The kinds.
const (
	KindText      ValueKind = ""
	KindNumber    ValueKind = "number"
	KindTimestamp ValueKind = "timestamp" // in UTC
	KindOrdinal   ValueKind = "ordinal"   // the number of an ENUM or SET whose labels are unknown
	KindBytes     ValueKind = "bytes"     // 0x and hex
	KindJSON      ValueKind = "json"
	KindJSONDiff  ValueKind = "json-diff" // a list of changes to a document that is not logged
	KindGeometry  ValueKind = "geometry"  // well-known text
	KindVector    ValueKind = "vector"
)

// Value is one column of one row image, ready to be shown.
type Value struct {
	State ValueState `json:"state,omitempty"`
	Kind  ValueKind  `json:"kind,omitempty"`
	Text  string     `json:"text,omitempty"`
	// Clipped says that the text goes on, and Skipped that its start is left
	// out too. Size is then the bytes of the whole value.
	Clipped bool `json:"clipped,omitempty"`
	Skipped bool `json:"skipped,omitempty"`
	Size    int  `json:"size,omitempty"`
	// Doubt says in a few words why Text may not be what the server shows.
	Doubt string `json:"doubt,omitempty"`
	// Unsigned is the other reading of a negative integer whose sign is unknown.
	Unsigned string `json:"unsigned,omitempty"`
}

// Whole reports whether Text is all of the value.
func (v *Value) Whole() bool { return v.State == "" && !v.Clipped && !v.Skipped }

// ColumnChange is one column of a RowChange.
type ColumnChange struct {
	Index int    `json:"index"` // in the table, from 0
	Name  string `json:"name"`  // @1, @2 and so on when unknown
	Type  string `json:"type,omitempty"`
	Key   bool   `json:"key,omitempty"`
	// Before and After are nil for the image that the event lacks.
	Before *Value `json:"before,omitempty"`
	After  *Value `json:"after,omitempty"`
	// Changed marks a column that an update gave another value, or assigned
	// without logging the old one.
	Changed bool `json:"changed,omitempty"`
}

// RowChange is one row that was inserted, updated or deleted.
type RowChange struct {
	Seq   int64  `json:"seq"` // of its rows event
	Row   int    `json:"row"` // in that event, from 0
	DB    string `json:"db"`
	Table string `json:"table"`
	// Op is "insert", "update" or "delete": what happened to the row. Where a
	// system-versioned table logs it as something else, Note says so.
	Op      string         `json:"op"`
	Note    string         `json:"note,omitempty"`
	Outcome Outcome        `json:"outcome,omitempty"`
	Columns []ColumnChange `json:"columns"`
}

// Statement is the text of a statement, or its start, ready to be shown.
type Statement struct {
	Text    string `json:"text"`
	Size    int    `json:"size"` // bytes of all of it, as logged
	Clipped bool   `json:"clipped,omitempty"`
	Secret  bool   `json:"secret,omitempty"` // a password in it is hidden
}
