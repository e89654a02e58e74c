package recovery_test

import (
	"path/filepath"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
)

func TestAKilledServersXIDsAreThoseThatItLists(t *testing.T) {
	fixture.Each(t, "*/crash", func(t *testing.T, s fixture.Scenario) {
		want, end := int64(0), int64(0)
		for _, e := range s.Events(t) {
			if e.File == filepath.Base(s.Logs[0]) && strings.Contains(e.Info, "/* xid=") {
				want, end = want+1, e.EndPos
			}
		}
		r := predict(t, s.Logs[0])
		// MariaDB does not list the XID of its DDL.
		for _, x := range r.XIDs {
			if x.DDL && s.MariaDB() {
				want++
			}
		}
		if !r.Runs || r.XIDCount != want || r.Last.End != end || r.Tail != nil || r.Files[0].State != model.FileNotClosed {
			t.Errorf("want %d XIDs up to %d, got %d and %+v", want, end, r.XIDCount, r.Last)
		}
	})
}

func TestEveryCutOfAnOpenMySQLLogIsTruncatedToAnEventGroup(t *testing.T) {
	s := fixture.Get(t, "mysql-5.7/crash")
	data, group := fixture.Read(t, s.Logs[0]), int64(0)
	for _, e := range s.Events(t) {
		if e.File != filepath.Base(s.Logs[0]) {
			break
		}
		if strings.HasSuffix(e.Type, "Gtid") {
			group = e.Pos
		}
		for _, cut := range []int64{e.Pos, e.Pos + 1, e.EndPos - 1} {
			if group == 0 || cut == group {
				continue
			}
			if tail := predictBytes(t, map[string][]byte{"log": data[:cut]}).Tail; tail == nil || !tail.Truncated || tail.Position != group {
				t.Fatalf("cut at %d: %+v, want %d", cut, tail, group)
			}
		}
	}
}

func TestClosedRelayAndPagedLogsNeedNoRecovery(t *testing.T) {
	for _, pattern := range []string{"*/rotation", "*/relay", "*/ibb-*"} {
		fixture.Each(t, pattern, func(t *testing.T, s fixture.Scenario) {
			if r := predict(t, s.Logs...); r.Runs || r.XIDCount > 0 || r.Last == nil {
				t.Errorf("%+v", r)
			}
		})
	}
}
