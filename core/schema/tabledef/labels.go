package tabledef

import (
	"slices"
	"strings"
	"unicode/utf8"

	"binlens/core/charset"
	"binlens/core/ddl"
)

var unknownLabel = ddl.Label{Text: "?", Raw: true}

// storedLabels decodes the labels given as bytes. As servers do, it drops trailing spaces, and characters that cs lacks become ?.
func (env Env) storedLabels(labels []ddl.Label, cs *charset.Charset) []ddl.Label {
	labels = slices.Clone(labels)
	for i := range labels {
		label, known := &labels[i], true
		if !label.Raw && env.Client != nil && env.Connection != nil {
			*label, known = env.received(label.Text, cs)
		}
		if label.Raw && cs != nil && known {
			if text, ok := cs.AppendUTF8(nil, []byte(label.Text)); ok {
				*label = ddl.Label{Text: string(text)}
			}
		} else if cs != nil {
			label.Text = cs.Stored(label.Text)
		}
		if cs != charset.Binary {
			label.Text = strings.TrimRight(label.Text, " ")
		}
	}
	return labels
}

// received follows a quoted label from the client's character set through the connection's to a
// column in cs. A step to or from binary keeps the bytes, and any other the characters that it can.
func (env Env) received(text string, cs *charset.Charset) (label ddl.Label, known bool) {
	held := env.Connection
	switch {
	case env.Client.Stored(text) != text: // as an emoji in utf8mb3, which servers take byte by byte
		return unknownLabel, false
	case held == charset.Binary:
		held = env.Client
	case env.Client == charset.Binary:
		read, ok := held.AppendUTF8(nil, []byte(text))
		if !ok || strings.ContainsRune(text, utf8.RuneError) || held.Stored(string(read)) != string(read) {
			return unknownLabel, false
		}
		text = string(read)
	default:
		text = held.Stored(text)
	}
	plain := held.ASCII && charset.IsASCII([]byte(text))
	switch {
	case env.Connection != charset.Binary && cs != charset.Binary, plain && (cs == nil || cs.ASCII):
		return ddl.Label{Text: text}, true
	case plain, (held.IsUTF8() || held == charset.Binary) && !strings.ContainsRune(text, utf8.RuneError):
		return ddl.Label{Text: text, Raw: true}, true
	}
	return unknownLabel, false
}

// Labels returns the members of an ENUM or SET, or nil if any is unknown.
func (c *Column) Labels() []string {
	var labels []string
	for _, label := range c.Type.Labels {
		if label.Raw || strings.ContainsRune(label.Text, utf8.RuneError) {
			return nil
		}
		labels = append(labels, label.Text)
	}
	return labels
}

// reinterpreted makes unknown the labels that a conversion may garble: servers keep their bytes, not their characters.
func reinterpreted(labels []ddl.Label, from, to *charset.Charset) []ddl.Label {
	keepsASCII := (from == nil || from.ASCII) && (to == nil || to.ASCII)
	labels = slices.Clone(labels)
	for i, label := range labels {
		if !keepsASCII || !charset.IsASCII([]byte(label.Text)) || strings.Contains(label.Text, "\x00") {
			labels[i] = unknownLabel
		}
	}
	return labels
}
