package inspect

import (
	"context"
	"slices"
	"strings"

	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
)

const (
	// statementBytes is how much of a statement comes with its event. Content pages through the rest.
	statementBytes = 32 << 10
	maxFacts       = 64
)

// Detail describes an event, and lists what else can be asked about it.
func (in Inspector) Detail(ctx context.Context, seq int64) (model.EventDetail, error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return model.EventDetail{}, err
	}
	holder, err := in.rowsHolder(ctx, s)
	if err != nil {
		return model.EventDetail{}, err
	}
	d := model.EventDetail{Event: s.listed[show.Options{Masked: in.Show.Masked, Revealed: !in.Show.HidesSecrets()}], Problem: s.Problem, Warning: s.Warning, Table: in.table(s), Pictures: in.pictures(s)}
	if sql, ok := s.statement(); ok {
		d.Statement, d.StatementSeq = new(in.show(statementBytes).Statement(sql, len(sql), s.client)), seq
	} else if s.Table != nil && s.behind.Size > 0 {
		d.Statement, d.StatementSeq = new(in.show(0).Statement(s.behind.Text, s.behind.Size, s.client)), s.behind.Seq
	}
	for _, b := range []*buffer{in.logged(s), in.decoded(holder)} {
		if b != nil {
			d.Buffers = append(d.Buffers, b.Buffer)
		}
	}
	if holder.RowCount == 0 {
		d.Facts = in.facts(s)
		return d, nil
	}
	d.Rows, err = in.rowsDetail(ctx, holder)
	return d, err
}

// rowsHolder returns the last fragment of a fragment's group, if that gives rows, and otherwise s.
func (in Inspector) rowsHolder(ctx context.Context, s *subject) (*subject, error) {
	if s.Fragment.Number == s.Fragment.Total {
		return s, nil
	}
	g, err := in.groupAround(ctx, s)
	if err != nil || g.holder == model.NoEvent {
		return s, err
	}
	return in.load(ctx, g.holder)
}

// facts lists the fields of an event's body that mean something to a reader.
func (in Inspector) facts(s *subject) []model.Fact {
	b := in.decoded(s)
	if b == nil {
		b = in.logged(s)
	}
	if b == nil || s.Gap || s.Kind == event.TableMap && s.Table != nil {
		return nil
	}
	var facts []model.Fact
	var add func(fields []model.Field)
	add = func(fields []model.Field) {
		for _, f := range fields {
			switch {
			case f.End <= event.HeaderSize || isFraming(f.Name) || len(facts) == maxFacts:
			case f.Value == "" || f.Name == "Character sets":
				add(f.Children)
			default:
				facts = append(facts, model.Fact{Name: f.Name, Value: f.Value})
			}
		}
	}
	add(b.fields)
	return facts
}

// isFraming reports whether a field only delimits others, or is shown apart from the facts.
func isFraming(name string) bool {
	return strings.HasSuffix(name, " length") || strings.HasPrefix(name, "Length") || slices.Contains([]string{
		"Code", "Terminator", "Padding", "Field type", "End of fields", "Catalog", "Post-header lengths",
		fieldStatement, fieldChecksum, fieldChunk, event.FieldPayload, event.FieldRows,
	}, name)
}

func (in Inspector) table(s *subject) *model.TableDetail {
	t := s.Table
	if t == nil {
		return nil
	}
	d := &model.TableDetail{Named: t.NamesFrom != rows.NoNames, Source: t.NamesFrom.String(), Note: t.Note}
	if s.Kind != event.TableMap {
		return d
	}
	for i := range t.Columns {
		column := model.ColumnDetail{Name: t.ColumnName(i), Type: in.show(0).TypeName(t, i), Attributes: attributes(t, i)}
		if set := t.Columns[i].Charset; set != nil {
			column.Charset = set.Name
		}
		d.Columns = append(d.Columns, column)
	}
	return d
}

func attributes(t *rows.Table, i int) string {
	c := &t.Columns[i]
	var names []string
	for _, attribute := range []struct {
		name string
		set  bool
	}{
		{"key", slices.Contains(t.Key, i)}, {"not null", !c.Nullable}, {"auto-increment", c.AutoIncrement}, {"generated", c.Generated},
		{"on update", c.OnUpdate}, {"invisible", c.Invisible}, {"hidden", c.Hidden}, {"row start", c.RowStart}, {"row end", c.RowEnd},
	} {
		if attribute.set {
			names = append(names, attribute.name)
		}
	}
	return strings.Join(names, ", ")
}
