package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The characters that end a word, besides space.
const (
	endsKey     = "():=!<>~"
	endsValue   = "(),"
	endsLiteral = "(),=<>"
)

type scanner struct {
	text string
	at   int
}

func (s *scanner) rest() string { return s.text[s.at:] }

// isSpace includes the marks that come unseen with pasted text.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

func (s *scanner) skipSpace() { s.at = len(s.text) - len(strings.TrimLeftFunc(s.rest(), isSpace)) }

// take passes over a symbol, and the space before it, if the symbol is next.
func (s *scanner) take(symbol string) bool {
	start := s.at
	if s.skipSpace(); strings.HasPrefix(s.rest(), symbol) {
		s.at += len(symbol)
		return true
	}
	s.at = start
	return false
}

// takeKeyword passes over a whole word, in any case, if it is next.
func (s *scanner) takeKeyword(keyword string) bool {
	start := s.at
	s.skipSpace()
	if rest := s.rest(); len(rest) >= len(keyword) && strings.EqualFold(rest[:len(keyword)], keyword) {
		if r, size := utf8.DecodeRuneInString(rest[len(keyword):]); size == 0 || isSpace(r) || strings.ContainsRune("()'\"`", r) {
			s.at += len(keyword)
			return true
		}
	}
	s.at = start
	return false
}

// closerOf returns the quote that ends what r opens, or "". Chat programs and
// word processors curl the quotes of a filter that passes through them.
func closerOf(r rune) string {
	switch r {
	case '\'', '"', '`':
		return string(r)
	case '‘':
		return "’"
	case '“':
		return "”"
	}
	return ""
}

// word reads up to a space or one of ends. Any part of it may be in quotes.
func (s *scanner) word(ends string) (Word, error) {
	s.skipSpace()
	w := Word{Start: s.at}
	var text strings.Builder
	add := func(part string, quoted bool) {
		text.WriteString(part)
		for range len(part) {
			w.Quoted = append(w.Quoted, quoted)
		}
	}
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.rest())
		if closer := closerOf(r); closer != "" {
			part, err := s.quoted(size, closer)
			if err != nil {
				return w, err
			}
			add(part, true)
			w.HasQuotes = true
			continue
		}
		if strings.ContainsRune(ends, r) || isSpace(r) && !s.clockFollows(text.String()) {
			break
		}
		add(s.rest()[:size], false)
		s.at += size
	}
	w.Text, w.End = text.String(), s.at
	return w, nil
}

// clockFollows reports whether the space that is next lies between a date and a time of day.
func (s *scanner) clockFollows(before string) bool {
	const date = "-00-00"
	return len(before) > len(date) && fits(before[len(before)-len(date):], date) && (fits(s.rest(), " 00:0") || fits(s.rest(), " 0:0"))
}

// fits reports whether text starts like a shape in which 0 stands for any digit.
func fits(text, shape string) bool {
	for i := range len(shape) {
		if i == len(text) || text[i] != shape[i] && (shape[i] != '0' || text[i] < '0' || text[i] > '9') {
			return false
		}
	}
	return true
}

// quoted reads a string, in which a doubled quote stands for one.
func (s *scanner) quoted(openerSize int, closer string) (string, error) {
	start := s.at
	for s.at += openerSize; ; s.at += len(closer) {
		i := strings.Index(s.rest(), closer)
		if i < 0 {
			return "", Word{Start: start, End: len(s.text)}.Errorf("This quote is not closed: add %s.", closer)
		}
		if s.at += i + len(closer); !strings.HasPrefix(s.rest(), closer) {
			return strings.ReplaceAll(s.text[start+openerSize:s.at-len(closer)], closer+closer, closer), nil
		}
	}
}

// here returns the place of the next character, or of the last when none is left.
func (s *scanner) here() Word {
	if s.skipSpace(); s.at < len(s.text) {
		_, size := utf8.DecodeRuneInString(s.rest())
		return Word{Text: s.rest()[:size], Start: s.at, End: s.at + size}
	}
	text := strings.TrimRightFunc(s.text, isSpace)
	_, size := utf8.DecodeLastRuneInString(text)
	return Word{Start: len(text) - size, End: len(text)}
}
