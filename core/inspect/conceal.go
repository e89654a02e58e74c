package inspect

import (
	"context"
	"slices"
	"strings"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/secrets"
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
		hide := in.hidesField(s, f.Name) && (f.Start >= event.HeaderSize || f.Name == fieldUnreadable) ||
			f.Name == fieldChecksum && len(b.hidden) > 0 && (in.hidesRows(s) || in.hidesField(s, fieldStatement))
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

// hidesField reports whether the field of this name must be withheld.
func (in Inspector) hidesField(s *subject, name string) bool {
	withheld := in.Show.Masked || s.secret && !in.Show.Revealed
	switch name {
	case fieldSurplus:
		return true
	case event.FieldRows, fieldChunk, fieldCompressed:
		return withheld || in.hidesRows(s)
	case fieldStatement, fieldUnreadable, event.FieldPayload, "Block", "Unknown data":
		return withheld
	case "XA gtrid", "XA bqual":
		return in.Show.Masked
	case "Value":
		return withheld && (s.Type == event.UserVar || s.Type == event.Intvar)
	}
	return in.Show.Masked && s.Type == event.TableMap && strings.HasSuffix(name, " labels")
}

// hidesRows reports whether any value that the event may hold is hidden.
func (in Inspector) hidesRows(s *subject) bool {
	return in.Show.Masked || s.Table != nil && in.Show.HidesAny(s.Table)
}

// searchedBytes is the most of a gap or a compressed transaction that is searched
// for passwords. A larger one is taken to hold some, like one that cannot be read.
const searchedBytes = 16 << 20

func (in Inspector) holdsSecret(ctx context.Context, s *subject) bool {
	switch {
	case s.Gap && !s.Inner:
		data := make([]byte, min(s.Length, searchedBytes))
		n, _ := in.file(s).Log.Data.ReadAt(data, s.Offset)
		variable := n > event.TypeOffset && event.Type(data[event.TypeOffset]) == event.UserVar
		return int64(n) < s.Length || variable || secrets.Suspect(data)
	case s.Kind == event.UserVar:
		return show.Options{}.HidesVariable(ctx, in.Log, &s.Event)
	case s.Kind == event.TransactionPayload:
		return in.payloadHoldsSecret(ctx, s.Seq)
	}
	if sql, ok := s.statement(); ok {
		return show.HoldsSecret(sql, s.client)
	}
	return s.Table == nil && secrets.Suspect(s.Logged)
}

// payloadHoldsSecret looks inside, since compression leaves short text as it is.
func (in Inspector) payloadHoldsSecret(ctx context.Context, seq int64) (found bool) {
	err := in.Log.Walk(ctx, seq+1, in.Log.Events, func(e *decode.Event) error {
		found = e.Gap || e.Inner && (e.InnerOffset > searchedBytes ||
			e.Table != nil && secrets.InTable(e.Table) || e.Table == nil && secrets.Suspect(e.Data))
		if found || !e.Inner {
			return index.ErrStop
		}
		return nil
	})
	return found || err != nil
}
