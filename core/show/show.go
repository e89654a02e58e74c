// Package show turns values, rows and statements into what a person sees: text
// of a bounded length, with its state and doubts. It is the one place that
// decides what is hidden, so nothing may reach the page around it.
package show

import (
	"strings"

	"binlens/core/charset"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/secrets"
	"binlens/core/sqltext"
	"binlens/core/wire"
)

// DefaultLimit is the most bytes of text for a value or statement, unless Options say otherwise.
const DefaultLimit = 256

// Options say how much is shown. The zero value hides passwords and hashes.
type Options struct {
	Masked   bool // leave out values and literals
	Revealed bool // show passwords and hashes, unless Masked
	Limit    int  // the most bytes of text for each value or statement; 0 for DefaultLimit
}

func (o Options) limit() int {
	if o.Limit == 0 {
		return DefaultLimit
	}
	return o.Limit
}

// Within returns the options with another Limit.
func (o Options) Within(limit int) Options {
	o.Limit = limit
	return o
}

// HidesSecrets reports whether passwords and hashes must not be shown.
func (o Options) HidesSecrets() bool { return o.Masked || !o.Revealed }

// HidesAny reports whether the values of some column of a table must not be shown.
func (o Options) HidesAny(t *rows.Table) bool { return o.Masked || !o.Revealed && secrets.InTable(t) }

// Hides reports whether the values of a column must not be shown.
func (o Options) Hides(t *rows.Table, column int) bool {
	return o.Masked || !o.Revealed && secrets.InColumn(t, column)
}

// Statement shows a statement of size bytes, of which sql may be only the start.
func (o Options) Statement(sql []byte, size int, client *charset.Charset) model.Statement {
	// More than will be shown, so that a character cut in two is dropped later.
	sql = sql[:min(len(sql), 2*o.limit())]
	text := client.AppendDisplay(nil, sql)
	secret := false
	if o.Masked {
		text = sqltext.AppendShape(nil, text)
	} else if !o.Revealed {
		text, secret = secrets.Hide(text)
	}
	shown := wire.CutText(text, o.limit())
	return model.Statement{Text: string(shown), Size: size, Clipped: len(sql) < size || len(shown) < len(text), Secret: secret}
}

// Message shows a sentence about the logs. The only literals that one may have are XA ids, in hex.
func (o Options) Message(text string) string {
	if !o.Masked {
		return text
	}
	pieces := strings.Split(text, "X'")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = strings.TrimPrefix(strings.TrimLeft(pieces[i], "0123456789abcdefABCDEF"), "'")
	}
	return strings.Join(pieces, "?")
}

// Health shows the messages of a list of problems.
func (o Options) Health(h model.Health) model.Health {
	for i := range h.Concerns {
		h.Concerns[i].Message = o.Message(h.Concerns[i].Message)
	}
	return h
}

// StatementLine is the text of a statement, followed by its size if it was clipped.
func StatementLine(s model.Statement) string {
	if s.Clipped {
		return s.Text + "… (" + format.Plural(s.Size, "byte") + " in all)"
	}
	return s.Text
}
