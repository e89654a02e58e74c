// Package dumptext splits the text of a schema dump into statements, in flat
// memory. It takes SQL scripts, and SHOW CREATE TABLE as the command-line clients
// print it: in a table, vertically or in batch form. Data is skipped, not kept.
package dumptext

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxStatement limits the bytes in one definition.
const MaxStatement = 16 << 20

// ErrUnclosed ends a scan when the data in the last Item swallowed the rest of the text.
var ErrUnclosed = errors.New("a quote is never closed, so nothing after it was read")

// bufferSize is how much of a line is looked at in one piece.
const bufferSize = 256 << 10

// Item is a statement without its delimiter, or a comment line between statements.
type Item struct {
	Text    []byte // with \n for line breaks; valid until the next Scan
	Line    int
	Comment bool
	DB      string // what the pasted prompt or command says, if anything
}

// Scanner reads the items of a dump.
type Scanner struct {
	in   *bufio.Reader
	rest []byte // the unread part of the current piece of a line
	ends bool   // that piece is the last of its line
	line int
	eof  bool
	err  error

	item      Item
	delimiter []byte
	tool      bool // a dump tool wrote the text, so no string in its data spans lines
	paste     paste
}

// NewScanner returns a scanner that reads from r.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{in: bufio.NewReaderSize(r, bufferSize), ends: true, delimiter: []byte(";")}
}

// Item returns what the last Scan found.
func (s *Scanner) Item() Item { return s.item }

// Err returns the error that ended the scan, if any.
func (s *Scanner) Err() error { return s.err }

// IsToolHeader reports whether a comment is the one that starts the output of mysqldump or mariadb-dump.
func IsToolHeader(comment string) bool {
	return strings.HasPrefix(comment, "-- MySQL dump ") || strings.HasPrefix(comment, "-- MariaDB dump ")
}

// fill makes rest non-empty, and reports false at the end of the text.
func (s *Scanner) fill() bool {
	for len(s.rest) == 0 && !s.eof {
		if s.ends {
			s.line++
		}
		piece, err := s.in.ReadSlice('\n')
		if s.ends = !errors.Is(err, bufio.ErrBufferFull); s.ends && err != nil {
			s.eof = true
			if !errors.Is(err, io.EOF) {
				s.fail(err)
			}
		}
		s.rest = piece
	}
	return len(s.rest) > 0 && s.err == nil
}

func (s *Scanner) fail(err error) {
	s.err = fmt.Errorf("line %d: %w", s.line, err)
}

// skipLine passes over the rest of the line, and returns its last byte that is not a space.
func (s *Scanner) skipLine() (last byte) {
	for {
		if text := bytes.TrimRight(s.rest, " \t\r\n"); len(text) > 0 {
			last = text[len(text)-1]
		}
		if s.rest = nil; s.ends || !s.fill() {
			return last
		}
	}
}

// Scan advances to the next item.
func (s *Scanner) Scan() bool {
	for s.fill() {
		if s.rest = bytes.TrimLeft(s.rest, " \t\r\n"); len(s.rest) == 0 {
			continue
		}
		s.item = Item{Text: s.item.Text[:0], Line: s.line}
		if s.next() {
			return s.err == nil
		}
	}
	return false
}

// next reads what starts at rest, and reports whether it is an item.
func (s *Scanner) next() bool {
	switch word := firstWord(s.rest); {
	case bytes.HasPrefix(s.rest, []byte("-- ")):
		s.item.Text, s.item.Comment = append(s.item.Text, bytes.TrimRight(s.rest, "\r\n")...), true
		s.tool = s.tool || IsToolHeader(string(s.item.Text))
		s.skipLine()
		return true
	case s.pasted():
		return len(s.item.Text) > 0
	case word == "DELIMITER":
		if fields := bytes.Fields(s.rest); len(fields) > 1 && len(fields[1]) <= maxDelimiter {
			s.delimiter = bytes.Clone(fields[1])
		}
	case word == "USE" && !bytes.Contains(s.rest, s.delimiter): // the client needs none here
		s.item.Text = append(s.item.Text, s.rest...)
		s.skipLine()
		return true
	case word == "INSERT" || word == "REPLACE":
		s.skipData()
		return false
	case isVerb(word) || bytes.HasPrefix(s.rest, []byte("/*")):
		return s.statement(true)
	}
	s.skipLine()
	return false
}

const maxDelimiter = 16

// firstWord returns the letters that start a line in upper case, if they could be a verb.
func firstWord(line []byte) string {
	n := 0
	for n < len(line) && n <= len("DELIMITER") && 'a' <= line[n]|0x20 && line[n]|0x20 <= 'z' {
		n++
	}
	return strings.ToUpper(string(line[:n]))
}

func isVerb(word string) bool {
	switch word {
	case "CREATE", "ALTER", "DROP", "RENAME", "USE", "SET", "LOCK", "UNLOCK", "START", "BEGIN", "COMMIT",
		"UPDATE", "DELETE", "SELECT", "TRUNCATE", "LOAD", "CALL", "GRANT":
		return true
	}
	return false
}

func (s *Scanner) skipData() {
	if !s.tool || string(s.delimiter) != ";" {
		s.statement(false)
		return
	}
	// Going by lines is faster than by quotes, and right in character sets where a backslash can be half a character.
	for s.skipLine() != ';' {
		if !s.fill() {
			return
		}
	}
}
