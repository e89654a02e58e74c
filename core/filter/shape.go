package filter

import (
	"bytes"
	"hash/fnv"
	"strconv"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/sqltext"
)

// Shaper finds the shape of the write behind an event: the start of its
// statement without the literals. Its zero value is ready.
type Shaper struct {
	Seq  int64  // of the event that holds the statement
	ID   uint64 // what the term shape: takes
	Text []byte // in UTF-8

	decoded []byte
}

// Read sets the fields for a write statement, a table map or a rows event, and
// reports whether its statement was logged.
func (s *Shaper) Read(e *decode.Event) bool {
	var statement decode.Statement
	if sql := e.Query.SQL; e.Verb.IsWrite() {
		statement = decode.Statement{Seq: e.Seq, Size: len(sql), Text: sql[:min(len(sql), decode.StatementBytes)]}
	} else if e.Table != nil || e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows {
		statement = e.Statement()
	}
	if statement.Size == 0 || statement.Seq == s.Seq && s.Text != nil {
		return statement.Size > 0
	}
	sql := statement.Text
	if !isASCII(sql) {
		s.decoded = e.ClientCharset().AppendDisplay(s.decoded[:0], sql)
		sql = s.decoded
	}
	s.Seq, s.Text = statement.Seq, sqltext.AppendShape(s.Text[:0], sql)
	if len(statement.Text) < statement.Size {
		s.Text = closeList(s.Text)
	}
	hash := fnv.New64a()
	_, _ = hash.Write(s.Text) // a hash takes any bytes
	s.ID = hash.Sum64()
	return true
}

// closeList ends a shape that was cut inside a list of literals as if it were whole.
func closeList(shape []byte) []byte {
	const list = "(...)"
	if i := bytes.Index(shape, []byte("VALUES "+list+",")); i >= 0 {
		return shape[:i+len("VALUES "+list)]
	}
	if open, found := bytes.CutSuffix(bytes.TrimRight(shape, "?, -"), []byte("(")); found {
		return append(open, list...)
	}
	return shape
}

func (*compiler) shape(w syntax.Word) (node, error) {
	id, err := strconv.ParseUint(w.Text, 16, 64)
	if err != nil {
		return nil, w.Errorf("A shape is named by hexadecimal digits. Take one from the statements in the overview.")
	}
	var s Shaper
	return &eventTest{
		func(*index.Log, *index.Block) verdict { return unknown },
		func(e *decode.Event) verdict { return is(s.Read(e) && s.ID == id) },
	}, nil
}
