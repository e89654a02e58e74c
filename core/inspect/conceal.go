package inspect

import (
	"slices"
	"strings"

	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/show"
)

const hiddenText = "(hidden)"

// byteRange is [start, end) of a buffer.
type byteRange struct{ start, end int64 }

func (b *buffer) hides(offset int64) bool {
	return slices.ContainsFunc(b.hidden, func(r byteRange) bool { return r.start <= offset && offset < r.end })
}

// conceal is the one place that withholds bytes, and the decoded text of the
// fields that they make. Every buffer passes through it.
func (in Inspector) conceal(s *subject, b *buffer) { in.concealFields(s, b, b.fields) }

func (in Inspector) concealFields(s *subject, b *buffer, fields []model.Field) {
	for i := range fields {
		f := &fields[i]
		// A short hidden value could be worked out from the checksum.
		hide := in.hidesField(s, f.Name) && f.Start >= event.HeaderSize || in.Masked && f.Name == fieldUnreadable ||
			f.Name == fieldChecksum && in.Masked && len(b.hidden) > 0
		if hide {
			b.hidden = append(b.hidden, byteRange{f.Start, f.End})
		}
		switch sql, ok := s.statement(); {
		case ok && f.Name == fieldStatement:
			f.Value = show.StatementLine(in.show(0).Statement(sql, len(sql), s.client))
		case hide:
			f.Value, f.Children = hiddenText, nil
		default:
			in.concealFields(s, b, f.Children)
		}
	}
}

// hidesField reports whether the field of this name in an event's body must be withheld.
func (in Inspector) hidesField(s *subject, name string) bool {
	switch name {
	case fieldSurplus:
		return true
	case event.FieldRows, fieldChunk, fieldCompressed:
		return in.hidesRows(s)
	case fieldStatement, event.FieldPayload, "Block", "Unknown data":
		return in.Masked
	case "Value":
		return in.Masked && (s.Type == event.UserVar || s.Type == event.Intvar)
	}
	return in.Masked && s.Type == event.TableMap && strings.HasSuffix(name, " labels")
}

// hidesRows reports whether any value that the event may hold is hidden.
func (in Inspector) hidesRows(s *subject) bool {
	if s.Table != nil {
		for i := range s.Table.Columns {
			if in.show(0).Hides(s.Table, i) {
				return true
			}
		}
	}
	return in.Masked
}
