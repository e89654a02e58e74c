package filter

import (
	"bytes"
	"hash/fnv"
	"strconv"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/sqltext"
)

// maxSkeletons is how many shapes a Shaper remembers.
const maxSkeletons = 1024

// Shape is the start of a statement without its literals.
type Shape struct {
	ID   uint64 // what the term shape: takes
	Text string // in UTF-8
}

// Shaper finds the shape of the write behind an event. Its zero value is ready.
type Shaper struct {
	Shape
	Seq int64 // of the event that holds the statement

	known                   map[string]Shape
	decoded, skeleton, text []byte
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
	if statement.Size == 0 || statement.Seq == s.Seq && s.Text != "" {
		return statement.Size > 0
	}
	sql := statement.Text
	if !charset.IsASCII(sql) {
		s.decoded = e.ClientCharset().AppendDisplay(s.decoded[:0], sql)
		sql = s.decoded
	}
	s.Seq, s.Shape = statement.Seq, s.find(sql, len(statement.Text) < statement.Size)
	return true
}

// find spares most statements the lexer: those with equal skeletons have equal shapes.
func (s *Shaper) find(sql []byte, clipped bool) Shape {
	var plain bool
	if s.skeleton, plain = sqltext.AppendSkeleton(s.skeleton[:0], sql); !plain || clipped {
		return s.lex(sql, clipped)
	}
	shape, known := s.known[string(s.skeleton)]
	if !known {
		if s.known == nil || len(s.known) == maxSkeletons {
			s.known = map[string]Shape{}
		}
		shape = s.lex(sql, false)
		s.known[string(s.skeleton)] = shape
	}
	return shape
}

func (s *Shaper) lex(sql []byte, clipped bool) Shape {
	if s.text = sqltext.AppendShape(s.text[:0], sql); clipped {
		s.text = closeList(s.text)
	}
	hash := fnv.New64a()
	_, _ = hash.Write(s.text) // a hash takes any bytes
	return Shape{hash.Sum64(), string(s.text)}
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
