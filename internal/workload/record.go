package workload

import (
	"cmp"
	"database/sql"
	"fmt"
	"reflect"

	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

// Recording is what a workload sent, and the row changes that SELECT saw.
type Recording struct {
	SQL     []string
	Changes []fixture.Change
	// Floats has an entry for each of Changes with only its FLOAT columns, read
	// as DOUBLE, because the server prints a FLOAT with just six digits.
	Floats []fixture.Change
}

// Record makes that many changes to the tables that Create made, with ALTERs
// between them, and reads each row before and after it changes.
func (g *Generator) Record(session *dbtest.Session, changes int) (Recording, error) {
	const changesPerAlter = 12
	r := recorder{session: session}
	for range changes {
		if g.oneIn(changesPerAlter) {
			r.exec(g.tick(), g.Alter())
		}
		r.record(g.Change(Scope{}))
	}
	return r.Recording, r.err
}

// recorder does nothing after its first error.
type recorder struct {
	Recording
	session *dbtest.Session
	err     error
}

// snapshot is a row as Recording.Changes and Recording.Floats hold it.
type snapshot struct{ text, floats fixture.Image }

func (r *recorder) exec(sql ...string) {
	if r.err == nil {
		r.SQL = append(r.SQL, sql...)
		r.err = r.session.Exec(sql...)
	}
}

func (r *recorder) record(change Change) {
	rows := max(len(change.before), len(change.after))
	before, after := make([]snapshot, rows), make([]snapshot, rows)
	for i, id := range change.before {
		before[i] = r.read(change.table, id)
	}
	r.exec(change.SQL)
	for i, id := range change.after {
		after[i] = r.read(change.table, id)
	}
	for i := range rows {
		if reflect.DeepEqual(before[i], after[i]) {
			continue // an update that changes nothing is not logged
		}
		logged := fixture.Change{DB: Database, Table: change.table.name, Op: change.op, Before: before[i].text, After: after[i].text}
		r.Changes = append(r.Changes, logged)
		logged.Before, logged.After = before[i].floats, after[i].floats
		r.Floats = append(r.Floats, logged)
	}
}

func (r *recorder) read(t *table, id int) snapshot {
	floats := t.columnsWhere(func(c *column) bool { return c.reading == asFloat })
	return snapshot{
		text:   r.selectRow(t, id, t.columns, func(c *column) string { return c.reading.format() }),
		floats: r.selectRow(t, id, floats, func(*column) string { return asDouble.format() }),
	}
}

func (r *recorder) selectRow(t *table, id int, columns []*column, format func(*column) string) fixture.Image {
	if r.err != nil || len(columns) == 0 {
		return nil
	}
	expressions := list(len(columns), func(i int) string { return fmt.Sprintf(format(columns[i]), dbtest.Quote(columns[i].name)) })
	result, err := r.session.Query(fmt.Sprintf("SELECT %s FROM %s WHERE id = %d", expressions, t.quoted(), id))
	if err != nil || len(result.Rows) == 0 {
		r.err = fmt.Errorf("reading row %d of %s: %w", id, t.name, cmp.Or(err, sql.ErrNoRows))
		return nil
	}
	image := fixture.Image{}
	for i, c := range columns {
		image[c.name] = result.Rows[0][i]
	}
	return image
}

// format makes every value a string on the server, out of the driver's reach.
func (r reading) format() string {
	switch r {
	case asHex:
		return "CONCAT('0x', HEX(%s))"
	case asDouble:
		return "CONCAT(%s + 0e0)"
	case asUnsigned:
		return "CONCAT(CAST(%s AS UNSIGNED))"
	}
	return "CONCAT(%s)"
}
