package filter_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/syntax"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/value"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// count returns how many rows match, and how many rows or events are undecided.
func count(t testing.TB, log *index.Log, spec filter.Spec) (rows, undecided int64) {
	t.Helper()
	m, err := spec.Compile()
	if err != nil {
		t.Fatalf("%s: %v", spec.Text, err)
	}
	part := log.Part(m.Blocks(log)...)
	for i := range part.Spans {
		err := m.WalkSpan(t.Context(), part, &part.Spans[i], func(_ *decode.Event, picked filter.Rows) error {
			rows += int64(picked.Count)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return rows, m.Undecided
}

// Every value that a server selected finds just the inserted rows that hold it.
func TestServerValuesFindTheirRows(t *testing.T) {
	for _, name := range []string{"mysql-8.4/types-full", "mariadb-10.11/types-full", "mariadb-10.11/charsets-default", "mariadb-10.11/old-temporal", "mysql-8.4/hostile-text"} {
		s := fixture.Get(t, name)
		log, rounded, want := opened.Paths(t, s.Files()...), map[string]bool{}, map[string]int64{}
		for _, table := range filter.Tables(log) {
			for _, c := range table.Columns {
				rounded[c.Name] = c.Type == value.TypeFloat || c.Type == value.TypeDouble // which servers print inexactly
			}
		}
		for _, change := range s.Changes(t) {
			for column, text := range change.After {
				if prefix := term.Table(change.DB, change.Table) + " op:insert after."; change.Op != "insert" || rounded[column] {
					continue
				} else if text == nil {
					want[prefix+term.IsNull(column)]++
				} else if len(*text) < syntax.MaxBytes/4 {
					want[prefix+term.Equals(column, *text)]++
				}
			}
		}
		if len(want) == 0 {
			t.Errorf("%s has no values", name)
		}
		for _, text := range slices.Sorted(maps.Keys(want)) {
			if got, _ := count(t, log, filter.Spec{Text: text}); got != want[text] {
				t.Errorf("%s: %.200s finds %d rows, want %d", name, text, got, want[text])
			}
		}
	}
}

func sample(t testing.TB) *index.Log {
	return opened.Paths(t, fixture.Shop(t))
}

// At 14:32:18 UTC, one statement of the sample sets the credit of 150 customers to 0.
func TestWaysToFindOneStatement(t *testing.T) {
	log := sample(t)
	berlin := model.DescribeZone(func(int64) int { return 3600 })
	const wipe = " sql:'SET CREDIT = 0'"
	for text, want := range map[string]int64{
		wipe: 150, "sql:“set credit = 0”": 150, "\uFEFFTABLE:cust*\r\n\u00A0AND" + wipe + "\r\n": 150,
		"table:customers,nothing db:sh?p" + wipe: 150, "table:`cust*`" + wipe: 0, "table:Customers" + wipe: 0,
		"time:2026-11-17 15:32:18" + wipe: 150, "time:2026-11-17T14:32Z" + wipe: 150, "time:'2026-11-17 14:32:18 UTC'" + wipe: 150,
		"time:15:32" + wipe: 150, "time:14:32" + wipe: 0, "time:2026-11-17 15:00..15:32" + wipe: 150, "time:<2026-11-17 15:32" + wipe: 0,
		"time:2026-11-17" + wipe: 150, "time:>2026-11-17" + wipe: 0, "time:23:00..16:00" + wipe: 150, "time:23:00..15:00" + wipe: 0,
		"changed:CREDIT after.credit = 0.000" + wipe: 150, "changed:email" + wipe: 0, "after.credit > 0" + wipe: 0,
		"id <= 1e1" + wipe: 10, "id < 10.5" + wipe: 10, "id = 10.5" + wipe: 0, "@1 in (1, 2, 999)" + wipe: 2, "id not in (1,2)" + wipe: 148,
		"table:page_views id not in (1,2)": 0, "id not in (null, 1)" + wipe: 149, "id not in (seven, 1)" + wipe: 149,
		"id<>7 id>-1 id<99999999999999999999999" + wipe: 149, "id = seven" + wipe: 0, "id is not null" + wipe: 150,
		"email ~ CUSTOMER42@" + wipe: 1, "email = CUSTOMER42@example.com" + wipe: 0, "value:customer42@" + wipe: 1,
		"(id = 1 or id = 2 and id = 3)" + wipe: 1, "not id = 1 not id = 2" + wipe: 148,
		"type:update-rows txn.rows:150 txn.size:1KB..1.5MiB" + wipe: 150,
	} {
		if got, _ := count(t, log, filter.Spec{Text: text, Zone: berlin}); got != want {
			t.Errorf("%q finds %d rows, want %d", text, got, want)
		}
	}
}

func TestWhatIsNotLoggedIsUndecided(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/image-minimal")
	var assigned int64
	for _, change := range s.Changes(t) {
		if _, ok := change.After["beacon_oak"]; ok && change.Op == "update" {
			assigned++
		}
	}
	log := opened.Paths(t, s.Files()...)
	if rows, undecided := count(t, log, filter.Spec{Text: "changed:beacon_oak"}); rows != 0 || undecided != assigned || assigned == 0 {
		t.Errorf("%d rows match and %d are undecided, want 0 and %d", rows, undecided, assigned)
	}
	if rows, undecided := count(t, log, filter.Spec{Text: "maybe changed:beacon_oak"}); rows != assigned || undecided != 0 {
		t.Errorf("with maybe, %d rows match and %d are undecided, want %d and 0", rows, undecided, assigned)
	}

	s = fixture.Get(t, "mysql-8.4/no-ddl")
	for _, text := range []string{"id = 1", "not id = 1"} {
		if rows, undecided := count(t, opened.Paths(t, s.Logs...), filter.Spec{Text: text}); rows != 0 || undecided != int64(len(s.Changes(t))) {
			t.Errorf("%s, without names: %d rows match and %d are undecided", text, rows, undecided)
		}
	}
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	for marked, says := range map[string]string{
		"«tabel»:x": "Did you mean table:?", "op:insert,«remove»": "Choose one of", "a «(»b or c": "not closed", "a«)»": "has no (",
		"é = «'x»": "quote is not closed", "«id =»": "value is missing", "a o«r»": "term is missing", "«or» a": "term is missing",
		"«=» 1": "name is missing", "pos:«9..1»": "ends before", "time:«yesterday»": "Write a time", "time:«2026-02-30»": "Write a time",
		"gtid:«abc:1»": "not a GTID", "size:«>1XB»": "Write a size", "id > «null»": "no order", "«t.id» = 1": "table:", "«@0» = 1": "from @1",
		"type:«Insert»": "no event type", "name «like» 'a%'": "~ for contains", "a «&&» b": "and, or", "«txn.rows» > 5": "colon", "«''»": "no text",
		strings.Repeat("(", syntax.MaxDepth) + "«(»a": "deeper", "«" + strings.Repeat("a", syntax.MaxBytes+1) + "»": "longer",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		inside, after, _ := strings.Cut(rest, "»")
		mistake, ok := errors.AsType[*syntax.Error](filter.Spec{Text: before + inside + after}.Check())
		if !ok || mistake.Start != len(before) || mistake.End != len(before+inside) || !strings.Contains(mistake.Message, says) {
			t.Errorf("%.80s: %#v, want %q", marked, mistake, says)
		}
	}
}

func TestNotesNameLikelySlips(t *testing.T) {
	log := sample(t)
	for text, want := range map[string]string{
		"table:orders id = 1 changed:credit": "", "table:shop.Orders": "Did you mean table:shop.orders?", "db:SHOP": "Did you mean db:shop?",
		"credti = 0": "has a column credti", "credit = lots": "can hold that value", "op = delete": "as op:value",
	} {
		m, err := filter.Spec{Text: text}.Compile()
		if notes := strings.Join(m.Notes(log), " "); err != nil || !strings.Contains(notes, want) || (want == "") != (notes == "") {
			t.Errorf("%s: %q, %v; want %q", text, notes, err, want)
		}
	}
}

func TestSearchingAllocatesNothingPerRow(t *testing.T) {
	log := sample(t)
	for _, text := range []string{"'0'", "credit > 1 or email = x or changed:credit", "table:orders txn.rows:>1"} {
		spec := filter.Spec{Text: text}
		if allocations := testing.AllocsPerRun(2, func() { count(t, log, spec) }); allocations > float64(log.Events)/5 {
			t.Errorf("%s allocates %.0f times for %d events", text, allocations, log.Events)
		}
	}
}

func FuzzFilter(f *testing.F) {
	for _, seed := range []string{
		"table:a.`b c`,d* not (op:ddl or 'it''s')", "before.@2 >= -1.5e3 or @3 in (0x00, null)", "time:2026-11-17 14:30..14:35",
		"maybe gtid:0-1-5..9 row:3.0 size:>1.5KB", "@4 < '2020-00-00 1:2:3.4' @5 ~ “é”",
	} {
		f.Add(seed)
	}
	log := opened.Paths(f, fixture.Get(f, "mysql-8.4/types-full").Files()...)
	f.Fuzz(func(t *testing.T, text string) {
		err := filter.Spec{Text: text}.Check()
		if mistake, ok := errors.AsType[*syntax.Error](err); err != nil {
			if !ok || mistake.Start < 0 || mistake.Start >= mistake.End || mistake.End > len(text) {
				t.Fatalf("the mistake %#v is not in the text", err)
			}
			return
		}
		count(t, log, filter.Spec{Text: text})
		name := term.And(term.Table(text, text), term.Equals(text, text), term.Changed(text))
		if _, err := syntax.Parse(name); err != nil && len(name) <= syntax.MaxBytes {
			t.Fatalf("%s: %v", name, err)
		}
	})
}
