package event

import "binlens/core/wire"

// The kinds of IntvarEvent.
const (
	LastInsertID = 1
	InsertID     = 2
)

const intvarNames nameList = "INVALID_INT LAST_INSERT_ID INSERT_ID"

// IntvarEvent gives the next statement an auto-increment value.
type IntvarEvent struct {
	Kind  uint8
	Value uint64
}

// Parse decodes the event.
func (e *IntvarEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.Kind = uint8(readEnum(&c, "Variable", 1, intvarNames))
	if e.Kind != LastInsertID && e.Kind != InsertID {
		c.Reject("Variable", 1, "is unknown")
	}
	e.Value = c.U64("Value")
	return c.Err()
}

// Name returns the session variable that the event sets.
func (e *IntvarEvent) Name() string { return intvarNames.at(uint64(e.Kind)) }

// RandEvent gives the next statement the state of RAND().
type RandEvent struct{ Seed1, Seed2 uint64 }

// Parse decodes the event.
func (e *RandEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.Seed1 = c.U64("rand_seed1")
	e.Seed2 = c.U64("rand_seed2")
	return c.Err()
}

// LoadBlockEvent is a part of the file of a LOAD DATA statement: a
// Begin_load_query or Append_block event or, with no Block, a Delete_file event.
type LoadBlockEvent struct {
	FileID uint32
	Block  []byte
}

// Parse decodes the event.
func (e *LoadBlockEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.FileID = c.U32("File id")
	e.Block = nil
	if c.Left() > 0 {
		e.Block = c.Text("Block", c.Left())
	}
	return c.Err()
}
