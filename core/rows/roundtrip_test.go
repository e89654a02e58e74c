package rows_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"binlens/core/charset"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// inserted returns the values of v that were logged for each table.
func (s server) inserted() map[string][]value.Value {
	values := map[string][]value.Value{}
	catalogue := map[string][]string{}
	for _, row := range s.Rows("SELECT data_type, column_type, character_set_name, COALESCE(datetime_precision, 0), table_name " +
		"FROM information_schema.columns WHERE table_schema = 'd' AND column_name = 'v'") {
		catalogue[row[4]] = row
	}
	for _, l := range s.drain() {
		s.define(&l, catalogue[l.table.Name])
		for _, row := range l.rows(s.t) {
			values[l.table.Name] = append(values[l.table.Name], row.After[1])
		}
	}
	return values
}

// define adds what only the server's catalogue tells about v.
func (s server) define(l *logged, info []string) {
	l.define(func(c *value.Column) {
		if c.Type.IsString() {
			c.Logical = map[string]value.Logical{"uuid": value.UUID, "inet4": value.Inet4, "inet6": value.Inet6, "vector": value.Vector}[info[0]]
		}
		if c.Type.IsOldTemporal() {
			c.Scale, c.FractionKnown = int(info[3][0]-'0'), true
		}
		if !s.MariaDB && s.Version < 80000 { // logs no metadata
			c.Charset, c.Sign = cmp.Or(charset.ByName(info[2]), charset.Binary), value.Signed
			if strings.Contains(info[1], "unsigned") {
				c.Sign = value.Unsigned
			}
		}
	})
}

func (s server) valuesRoundTrip() {
	s.Exec(scalarsSQL)
	s.ResetLogs()
	s.roundTrip(columnCases(s.Install))
}

func (s server) oldFormatsRoundTrip() {
	s.Exec("SET GLOBAL mysql56_temporal_format = OFF", "SET column_compression_zlib_wrap = ON")
	s.roundTrip(append(temporalCases(), mariaDBCases(s.Install)[:3]...))
}

// roundTrip has the server store each value, reads it from the log, and has the
// server's client store it again.
func (s server) roundTrip(cases []columnCase) {
	table := func(i int) string { return "t" + strconv.Itoa(i) }
	for i, c := range cases {
		tuples := fmt.Sprintf("(%d, NULL)", len(c.values))
		for id, sql := range slices.Backward(c.values) {
			tuples = fmt.Sprintf("(%d, %s), %s", id, sql, tuples)
		}
		s.Exec("CREATE TABLE "+table(i)+" (id INT, v "+c.declared+index(c)+") ENGINE=InnoDB", "INSERT INTO "+table(i)+" VALUES "+tuples)
	}
	values, contents := s.inserted(), make([][]string, len(cases))
	script := "USE d;\n" + value.SessionSQL
	for i, c := range cases {
		if len(values[table(i)]) != len(c.values)+1 {
			s.t.Fatalf("%s: %d values in the log", c.declared, len(values[table(i)]))
		}
		for id, v := range values[table(i)] {
			s.checkText(table(i), id, v, c.declared)
			s.checkMatch(table(i), id, v, c.declared)
			script += s.insertSQL(table(i), id, v)
		}
		contents[i] = s.Contents("d", table(i))
		s.Exec("DELETE FROM " + table(i))
	}
	s.ResetLogs()
	s.Apply(script)
	again := s.inserted()
	for i, c := range cases {
		if !slices.Equal(s.Contents("d", table(i)), contents[i]) {
			s.t.Errorf("%.40s: the contents changed", c.declared)
		}
		for id, v := range values[table(i)] {
			if stored := again[table(i)][id]; !v.Equal(&stored) {
				s.t.Errorf("%.40s: %.80x became %.80x by %.200s", c.declared, v.Raw, stored.Raw, s.insertSQL(table(i), id, v))
			}
		}
	}
}

// index makes conditions go through an index, where servers compare in other ways.
func index(c columnCase) string {
	for _, unfit := range []string{"blob", "text", "json", "geometry", "vector", "COMPRESSED"} {
		if strings.Contains(c.declared, unfit) {
			return ""
		}
	}
	return ", KEY (v)"
}

func (s server) insertSQL(table string, id int, v value.Value) string {
	sql, err := v.AppendSQL(nil, s.dialect)
	fixture.Must(s.t, err)
	if !safeSQL(sql) {
		s.t.Errorf("clients could misread %q", sql)
	}
	mode := value.SQLMode + []string{"", ",NO_BACKSLASH_ESCAPES,ANSI_QUOTES"}[id%2]
	if v.NeedsLaxMode() {
		mode = value.LaxSQLMode
	}
	return fmt.Sprintf("SET sql_mode = '%s'; INSERT INTO %s VALUES (%d, %s);\n", mode, table, id, sql)
}

func (s server) checkText(table string, id int, v value.Value, declared string) {
	got, reading := v.AppendText(nil)
	shown := "CONVERT(CONCAT(v) USING utf8mb4)"
	switch c := v.Col; {
	case v.State == value.Null:
		got, shown = []byte("NULL"), "v"
	case c.Type == value.TypeFloat || c.Type == value.TypeDouble:
		return // the driver reprints these: see doublesPrintAsInTheClient
	case c.Type == value.TypeBit || reading == value.UnknownLabels && c.Labels == nil && s.Version < 80000:
		shown = "CONCAT(CAST(v AS UNSIGNED))"
	case c.Type == value.TypeGeometry:
		wkt, srid, err := v.AppendWKT(nil)
		fixture.Must(s.t, err)
		if got, shown = fmt.Appendf(nil, "%d %s", srid, wkt), "CONCAT(ST_SRID(v), ' ', ST_AsText(v))"; srid != 0 {
			got, shown = fmt.Append(nil, srid), "ST_SRID(v)" // the order of the axes depends on the vendor
		}
	case c.Logical >= value.UUID && c.Logical <= value.Inet6:
	case c.IsBinary() || reading == value.Bytes:
		shown = "CONCAT('0x', HEX(v))"
	}
	if want := s.Value(fmt.Sprintf("SELECT %s FROM %s WHERE id = %d", shown, table, id)); string(got) != want {
		s.t.Errorf("%.40s: the text is %.200q, want %.200q", declared, got, want)
	}
}

func (s server) checkMatch(table string, id int, v value.Value, declared string) {
	condition, err := v.AppendSQLMatch(nil, "`v`", s.dialect)
	fixture.Must(s.t, err)
	found, err := s.Query(fmt.Sprintf("SELECT GROUP_CONCAT(id) FROM %s WHERE %s", table, condition))
	if err != nil || found.Strings()[0][0] != strconv.Itoa(id) {
		s.t.Errorf("%.40s: %.200s finds %v (%v), want row %d", declared, condition, found.Strings(), err, id)
	}
}

func (s server) doublesPrintAsInTheClient() {
	literals := append(randomFloats(64), "1e15", "1e14", "1e-15", "1e-16", "1234567890123456.7", "5e-324")
	s.Exec("CREATE TABLE t (id INT, v DOUBLE)", "INSERT INTO t (v) VALUES ("+strings.Join(literals, "), (")+")")
	want := strings.Fields(s.Apply("SELECT v FROM d.t", "--skip-column-names"))
	var got []string
	for _, v := range s.inserted()["t"] {
		got = append(got, text(v))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("got\n%v, want\n%v", got, want)
	}
}

// jsonForOtherServers stores what MySQL 5.7 logged on every kind of server.
func (s server) jsonForOtherServers() {
	column := value.Column{Type: value.TypeJSON}
	column.Prepare(50720)
	v := value.Value{Col: &column, State: value.Present, Raw: []byte("\x0f\x10\x03\xca\xfe\x00")}
	s.Exec("CREATE TABLE t (id INT, v JSON)", s.insertSQL("t", 0, v))
	s.checkMatch("t", 0, v, "json")
	if got := s.Value("SELECT v FROM t"); got != `"base64:type16:yv4A"` {
		s.t.Errorf("the server holds %s", got)
	}
}
