package model

// SizeReport says what the bytes of the logs are spent on. Compressed events
// count as unpacked everywhere but in Stored.
type SizeReport struct {
	Bytes  int64 `json:"bytes"`
	Stored int64 `json:"stored"` // as the events lie in the logs
	// Minimal and NoBlob are Bytes under those settings of binlog_row_image.
	Minimal SizeEstimate `json:"minimal"`
	NoBlob  SizeEstimate `json:"noblob"`

	// Each list has the largest first. The last two may be cut short of their counts.
	Kinds       []SizeKind   `json:"kinds"`
	Tables      []SizeTable  `json:"tables"`
	Columns     []SizeColumn `json:"columns"`
	TableCount  int          `json:"tableCount"`
	ColumnCount int          `json:"columnCount"`

	Timeline  SizeTimeline `json:"timeline"`
	Batching  Batching     `json:"batching"`
	Fragments *Fragmenting `json:"fragments,omitempty"` // nil unless MariaDB wrote rows
}

// SizeEstimate is a size under another setting.
type SizeEstimate struct {
	Bytes int64 `json:"bytes"`
	// AtMost is more than Bytes where the logs do not tell a key, or the columns that were assigned.
	AtMost int64 `json:"atMost"`
}

// SizeKind totals the events of one type.
type SizeKind struct {
	Name   string `json:"name"`
	Events int64  `json:"events"`
	Bytes  int64  `json:"bytes"`
	Filter string `json:"filter"`
}

// SizeTable totals the table maps and rows events of one table.
type SizeTable struct {
	Name    string       `json:"name"` // "db.name"
	Filter  string       `json:"filter"`
	Rows    int64        `json:"rows"`
	Bytes   int64        `json:"bytes"`
	Before  int64        `json:"before"` // bytes of the values in before images
	After   int64        `json:"after"`
	Minimal SizeEstimate `json:"minimal"`
	NoBlob  SizeEstimate `json:"noblob"`
	Flags   []SizeFlag   `json:"flags,omitempty"`
}

// SizeFlag is something to know before relying on a table's estimates.
type SizeFlag struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Warn  bool   `json:"warn,omitempty"` // it speaks against MINIMAL
}

// SizeColumn totals the values of one column.
type SizeColumn struct {
	Table  string `json:"table"`
	Name   string `json:"name"`
	Type   string `json:"type"`
	Filter string `json:"filter"` // its table's
	Bytes  int64  `json:"bytes"`
	// Unchanged is the part logged by updates that left the value as it was.
	Unchanged int64 `json:"unchanged"`
}

// SizeTimeline is when the bytes were written.
type SizeTimeline struct {
	Start  int64        `json:"start"`
	Step   int64        `json:"step"`   // seconds
	Series []SizeSeries `json:"series"` // the largest tables, and last all the rest
	Peak   *SizeRise    `json:"peak,omitempty"`
	Growth *SizeRise    `json:"growth,omitempty"` // a lasting rise, if there is one
}

// SizeSeries is the bytes of one table in each step of a timeline.
type SizeSeries struct {
	Name   string  `json:"name"`
	Filter string  `json:"filter,omitempty"`
	Bytes  []int64 `json:"bytes"`
}

// SizeRise is a stretch of time in which more was written than before it, or than is usual.
type SizeRise struct {
	From  int64 `json:"from"`
	To    int64 `json:"to"`    // its last second
	Bytes int64 `json:"bytes"` // in each step, on average
	Usual int64 `json:"usual"`
	// Series is the one that rose most, and Added its part of the rise.
	Series int   `json:"series"`
	Added  int64 `json:"added"`
}

// Batching is how the rows of statements were cut into events.
type Batching struct {
	// Batches counts the unbroken runs of one operation on one table in one
	// statement, and Split those that took several events.
	Batches int64 `json:"batches"`
	Split   int64 `json:"split"`
	Events  int64 `json:"events"`
	// MostEvents is of the batch that took the most, which MostFilter selects.
	MostEvents int64  `json:"mostEvents"`
	MostFilter string `json:"mostFilter,omitempty"`
	LargestRow int64  `json:"largestRow"`
	LargestSeq int64  `json:"largestSeq"` // the event that holds it
	// Sizes counts rows events, fragments joined, by powers of two.
	Sizes []SizeClass `json:"sizes"`
	// Settings is what each binlog_row_event_max_size would give.
	Settings []SizeSetting `json:"settings"`
}

// SizeClass counts the rows events of at least From bytes, and fewer than twice that.
type SizeClass struct {
	From   int64  `json:"from"`
	Events int64  `json:"events"`
	Bytes  int64  `json:"bytes"`
	Filter string `json:"filter"`
}

// Fragmenting is how rows events were cut into Partial_rows events.
type Fragmenting struct {
	Groups    int64 `json:"groups"`
	Fragments int64 `json:"fragments"`
	Largest   int64 `json:"largest"`   // the bytes of the largest event that was cut
	Threshold int64 `json:"threshold"` // the largest that the fragments show; 0 without any
	// Settings is what each binlog_row_event_fragment_threshold would give.
	Settings []SizeSetting `json:"settings"`
}

// SizeSetting is what one value of a server variable would give.
type SizeSetting struct {
	Value  int64 `json:"value"`
	Cut    int64 `json:"cut"`    // batches that are split, or events that are fragmented
	Events int64 `json:"events"` // rows events, or fragments
	Change int64 `json:"change"` // to the size of the logs, in bytes
}

// MinimalWarning goes with every estimate for another row image.
const MinimalWarning = "MINIMAL leaves out the old values, so it rules out undo, and NOBLOB does so for BLOB and TEXT columns. " +
	"Both need replicas with the same columns, keys and defaults, and can break change-data-capture tools."
