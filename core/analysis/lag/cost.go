package lag

import (
	"fmt"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// Costs are in the time that a replica takes to insert one small row. They are
// rough, and serve only to rank.
const (
	insertCost    = 1
	changeCost    = 2      // find a row by its key, and change it
	weakKeyCost   = 10     // find it by an index that is not unique
	scanCost      = 0.1    // pass over one row of a table
	bytesPerCost  = 1024   // write so many bytes
	statementCost = 10     // parse and plan
	ddlCost       = 100    // wait for every other transaction, and hold up the next
	sweepCost     = 10_000 // change every row of a table of unknown size
	trivialCost   = 1      // create something empty
	secondCost    = 100_000

	// smallestTable is the fewest rows that a keyless table is taken to have.
	smallestTable = 1000
	// keylessShare is the chance that a table whose keys are unknown has none.
	keylessShare = 0.1
)

// work is a kind of effort in a replay.
type work uint8

const (
	inserting work = iota
	keyed
	weaklyKeyed
	keyless
	unknownKey
	runningDDL
	runningWrite
	sweeping // an UPDATE or DELETE without WHERE
	trivialDDL
)

// load is one kind of work that a transaction has for one table.
type load struct {
	Work        work
	DB, Table   string
	Count       int64 // rows or statements
	Bytes       int64
	Seconds     int64 // that the statements ran
	TableLength int64 // rows that the logs add to a keyless table
}

func rowsWork(op event.Op, t *rows.Table) work {
	switch {
	case op == event.Insert:
		return inserting
	case len(t.Key) > 0:
		return keyed
	case t.HasIndex:
		return weaklyKeyed
	case t.KeyKnown:
		return keyless
	}
	return unknownKey
}

// ddlWork tells DDL that creates something empty from DDL that may work through rows.
func ddlWork(sql []byte) work {
	c := sqltext.NewCursor(sql, sqltext.Dialect{})
	c.SkipPrefixes()
	if !c.Accept("CREATE") {
		return runningDDL
	}
	for isTable := false; !c.Done(); c.Take() {
		if c.Token.Is("SELECT") && isTable || c.Token.Is("INDEX") && !isTable {
			return runningDDL
		}
		isTable = isTable || c.Token.Is("TABLE")
	}
	return trivialDDL
}

// loadOf returns the work that an event gives, if any.
func loadOf(e *decode.Event) (l load, ok bool) {
	l.Bytes = int64(len(e.Data))
	switch {
	case e.RowCount > 0:
		l.Work, l.DB, l.Table, l.Count = rowsWork(e.Op, e.Table), e.Table.DB, e.Table.Name, int64(e.RowCount)
		return l, true
	case e.Verb.IsDDL():
		l.Work = ddlWork(e.Query.SQL)
	case e.Verb.IsWrite() && sqltext.Sweeps(e.Query.SQL):
		l.Work = sweeping
	case e.Verb.IsWrite():
		l.Work = runningWrite
	default:
		return l, false
	}
	// A replica logs its lag as part of the time, and a clock set back makes it negative.
	if l.Count = 1; e.File.Relay || e.ServerID == e.File.ServerID {
		l.Seconds = int64(max(int32(e.Query.ExecTime), 0))
	}
	return l, true
}

// scanned returns the least that a keyless table is taken to hold.
func (l *load) scanned() int64 { return max(l.Count, l.TableLength, smallestTable) }

// effort returns the cost without that of the bytes. A scan ends halfway, on average.
func (l *load) effort() float64 {
	n := float64(l.Count)
	switch l.Work {
	case inserting:
		return n * insertCost
	case keyed:
		return n * changeCost
	case weaklyKeyed:
		return n * weakKeyCost
	case keyless:
		return n * (changeCost + scanCost*float64(l.scanned())/2)
	case unknownKey:
		return n * (changeCost + keylessShare*scanCost*n/2)
	case sweeping:
		return n*sweepCost + l.surelyRan()*secondCost
	case trivialDDL:
		return n*trivialCost + l.surelyRan()*secondCost
	case runningDDL:
		return n*ddlCost + l.surelyRan()*secondCost
	}
	return n*statementCost + l.surelyRan()*secondCost
}

// surelyRan allows for a quick statement that happened to span the tick of a second.
func (l *load) surelyRan() float64 { return float64(max(l.Seconds-1, 0)) }

func (l *load) cost() float64 { return l.effort() + float64(l.Bytes)/bytesPerCost }

// explain says why a load is costly.
func (l *load) explain() (model.LagCause, string) {
	table := l.DB + "." + l.Table
	changes := fmt.Sprintf("Updates or deletes %s of %s", format.Plural(l.Count, "row"), table)
	switch {
	case l.Work == keyless:
		return model.LagNoKey, changes + ", which has no primary key and no known index: a replica scans the table to find them."
	case l.Work == unknownKey:
		return model.LagUnknownKey, changes + ", whose keys are unknown. If it has none, a replica scans the table to find them."
	case l.Work == weaklyKeyed:
		return model.LagWeakKey, changes + ", which has no primary key: a replica searches another index for each."
	case l.Work == sweeping:
		return model.LagStatement, fmt.Sprintf("A replica runs %s without WHERE again, over a whole table. The number of rows is unknown.%s", format.Plural(l.Count, "statement"), l.ran())
	case l.Work == runningDDL || l.Work == trivialDDL:
		return model.LagDDL, "A replica runs DDL alone, and later transactions wait." + l.ran()
	case l.Work == runningWrite:
		return model.LagStatement, fmt.Sprintf("A replica runs %s again, over rows that the log does not count.%s", format.Plural(l.Count, "statement"), l.ran())
	case l.cost() > 2*l.effort():
		return model.LagBytes, fmt.Sprintf("Writes %s in %s of %s.", format.Plural(l.Bytes, "byte"), format.Plural(l.Count, "row"), table)
	case l.Work == inserting:
		return model.LagRows, fmt.Sprintf("Inserts %s into %s.", format.Plural(l.Count, "row"), table)
	}
	return model.LagRows, changes + " by key."
}

func (l *load) ran() string {
	if l.surelyRan() == 0 {
		return ""
	}
	return " The logged execution time is " + format.Plural(l.Seconds, "second") + "."
}
