package replay

import (
	"bytes"
	"errors"
	"strconv"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/replay/client"
	"binlens/core/sqltext"
)

// MaxLoadBytes is the largest file of a LOAD DATA that a script holds. It
// becomes one statement, which has to fit the server's max_allowed_packet.
const MaxLoadBytes = 16 << 20

var errContext = errors.New("an event that sets it up cannot be read or written as SQL")

// statementContext gathers the events that set up the next statement.
type statementContext struct {
	last  int64 // the latest event seen
	known bool  // none that belong to the next statement were missed

	variables []byte // as SQL in UTF-8
	counters  []byte // as SQL in ASCII
	file      []byte
	hasFile   bool
	err       error
}

// startsContext reports whether no event before this one bears on the next statement.
func startsContext(e *decode.Event) bool {
	return e.Begins || e.IsQuery() || e.Op != event.NoOp || e.Kind == event.DeleteFile
}

// knows reports whether the context of a statement is all there.
func (c *statementContext) knows(e *decode.Event) bool {
	return e.Begins || c.known && e.Seq == c.last+1
}

func (c *statementContext) reset() {
	c.variables, c.counters, c.file, c.hasFile, c.err = c.variables[:0], c.counters[:0], c.file[:0], false, nil
}

// note must see every event, selected or not.
func (c *statementContext) note(e *decode.Event) {
	c.known, c.last = c.known && e.Seq == c.last+1, e.Seq
	if startsContext(e) {
		c.known = true
		c.reset()
	}
	ok := true
	switch e.Kind {
	case event.Intvar:
		var v event.IntvarEvent
		ok = v.Parse(e.Format, e.Data, nil) == nil
		name := "SET insert_id = "
		if v.Kind == event.LastInsertID {
			name = "SET last_insert_id = "
		}
		c.counters = append(strconv.AppendUint(append(c.counters, name...), v.Value, 10), ";\n"...)
	case event.Rand:
		var r event.RandEvent
		ok = r.Parse(e.Format, e.Data, nil) == nil
		c.counters = strconv.AppendUint(append(c.counters, "SET rand_seed1 = "...), r.Seed1, 10)
		c.counters = append(strconv.AppendUint(append(c.counters, ", rand_seed2 = "...), r.Seed2, 10), ";\n"...)
	case event.UserVar:
		ok = c.addVariable(e)
	case event.BeginLoadQuery, event.AppendBlock:
		ok = c.addBlock(e)
	}
	if !ok {
		c.err = errContext
	}
}

func (c *statementContext) addVariable(e *decode.Event) (ok bool) {
	var v event.UserVarEvent
	if v.Parse(e.Format, e.Data, nil) != nil {
		return false
	}
	sql := append(sqltext.AppendIdent([]byte("SET @"), string(v.Name)), " = "...)
	literal := v.AppendValue(nil, e.Format)
	switch {
	case v.Null:
	case v.Type == event.UserVarString && (charset.ByCollationID(v.Collation) == nil || charset.CollationName(v.Collation) == ""):
		return false
	case v.Type == event.UserVarString:
		literal = bytes.Replace(bytes.Replace(literal, []byte(`""`), []byte("X''"), 1), []byte("COLLATE binary"), nil, 1)
	case v.Type == event.UserVarReal && !bytes.Contains(literal, []byte("e")):
		literal = append(literal, "e0"...) // else it is a DECIMAL
	case v.Type == event.UserVarDecimal && !bytes.Contains(literal, []byte(".")):
		literal = append(append([]byte("CAST("), literal...), " AS DECIMAL(65))"...)
	case v.Type == event.UserVarInt && v.Unsigned:
		literal = append(append([]byte("CAST("), literal...), " AS UNSIGNED)"...)
	}
	c.variables, ok = client.Append(c.variables, append(sql, literal...), 0)
	return ok
}

func (c *statementContext) addBlock(e *decode.Event) bool {
	var block event.LoadBlockEvent
	if block.Parse(e.Format, e.Data, nil) != nil {
		return false
	}
	if e.Kind == event.BeginLoadQuery {
		c.file, c.hasFile = c.file[:0], true
	}
	// One byte past the limit is enough to refuse it.
	c.file = append(c.file, block.Block[:min(len(block.Block), MaxLoadBytes+1-len(c.file))]...)
	return true
}
