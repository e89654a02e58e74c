package filter_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/filter/compare"
	"binlens/core/filter/term"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/sqltext"
	"binlens/core/value"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// question is a filter beside what it means.
type question struct {
	text  string
	judge func(u *unit) compare.Truth
}

func certain(text string, test func(u *unit) bool) question {
	return question{text, func(u *unit) compare.Truth { return compare.Is(test(u)) }}
}

// asker makes filters out of what one history holds.
type asker struct {
	*rand.Rand
	units []unit
}

func pick[T any](a asker, items ...T) T { return items[a.IntN(len(items))] }

func (a asker) filter(depth int) question {
	if depth == 0 {
		for {
			u := &a.units[a.IntN(len(a.units))]
			if q := pick(a, a.aboutEvent, a.aboutTransaction, a.aboutColumn, a.aboutColumn, a.aboutText)(u); q.text != "" {
				return q
			}
		}
	}
	x, y := a.filter(depth-1), a.filter(a.IntN(depth))
	return pick(a,
		question{term.And(x.text, y.text), func(u *unit) compare.Truth { return min(x.judge(u), y.judge(u)) }},
		question{x.text + " OR " + y.text, func(u *unit) compare.Truth { return max(x.judge(u), y.judge(u)) }},
		question{term.Not(x.text), func(u *unit) compare.Truth { return x.judge(u).Not() }},
		certain("maybe("+x.text+")", func(u *unit) bool { return x.judge(u) != compare.No }))
}

func (a asker) aboutEvent(like *unit) question {
	if len(like.tables) > 0 && like.tables[0].Name != "" && a.IntN(2) == 0 {
		return inTable(like.tables[0])
	}
	h, op := like.header, pick(a, "insert", "update", "delete", "ddl")
	return pick(a,
		certain(term.Op(op), func(u *unit) bool { return u.op == op }),
		certain(fmt.Sprintf("type:%d", h.Type), func(u *unit) bool { return u.header.Type == h.Type }),
		certain(term.Since(time.Unix(int64(h.Time), 0)), func(u *unit) bool { return u.header.Time != 0 && u.header.Time >= h.Time }),
		certain(term.Server(h.ServerID), func(u *unit) bool { return u.header.ServerID == h.ServerID }),
		certain(term.File(like.file), func(u *unit) bool { return u.file == like.file }),
		certain(fmt.Sprintf("pos:<%d", like.position), func(u *unit) bool { return u.position < like.position }),
		certain(fmt.Sprintf("pos:%d", like.position), func(u *unit) bool { return u.position == like.position }),
		certain(term.Events(like.seq, like.seq+40), func(u *unit) bool { return like.seq <= u.seq && u.seq <= like.seq+40 }),
		certain(term.Row(like.seq, max(like.row, 0)), func(u *unit) bool { return u.place == place{like.seq, max(like.row, 0)} }))
}

func inTable(name sqltext.TableName) question {
	return question{term.Table(name.DB, name.Name), func(u *unit) compare.Truth {
		if len(u.tables) == 0 && u.op != "" && u.op != "ddl" {
			return compare.Unknown
		}
		return compare.Is(slices.Contains(u.tables, name))
	}}
}

func (a asker) aboutTransaction(like *unit) question {
	t := like.txn
	if t == nil {
		return question{}
	}
	of := func(text string, test func(*decode.Txn) bool) question {
		return certain(text, func(u *unit) bool { return u.txn != nil && test(u.txn) })
	}
	questions := []question{
		of(term.Txn(t.Seq), func(o *decode.Txn) bool { return o == t }),
		of(fmt.Sprintf("txn.rows:>=%d", t.Rows()), func(o *decode.Txn) bool { return o.Rows() >= t.Rows() }),
		of(fmt.Sprintf("txn.size:>%d", t.Bytes), func(o *decode.Txn) bool { return o.Bytes > t.Bytes }),
		certain(term.Status(like.outcome.String()), func(u *unit) bool { return u.txn != nil && u.outcome == like.outcome }),
	}
	if t.GTID.Kind == gtid.MySQL || t.GTID.Kind == gtid.MariaDB {
		questions = append(questions, of(term.GTID(t.GTID.String()), func(o *decode.Txn) bool { return o.GTID == t.GTID }))
	}
	return pick(a, questions...)
}

func (a asker) aboutColumn(like *unit) question {
	if like.row < 0 {
		return question{}
	}
	i := a.IntN(len(like.image()))
	c, side, operator := like.image()[i], pick(a, "", "before.", "after."), pick(a, "=", "=", "!=", "<", ">=")
	isText := c.column.Type.IsString() && c.reading == value.Exact && !c.column.IsBinary()
	if c.state != value.Present || len(c.text) > 200 || c.readings == nil && !isText {
		return question{}
	}
	// Tables change shape, so the comparison is kept to one event.
	text := fmt.Sprintf("%s %s@%d %s %s", term.Event(like.seq), side, i+1, operator, term.Quote(c.text))
	return question{text, func(u *unit) (result compare.Truth) {
		if u.seq == like.seq {
			for _, held := range u.logged(side, i) {
				result = max(result, held.compared(operator, c))
			}
		}
		return result
	}}
}

func (a asker) aboutText(like *unit) question {
	source := like.statement
	if like.row >= 0 {
		source = pick(a, like.image()...).text
	}
	runes := []rune(source[:min(len(source), 100)])
	start := a.IntN(len(runes) + 1)
	text := pick(a, strings.ToUpper, strings.ToLower)(string(runes[start:min(start+2+a.IntN(8), len(runes))]))
	if a.IntN(3) == 0 {
		text = string(runes)
	}
	// Bytes that do not decode, and letters that fold into ASCII, have rules of their own.
	if len(text) < 2 || strings.HasPrefix(lower(text), "0x") || strings.ContainsAny(lower(text), "\\\uFFFD") || strings.ContainsAny(source, "ıİſK") {
		return question{}
	}
	return certain(term.Quote(text), func(u *unit) bool {
		has := func(c cell) bool { return c.contains(text) }
		return strings.Contains(lower(u.statement), lower(text)) || slices.ContainsFunc(u.before, has) || slices.ContainsFunc(u.after, has)
	})
}

// matches runs a filter as a job does, each block with a matcher of its own.
func matches(t *testing.T, log *index.Log, spec filter.Spec) (found []place) {
	t.Helper()
	blocks, err := spec.Blocks(log)
	for i := 0; err == nil && i < len(blocks); i++ {
		err = spec.Walk(t.Context(), log.Part(blocks[i]), func(e *decode.Event, picked filter.Rows) error {
			if e.RowCount == 0 {
				found = append(found, place{e.Seq, -1})
			}
			for row := range e.RowCount {
				if picked.Has(row) {
					found = append(found, place{e.Seq, row})
				}
			}
			return nil
		})
	}
	if err != nil {
		t.Fatalf("%s: %v", spec.Text, err)
	}
	return found
}

// wholly returns the units of the transactions that hold a place, and of the XA statements that decide them.
func wholly(units []unit, places []place) (whole []place) {
	chosen, waiting := map[*decode.Txn]bool{}, map[string]bool{}
	for _, u := range units {
		if len(places) > 0 && u.place == places[0] {
			chosen[u.txn], places = true, places[1:]
		}
	}
	for _, u := range units {
		if t := u.txn; t != nil && t.XID != "" && u.seq == t.Seq {
			chosen[t] = chosen[t] || !t.Explicit && waiting[t.XID]
			waiting[t.XID] = t.Explicit && chosen[t]
		}
		if u.txn != nil && chosen[u.txn] {
			whole = append(whole, u.place)
		}
	}
	return whole
}

func TestFiltersEqualANaiveScan(t *testing.T) {
	for _, name := range []string{
		"mysql-8.4/types-full", "mysql-8.4/no-ddl", "mysql-8.4/image-minimal", "mysql-8.4/partial-json", "mysql-8.4/compressed",
		"mysql-8.4/split-rows", "mysql-8.4/statement", "mysql-8.4/transactions", "mysql-8.4/rotation", "mysql-8.4/relay", "mysql-8.4/hostile-text",
		"mariadb-10.11/charsets-default", "mariadb-10.11/compressed", "mariadb-10.11/types-full", "mariadb-11.8/transactions",
		"mariadb-11.8/gtid", "mariadb-12.3/frag-crc32", "mariadb-12.3/ibb-basic",
	} {
		t.Run(name, func(t *testing.T) { checkRandomFilters(t, opened.Paths(t, fixture.Get(t, name).Files()...), 80) })
	}
	t.Run("a transaction of many blocks", func(t *testing.T) { checkRandomFilters(t, longTransaction(t), 25) })
}

func checkRandomFilters(t *testing.T, log *index.Log, count int) {
	a := asker{rand.New(rand.NewPCG(1, uint64(log.Events))), readUnits(t, log)}
	for i := range count {
		q := a.filter(i % 3)
		var want []place
		for i := range a.units {
			if q.judge(&a.units[i]) == compare.Yes {
				want = append(want, a.units[i].place)
			}
		}
		spec := filter.Spec{Text: q.text}
		if got := matches(t, log, spec); !slices.Equal(got, want) {
			t.Fatalf("%s\nfinds %d, want %d:\n%.300s\n%.300s", q.text, len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
		}
		whole, err := spec.WholeTransactions(t.Context(), log)
		if got, want := matches(t, log, whole), wholly(a.units, want); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s\nfinds %d in whole transactions, want %d (%v)", q.text, len(got), len(want), err)
		}
	}
}

// longTransaction repeats the statements of a server-written transaction until it spans blocks.
func longTransaction(t *testing.T) *index.Log {
	s := fixture.Get(t, "mysql-5.7/no-checksum")
	data, events := fixture.Read(t, s.Logs[0]), s.Events(t)
	end := slices.IndexFunc(events, func(e fixture.Event) bool { return e.Type == "Xid" })
	start := slices.IndexFunc(events, func(e fixture.Event) bool { return e.Type == "Table_map" })
	from, to := events[start].Pos, events[end].Pos
	repeated := slices.Repeat(data[from:to], 1<<20/int(to-from))
	log, _ := opened.Bytes(t, map[string][]byte{"binlog.000001": withEndPositions(slices.Concat(data[:from], repeated, data[to:]))})
	if log.Damaged() || log.Blocks[0].OpenTxn < 0 {
		t.Fatalf("no sound transaction crosses a block: %v", log.Problems)
	}
	return log
}

func withEndPositions(data []byte) []byte {
	const firstEvent, endPositionOffset = 4, 13
	for at := uint32(firstEvent); int(at) < len(data); {
		end := at + event.ParseHeader(data[at:]).Size
		binary.LittleEndian.PutUint32(data[at+endPositionOffset:], end)
		at = end
	}
	return data
}
