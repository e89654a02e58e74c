package inspect

import (
	"encoding/hex"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
)

func (p probe) eachChange(visit func(change model.RowChange)) {
	for seq := range p.Log.Events {
		d := p.detail(seq)
		for i := 0; d.Rows != nil && d.Rows.Seq == seq && i < d.Rows.Count; i++ {
			change, err := p.Row(p.t.Context(), seq, i)
			p.check(seq, err)
			visit(change)
		}
	}
}

// image reads a row as the server's client prints it, going to the viewer for what a cell does not hold.
func (p probe) image(change model.RowChange, name string) fixture.Image {
	image := fixture.Image{}
	for _, column := range change.Columns {
		v := column.After
		if name == "before" {
			v = column.Before
		}
		target := Target{Seq: change.Seq, Image: name, Row: change.Row, Column: column.Index}
		switch {
		case v == nil:
			return nil
		case v.State == model.ValueNotLogged:
		case v.State == model.ValueNull:
			image[column.Name] = nil
		case v.Kind == model.KindGeometry || v.Kind == model.KindVector || v.Kind == model.KindBytes && !v.Whole():
			data, err := p.WholeContent(p.t.Context(), target, model.FormBytes)
			p.check(change.Seq, err)
			image[column.Name] = new("0x" + strings.ToUpper(hex.EncodeToString(data)))
		case !v.Whole():
			image[column.Name] = new(p.pagedText(target, model.FormText))
		default:
			image[column.Name] = &v.Text
		}
	}
	return image
}

func (p probe) pagedText(target Target, form model.Form) string {
	const pageBytes = 10007
	var text strings.Builder
	for from, size := int64(0), int64(1); from < size; from += pageBytes {
		page, err := p.Content(p.t.Context(), target, form, from, pageBytes)
		p.check(target.Seq, err)
		text.WriteString(page.Text)
		size = page.Size
	}
	return text.String()
}

func TestRowsAreThoseOfTheServer(t *testing.T) {
	for _, name := range []string{"types-full", "charsets-full", "compressed", "image-*", "hostile-text", "partial-json"} {
		fixture.Each(t, "*/"+name, func(t *testing.T, s fixture.Scenario) {
			p, want := open(t, s), s.Changes(t)
			var got []fixture.Change
			p.eachChange(func(change model.RowChange) {
				before, after := p.image(change, "before"), p.image(change, "after")
				if change.Op == "delete" && after != nil {
					change.Op = "update" // as a system-versioned table logs it
				}
				got = append(got, fixture.Change{DB: change.DB, Table: change.Table, Op: change.Op, Before: before, After: after})
			})
			fixture.CheckChanges(t, got, want)
		})
	}
}

func TestChangedMarksWhatTheServerChanged(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/types-full")
	want, updates := s.Changes(t), 0
	open(t, s).eachChange(func(change model.RowChange) {
		row := want[0]
		want = want[1:]
		for _, column := range change.Columns {
			differs := row.Op == "update" && !reflect.DeepEqual(row.Before[column.Name], row.After[column.Name])
			if column.Changed != differs {
				t.Errorf("%s.%s: changed is %v", change.Table, column.Name, column.Changed)
			}
			if differs {
				updates++
			}
		}
	})
	if updates == 0 {
		t.Error("no column changed")
	}
}

func TestAVersionedDeleteIsADelete(t *testing.T) {
	found := false
	open(t, fixture.Get(t, "mariadb-10.11/types-full")).eachChange(func(change model.RowChange) {
		found = found || change.Op == "delete" && change.Columns[0].After != nil && change.Note != ""
	})
	if !found {
		t.Error("no update of a system-versioned table is shown as a delete")
	}
}

func TestTheViewerFormatsJSONAndGeometry(t *testing.T) {
	p := open(t, fixture.Get(t, "mysql-8.4/types-full"))
	formatted, withSRID := 0, 0
	p.eachChange(func(change model.RowChange) {
		for _, column := range change.Columns {
			if v := column.After; v == nil || v.Kind != model.KindJSON && v.Kind != model.KindGeometry {
				continue
			}
			target := Target{Seq: change.Seq, Image: "after", Row: change.Row, Column: column.Index}
			content, err := p.Content(t.Context(), target, "", 0, model.MaxCopyBytes)
			p.check(change.Seq, err)
			if content.Form == model.FormPretty && strings.Contains(content.Text, "\n  ") && json.Valid([]byte(content.Text)) {
				formatted++
			}
			if slices.Contains(content.Facts, model.Fact{Name: "SRID", Value: "4326"}) && strings.HasPrefix(content.Text, "POINT(") {
				withSRID++
			}
		}
	})
	if formatted == 0 || withSRID == 0 {
		t.Errorf("%d documents were formatted, and %d points have SRID 4326", formatted, withSRID)
	}
}

func TestOnlyShallowJSONIsFormatted(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + `"]]"` + strings.Repeat("]", depth) }
	for text, want := range map[string]bool{nested(MaxPrettyDepth): true, nested(MaxPrettyDepth + 1): false, `12`: false, `{"a":`: false} {
		if canFormat([]byte(text)) != want {
			t.Errorf("canFormat(%s) is not %v", text, want)
		}
	}
}

func TestACopiedRowIsWhole(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/hostile-text")
	p := open(t, s)
	var lines []byte
	p.eachChange(func(change model.RowChange) {
		line, err := p.RowJSON(t.Context(), change.Seq, change.Row)
		p.check(change.Seq, err)
		lines = append(lines, line+"\n"...)
	})
	fixture.CheckChanges(t, fixture.ParseChanges(t, lines), s.Changes(t))
}

func TestAStatementComesWithItsSession(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/statement")
	p := open(t, s)
	p.Show.Revealed = true
	for seq, want := range s.Events(t) {
		if want.Type != "Query" {
			continue
		}
		d := p.detail(int64(seq))
		hasMode := slices.ContainsFunc(d.Facts, func(f model.Fact) bool { return f.Name == "sql_mode" })
		if text := p.pagedText(Target{Seq: int64(seq)}, model.FormText); !hasMode || text != d.Statement.Text || !strings.Contains(want.Info, text) {
			t.Errorf("at %d: got %q with %v, want %q", want.Pos, text, d.Facts, want.Info)
		}
	}
}

func TestAskingForWhatIsNotThereIsAnError(t *testing.T) {
	p, ctx := open(t, fixture.Get(t, "mariadb-12.3/frag-crc32")), t.Context()
	rows := p.detail(p.at(1392)).Rows.Seq
	failure := func(_ model.Content, err error) error { return err }
	_, noEvent := p.Detail(ctx, p.Log.Events)
	_, noRow := p.Row(ctx, rows, -1)
	_, noBuffer := p.Fields(ctx, 0, model.BufferJoined, 0)
	_, noPicture := p.Picture(ctx, 0, model.PicturePages, 0)
	for i, err := range []error{
		noEvent, noRow, noBuffer, noPicture, failure(p.Content(ctx, Target{}, "", 0, 1)),
		failure(p.Content(ctx, Target{Seq: rows, Image: "before"}, "", 0, 1)), failure(p.Content(ctx, Target{Seq: rows, Image: "after", Column: 99}, "", 0, 1)),
	} {
		if err == nil {
			t.Errorf("question %d was answered", i)
		}
	}
}

func TestAFilterPicksAmongTheRows(t *testing.T) {
	p := open(t, fixture.Scenario{Logs: []string{fixture.Shop(t)}})
	seq := p.at(258307) // updates the customers from 1 to 104
	p.Filter.Text = "id in (17, 42, 103)"
	page, err := p.Rows(t.Context(), seq, 1, 10)
	p.check(seq, err)
	if rows := p.detail(seq).Rows; rows.Matching != 3 || rows.First.Columns[0].Before.Text != "17" {
		t.Errorf("got %+v", rows)
	}
	if page.Total != 3 || len(page.Rows) != 2 || !strings.HasPrefix(page.Rows[1].Text, "id=103,") {
		t.Errorf("got %+v", page)
	}
}

func TestRowsAreReachedFromAnyNumber(t *testing.T) {
	p, longest := open(t, fixture.Scenario{Logs: []string{fixture.Shop(t)}}), &subject{}
	for seq := range p.Log.Events {
		if s, err := p.load(t.Context(), seq); err == nil && s.RowCount > longest.RowCount {
			longest = s
		}
	}
	for i, want := range longest.rowsFrom(0) {
		if got, err := longest.row(i); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("row %d: got %v, %v", i, got, err)
		}
	}
	if longest.RowCount <= rowStride {
		t.Errorf("the longest event has only %d rows", longest.RowCount)
	}
}
