package problems_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"binlens/core/analysis/problems"
	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

type files = map[string][]byte

func read(t *testing.T, scenario string) files {
	all := files{}
	for _, path := range fixture.Get(t, scenario).Logs {
		all[filepath.Base(path)] = fixture.Read(t, path)
	}
	return all
}

// examine also checks that the status line counts what is listed.
func examine(t *testing.T, all files) (*index.Log, model.Health) {
	t.Helper()
	log, status := opened.Bytes(t, all)
	health, err := problems.Examine(t.Context(), log, status.Inputs)
	if err != nil {
		t.Fatal(err)
	}
	counted := slices.DeleteFunc(slices.Clone(health.Concerns), func(c model.Concern) bool { return c.Severity == model.Note })
	if len(counted) != status.Problems {
		t.Errorf("the status counts %d problems: %+v", status.Problems, counted)
	}
	return log, health
}

func find(t *testing.T, health model.Health, label string) model.Concern {
	t.Helper()
	i := slices.IndexFunc(health.Concerns, func(c model.Concern) bool { return c.Label == label })
	if i < 0 {
		t.Fatalf("no %q in %+v", label, health.Concerns)
	}
	return health.Concerns[i]
}

func TestACleanLogSaysWhatWasVerified(t *testing.T) {
	if _, health := examine(t, read(t, "mysql-8.4/rotation")); len(health.Concerns)+len(health.Salvage) > 0 || len(health.Verified) != 4 {
		t.Errorf("%+v", health)
	}
}

func TestEachBlindSpotLeadsToItsEvent(t *testing.T) {
	for _, c := range []struct{ scenario, label, eventType string }{
		{"mysql-8.4/no-ddl", "Unknown schema", "Table_map"},
		{"mysql-8.4/statement", "Statement writes", "Query"},
		{"mysql-8.4/image-minimal", "Partial images", "_rows"},
		{"mysql-8.4/transactions", "Uncommitted", "Gtid"},
		{"mysql-5.7/no-checksum", "No checksums", "Format_desc"},
	} {
		_, health := examine(t, read(t, c.scenario))
		spot, events := find(t, health, c.label), fixture.Get(t, c.scenario).Events(t)
		if e := events[spot.Seq]; !spot.BlindSpot || e.File != spot.File || e.Pos != spot.Position || !strings.HasSuffix(e.Type, c.eventType) {
			t.Errorf("%+v leads to %+v", spot, e)
		}
		if err := (filter.Spec{Text: spot.Filter}).Check(); err != nil {
			t.Error(err)
		}
	}
}

func TestMissingAndUnusableFilesAreListed(t *testing.T) {
	all := read(t, "mysql-8.4/rotation")
	delete(all, "binlog.999999")
	all["notes.txt"] = []byte("just some words\n")
	all["dump.sql"] = []byte("CREATE TABLE fine (id INT);\nCREATE TABLE odd (id NOSUCHTYPE(;\n")
	_, health := examine(t, all)
	for label, file := range map[string]string{"Missing logs": "binlog.1000000", problems.Rejected: "notes.txt", "Unreadable dump": "dump.sql"} {
		if c := find(t, health, label); c.File != file || !c.NeedsFile {
			t.Errorf("%+v", c)
		}
	}
}

func TestUnreadableDDLIsListedAtItsStatement(t *testing.T) {
	data := read(t, "mysql-5.7/no-checksum")["binlog.000001"]
	at := bytes.Index(data, []byte("CREATE TABLE"))
	data[at+bytes.IndexByte(data[at:], '(')] = ')'
	_, health := examine(t, files{"log": data})
	c := find(t, health, "Unreadable DDL")
	if e := fixture.Get(t, "mysql-5.7/no-checksum").Events(t)[c.Seq]; c.Position != e.Pos || int64(at) < e.Pos || int64(at) > e.EndPos {
		t.Errorf("%+v", c)
	}
}

func TestOnlyTheTransactionWithADamagedOrCutEventIsLost(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/split-rows")
	data, begun, all := fixture.Read(t, s.Logs[0]), int64(0), opened.Paths(t, s.Logs[0]).Txns()
	for i, e := range s.Events(t) {
		if strings.HasSuffix(e.Type, "Gtid") {
			begun++
		}
		if !strings.HasSuffix(e.Type, "_rows") || i%5 != 0 {
			continue
		}
		damaged := bytes.Clone(data)
		damaged[e.EndPos-6] ^= 1
		for want, content := range map[int64][]byte{all - 1: damaged, begun - 1: data[:e.EndPos-6]} {
			log, health := examine(t, files{"log": content})
			left := health.Salvage[0]
			if stretch := left.Stretches[0]; left.Whole != want || left.Broken != 1 || len(left.Stretches) != 1 || stretch.From > e.Pos || stretch.To < e.EndPos-6 {
				t.Fatalf("at %d: %+v, want %d whole", e.Pos, left, want)
			}
			if got := selected(t, log, left.Filter); got != want || slices.Contains(health.Verified, "Every checksum matches.") {
				t.Fatalf("at %d: %q selects %d transactions, want %d; verified: %q", e.Pos, left.Filter, got, want, health.Verified)
			}
		}
	}
}

func selected(t *testing.T, log *index.Log, text string) (txns int64) {
	err := filter.Spec{Text: text}.Walk(t.Context(), log.Part(log.BlocksBetween(0, log.Events)...), func(e *decode.Event, _ filter.Rows) error {
		if e.Begins {
			txns++
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return txns
}
