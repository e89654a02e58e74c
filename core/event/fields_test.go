package event

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/core/gtid"
	"binlens/core/wire"
)

// The expected values in this file are those that testdata/*.sql sets.

// statement returns the Query event of a fixture that holds the text.
func statement(t *testing.T, server, text string) logged {
	t.Helper()
	for _, e := range ownEvents(t, server) {
		if typeOf(e.data).IsQuery() && bytes.Contains(e.data, []byte(text)) {
			return e
		}
	}
	t.Fatalf("no %q from %s", text, server)
	return logged{}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func mustParse(t *testing.T, b body, e logged) {
	t.Helper()
	if err := b.Parse(e.format, e.data, nil); err != nil {
		t.Fatalf("%v: %v", e, err)
	}
}

// shown returns the value that Describe gives the first field of that name.
func shown(t *testing.T, e logged, name string) string {
	t.Helper()
	fields, _ := Describe(e.format, e.data)
	var values []string
	walk(fields, func(f wire.Field) {
		if f.Name == name {
			values = append(values, f.Value)
		}
	})
	if values == nil {
		t.Fatalf("%v has no field %q: %v", e, name, fields)
	}
	return values[0]
}

func TestStatusVars(t *testing.T) {
	for _, server := range []string{"mariadb-10.11", "mysql-8.4"} {
		t.Run(server, func(t *testing.T) {
			e := statement(t, server, "'settings'")
			_, v := parseQuery(t, e)
			equal(t, "time zone", v.TimeZone, "+05:30")
			equal(t, "microseconds", v.Microseconds, 250000)
			equal(t, "auto-increment", [2]uint16{v.AutoIncrementIncrement, v.AutoIncrementOffset}, [2]uint16{5, 2})
			equal(t, "client", v.Client(), charset.UTF8MB4)
			equal(t, "modes", strings.Join(e.format.SQLModeNames(v.SQLMode), ","), "ANSI_QUOTES,NO_BACKSLASH_ESCAPES")
			equal(t, "has lc_time_names", v.Has(VarTimeNames), true)
			equal(t, "has an invoker", v.Has(VarInvoker), false)
			equal(t, "shown sql_mode", shown(t, e, "sql_mode"), "0x100004 (ANSI_QUOTES, NO_BACKSLASH_ESCAPES)")
			equal(t, "shown time", shown(t, e, "Timestamp"), "1700000000 (2023-11-14 22:13:20 UTC)")

			_, v = parseQuery(t, statement(t, server, "VIEW"))
			equal(t, "invoker", v.InvokerUser+"@"+v.InvokerHost, "root@localhost")

			const unchecked = OptionAutoIsNull | OptionNoForeignKeyChecks | OptionRelaxedUniqueChecks
			_, v = parseQuery(t, statement(t, server, "unchecked"))
			equal(t, "options", v.Flags2&unchecked, unchecked)

			query, _ := parseQuery(t, statement(t, server, "LOAD DATA"))
			equal(t, "file clause", string(query.SQL[query.Load.NameStart:query.Load.NameEnd]), " INFILE 'rows.txt' REPLACE INTO")
			equal(t, "duplicates", query.Load.Duplicates, 2)
		})
	}
}

func TestUpdatedDatabases(t *testing.T) {
	_, v := parseQuery(t, statement(t, "mysql-8.0", "unchecked"))
	equal(t, "databases", strings.Join(v.UpdatedDatabases, ","), "d`b")
}

func TestTwoPhaseAlter(t *testing.T) {
	var inGTIDs, inQueries []Alter
	for _, e := range ownEvents(t, "mariadb-10.11") {
		if typeOf(e.data) == MariaGTID {
			var g GTIDEvent
			mustParse(t, &g, e)
			inGTIDs = append(inGTIDs, g.Alter)
		} else if typeOf(e.data) == Query {
			_, v := parseQuery(t, e)
			inQueries = append(inQueries, v.Alter)
		}
	}
	ordinary := func(a Alter) bool { return a == Alter{} }
	inGTIDs, inQueries = slices.DeleteFunc(inGTIDs, ordinary), slices.DeleteFunc(inQueries, ordinary)
	if len(inGTIDs) != 4 || !slices.Equal(inGTIDs, inQueries) {
		t.Errorf("GTID events say %+v, their statements %+v", inGTIDs, inQueries)
	}
}

func TestOriginalCommit(t *testing.T) {
	want := map[string]uint32{
		"11111111-2222-3333-4444-555555555555:9223372036854775806":       50744,
		"ffffffff-2222-3333-4444-555555555555:fix_1:9223372036854775806": 80300,
	}
	var g GTIDEvent
	for _, e := range ownEvents(t, "mysql-8.4") {
		if !typeOf(e.data).IsGTID() {
			continue
		}
		mustParse(t, &g, e)
		equal(t, "immediate version", int(g.ImmediateVersion), e.format.Version)
		if version, ok := want[g.GTID.String()]; ok {
			equal(t, "original version", g.OriginalVersion, version)
			equal(t, "original commit", shown(t, e, "Original commit time"), "1600000000123456 (2020-09-13 12:26:40.123456 UTC)")
			delete(want, g.GTID.String())
		} else {
			equal(t, "original commit", g.OriginalCommit, g.ImmediateCommit)
		}
	}
	equal(t, "GTIDs not found", len(want), 0)
}

// A transaction's logged length must end at an event, and its clock must tick.
func TestTransactionLengthAndClock(t *testing.T) {
	events := readLog(t, "testdata/mysql-8.4/binlog.000001")
	var g GTIDEvent
	var sequence int64
	for _, e := range events {
		if !typeOf(e.data).IsGTID() {
			continue
		}
		mustParse(t, &g, e)
		sequence++
		equal(t, "sequence number", g.SequenceNumber, sequence)
		equal(t, "last committed is earlier", g.LastCommitted < sequence, true)
		if !slices.ContainsFunc(events, func(next logged) bool {
			kind := typeOf(next.data)
			return next.pos == e.pos+int64(g.TransactionLength) && (kind.IsGTID() || kind == Rotate)
		}) {
			t.Errorf("%v: no transaction ends after %d bytes", e, g.TransactionLength)
		}
	}
}

func TestPartitions(t *testing.T) {
	var rows RowsEvent
	e := last(t, "mysql-8.4", UpdateRows)
	mustParse(t, &rows, e)
	equal(t, "partitions", [2]int{rows.SourcePartition, rows.Partition}, [2]int{1, 2})
	equal(t, "columns", shown(t, e, "Columns in after image"), "@1")
	mustParse(t, &rows, last(t, "mariadb-10.11", DeleteRowsV1))
	equal(t, "partition", rows.Partition, NoPartition)
	equal(t, "has an after image", rows.After != nil, false)
}

func TestTableID(t *testing.T) {
	e := last(t, "mysql-8.4", TableMap)
	var table TableMapEvent
	mustParse(t, &table, e)
	id, rest, ok := TableID(e.format, e.data)
	if id != table.TableID || rest != HeaderSize+8 || !ok {
		t.Errorf("got %d, %d, %v for table %d", id, rest, ok, table.TableID)
	}
	if _, _, ok := TableID(e.format, e.data[:rest-1]); ok {
		t.Error("a cut post-header has an id")
	}
}

func TestIncidentMessage(t *testing.T) {
	var incident IncidentEvent
	mustParse(t, &incident, last(t, "mysql-8.4", Incident))
	equal(t, "message", string(incident.Message), "Non-transactional changes were not written to the binlog.")
}

func TestFormat(t *testing.T) {
	for server, want := range map[string]int{"mariadb-10.11": 101100, "mysql-8.0": 80000} {
		e := last(t, server, FormatDescription)
		f := e.format
		equal(t, "series", f.Version/100*100, want)
		equal(t, "MariaDB", f.MariaDB, want > 100000)
		equal(t, "checksums", f.Checksum && f.SelfChecksummed(), true)
		assumed := AssumedFormat(f.MariaDB, true)
		for kind, size := range f.PostHeader {
			if assumed.PostHeader[kind] != 0 && size != 0 {
				equal(t, "assumed post-header of "+Type(kind).String(), assumed.PostHeader[kind], size)
			}
		}

		renamed := bytes.Clone(e.data)
		copy(renamed[HeaderSize+2:], "8.0.11\x00")
		again, err := ParseFormat(renamed, nil)
		if err != nil || again.MariaDB != f.MariaDB || again.PostHeader != f.PostHeader {
			t.Errorf("with another version string and no checksum: %+v, %v", again, err)
		}
	}
}

// A struct must keep nothing from the event that it parsed before.
func TestReusedStructs(t *testing.T) {
	reused := map[reflect.Type]body{}
	for _, e := range ownEvents(t, "*") {
		fresh := newBody(typeOf(e.data))
		if fresh == nil {
			continue
		}
		kind := reflect.TypeOf(fresh)
		if reused[kind] == nil {
			reused[kind] = newBody(typeOf(e.data))
		}
		mustParse(t, fresh, e)
		mustParse(t, reused[kind], e)
		if g, ok := fresh.(*GTIDEvent); ok {
			g.lastTag = reused[kind].(*GTIDEvent).lastTag
			equal(t, "has a GTID", g.GTID.Kind >= gtid.MySQL, true)
		}
		if !reflect.DeepEqual(fresh, reused[kind]) {
			t.Errorf("%v: %+v, but reused %+v", e, fresh, reused[kind])
		}
	}
}
