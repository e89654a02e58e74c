// Package index puts logs in order as one history, verifies every byte, and
// keeps a summary of each block of a few hundred KiB: nothing per event. Any
// block can be decoded alone, so blocks are the unit of scrolling, of skipping
// in a search, and of parallel work.
package index

import (
	"cmp"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/source"
)

// Log is the history as far as it was indexed. It never changes, and is safe for concurrent use.
type Log struct {
	Complete bool // every file was indexed to its end
	Servers  []Server
	Files    []File // in order, one server after another
	Blocks   []Block
	Events   int64

	Tables   []Table // in order of appearance
	Timeline Timeline
	// Rankings of transactions and statements, largest first.
	ByBytes, ByRows, ByDuration []decode.Txn
	MassChanges                 []Change
	// PreparedXA lists transactions that were prepared and never decided.
	PreparedXA []decode.Txn

	Problems        []model.Problem // in order; at most MaxProblems
	OmittedProblems int

	Catalog          *decode.Catalog
	crossing         []decode.Txn // final totals of transactions that were open at the end of a block
	options          Options
	needsDefinitions bool
	workers          *pool.Pool[decode.Catalog]
}

// Server is a run of files that one server wrote: its binary logs, or its relay logs.
type Server struct {
	ID         uint32
	Relay      bool
	First, End int // its files, End excluded
}

// File is one log with what was learnt about it.
type File struct {
	decode.File
	Log     *source.Log
	Format  *event.Format // in force at its first transaction
	Created uint32        // when it was opened
	Startup bool          // opened by a server that had just started
	InUse   bool          // the server had not closed it
	// Number is its place in the server's numbering, or -1 if nothing tells.
	Number int64
	// Next is the file that its closing Rotate names, or "".
	Next string
	// Previous is the Previous_gtids set, or the members of the Gtid_list.
	Previous gtid.Set

	// Known once it is indexed.
	FirstSeq, EndSeq     int64
	FirstBlock, EndBlock int
	GTIDs                gtid.Set
	Blurred              bool // as in a Block
	LastType             event.Type
	FollowsGap           bool // files or transactions are missing before it
}

// Block summarises a stretch of one file.
type Block struct {
	Start     decode.Mark
	EndSeq    int64
	EndOffset int64

	MinTime, MaxTime uint32 // of its events and of their transactions; 0 if none has a time
	Types            []TypeCount
	Tables           []TableCount // of table maps and rows events
	ServerIDs        []uint32
	GTIDs            gtid.Set // of every transaction that has events here
	Blurred          bool     // GTIDs is a gtid.Set.Blurred, since the exact set would grow with the log
	Txns             int      // transactions that begin here
	FirstTxn         int64    // how many begin before it
	Writes, DDL      int      // Query events that change rows, and definitions
	Sweeps           int      // of the Writes, those that sqltext.Sweeps reports
	Damaged          bool     // an event has a Problem
	OpenTxn          int64    // Seq of the transaction that is open at its end, or -1
}

// TypeCount counts the events of one type, as logged. Bytes include checksums.
// Inner events count with their unpacked size, beside their payload.
type TypeCount struct {
	Type   event.Type
	Events int32
	Bytes  int64
}

// TableCount counts the logged rows of one table in a block, and the bytes of its events.
type TableCount struct {
	Table                     int32 // index into Log.Tables
	Inserts, Updates, Deletes uint32
	Bytes                     uint32
}

// Table totals one table that has table maps.
type Table struct {
	DB, Name                  string
	Inserts, Updates, Deletes int64
	Bytes                     int64
	Shapes                    []Shape
}

// Shape is one distinct table map of a table in one server's logs.
type Shape struct {
	Map         string // the event
	File        int    // where it was first seen
	First, Last int64  // its first and last use
	// Partial is the first rows event that leaves out columns, or -1.
	Partial int64
}

// Change is the rows that one statement updated or deleted in one table.
type Change struct {
	Seq      int64 // its first rows event
	Last     int64 // and its last
	Txn      int64
	Time     uint32
	DB, Name string
	Op       event.Op
	Rows     int64
}

// Txns returns the number of transactions.
func (l *Log) Txns() int64 {
	if len(l.Blocks) == 0 {
		return 0
	}
	last := &l.Blocks[len(l.Blocks)-1]
	return last.FirstTxn + int64(last.Txns)
}

// Damaged reports whether anything that was logged is missing or unreadable.
func (l *Log) Damaged() bool {
	return l.OmittedProblems > 0 || slices.ContainsFunc(l.Problems, func(p model.Problem) bool { return p.Severity == model.Damage })
}

// BlockOf returns the block that holds an event, or len(l.Blocks) past the last.
func (l *Log) BlockOf(seq int64) int {
	i, _ := slices.BinarySearchFunc(l.Blocks, seq+1, func(b Block, end int64) int { return cmp.Compare(b.EndSeq, end) })
	return i
}

// Count returns how many events of a type the block has.
func (b *Block) Count(t event.Type) int {
	for _, c := range b.Types {
		if c.Type == t {
			return int(c.Events)
		}
	}
	return 0
}
