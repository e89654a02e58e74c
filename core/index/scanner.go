package index

import (
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
)

// mapUse is a distinct table map within one range.
type mapUse struct {
	DB, Name        string
	Shape           Shape
	NeedsDefinition bool

	source *decode.Map
	count  TableCount // in the open block
	block  int        // the last block, from 1, that it was used in
}

// scanner summarises events. Its add method is the path that every event of
// every log takes, and allocates nothing for an ordinary one.
type scanner struct {
	*scanned
	decoder *decode.Decoder

	block    Block
	size     int64 // decoded bytes in the block
	types    [256]TypeCount
	usedMaps []int
	serverID uint32
	hasID    bool

	tick     Tick
	tickAt   map[uint32]int
	prepared map[string]int // the Endings that wait for a decision, by XID
	crosser  int64          // Seq of the transaction that was open when the block began, or -1
}

func newScanner(d *decode.Decoder, c carry) *scanner {
	c.Savepoints, c.Changes = slices.Clone(c.Savepoints), slices.Clone(c.Changes)
	s := &scanner{scanned: &scanned{Carry: c}, decoder: d, tickAt: map[uint32]int{}, prepared: map[string]int{}}
	s.beginBlock(d.Mark())
	return s
}

func (s *scanner) beginBlock(at decode.Mark) {
	s.block, s.size, s.hasID, s.crosser = Block{Start: at}, 0, false, -1
	if at.Open != nil && at.Open.Txn != nil {
		s.crosser = at.Open.Txn.Seq
		s.block.GTIDs.Add(at.Open.Txn.GTID)
		s.coverTime(at.Open.Txn.Start)
		s.coverTime(at.Open.Txn.End)
	}
}

func (s *scanner) add(e *decode.Event) {
	bytes := max(e.Length, int64(e.Size))
	s.size += max(bytes, int64(len(e.Data)))
	count := &s.types[e.Type]
	count.Events++
	count.Bytes += bytes
	if e.Time != s.tick.Time {
		s.endTick(e.Time)
	}
	if e.ServerID != s.serverID || !s.hasID {
		s.addServerID(e)
	}
	if e.Abandoned != nil || e.Problem != "" || e.Warning != "" {
		s.addTrouble(e)
	}
	if e.Txn == nil {
		return
	}
	s.tick.Bytes += e.Length
	if e.Begins {
		s.beginTxn(e)
	}
	if e.Map != nil {
		s.addTable(e, uint32(bytes))
	} else if e.IsQuery() {
		s.addQuery(e)
	}
	if e.Ending != decode.NoEnding {
		s.endTxn(e)
	}
}

func (s *scanner) addServerID(e *decode.Event) {
	s.serverID, s.hasID = e.ServerID, true
	s.coverTime(e.Time)
	if !slices.Contains(s.block.ServerIDs, e.ServerID) {
		s.block.ServerIDs = append(s.block.ServerIDs, e.ServerID)
	}
}

func (s *scanner) coverTime(t uint32) {
	b := &s.block
	if t != 0 && (b.MinTime == 0 || t < b.MinTime) {
		b.MinTime = t
	}
	b.MaxTime = max(b.MaxTime, t)
}

func (s *scanner) endTick(next uint32) {
	if s.tick != (Tick{Time: s.tick.Time}) {
		if i, seen := s.tickAt[s.tick.Time]; seen {
			s.Ticks[i].Add(s.tick)
		} else {
			s.tickAt[s.tick.Time] = len(s.Ticks)
			s.Ticks = append(s.Ticks, s.tick)
		}
	}
	s.tick = Tick{Time: next}
	s.coverTime(next)
}

func (s *scanner) addTable(e *decode.Event, bytes uint32) {
	m := e.Map
	if m.Slot >= len(s.Maps) || s.Maps[m.Slot].source != m {
		m.Slot = len(s.Maps)
		s.Maps = append(s.Maps, mapUse{
			DB: m.Logged.DB, Name: m.Logged.Name, NeedsDefinition: m.Logged.NeedsDefinition(), source: m,
			Shape: Shape{Map: m.Data, File: e.File.Index, First: e.Seq, Partial: -1},
		})
	}
	use := &s.Maps[m.Slot]
	if use.block != len(s.Blocks)+1 {
		use.block, use.count = len(s.Blocks)+1, TableCount{Table: int32(m.Slot)}
		s.usedMaps = append(s.usedMaps, m.Slot)
	}
	use.Shape.Last = e.Seq
	use.count.Bytes += bytes
	if e.RowCount == 0 {
		return
	}
	if use.Shape.Partial < 0 && !e.Rows.Whole() {
		use.Shape.Partial = e.Seq
	}
	switch rows := e.RowCount; e.Op {
	case event.Insert:
		use.count.Inserts += uint32(rows)
		s.tick.Inserts += int64(rows)
	case event.Update:
		use.count.Updates += uint32(rows)
		s.tick.Updates += int64(rows)
	default:
		use.count.Deletes += uint32(rows)
		s.tick.Deletes += int64(rows)
	}
	if ended := e.Rows.Flags&event.RowsStatementEnd != 0; !ended || e.RowCount >= MassChangeRows || len(s.Carry.Changes) > 0 {
		if e.Op != event.Insert {
			s.addChange(e)
		}
		if ended {
			s.Carry.endStatement(&s.MassChanges)
		}
	}
}

// addChange counts each table that a statement updates or deletes from apart, since rows of triggers come in between.
func (s *scanner) addChange(e *decode.Event) {
	t, rows := e.Map.Logged, int64(e.RowCount)
	for i := range s.Carry.Changes {
		if c := &s.Carry.Changes[i]; c.Op == e.Op && c.Name == t.Name && c.DB == t.DB {
			c.Rows, c.Last = c.Rows+rows, e.Seq
			return
		}
	}
	s.Carry.Changes = append(s.Carry.Changes, Change{Seq: e.Seq, Last: e.Seq, Txn: e.Txn.Seq, Time: e.Time, DB: t.DB, Name: t.Name, Op: e.Op, Rows: rows})
}

func (s *scanner) endBlock() {
	b, end := &s.block, s.decoder.Mark()
	if end.Seq == b.Start.Seq {
		return
	}
	b.EndSeq, b.EndOffset, b.OpenTxn = end.Seq, s.decoder.Stream().Offset(), -1
	if end.Open != nil && end.Open.Txn != nil {
		b.OpenTxn = end.Open.Txn.Seq
	}
	if b.Blurred = b.GTIDs.Interleaved(); b.Blurred {
		b.GTIDs = b.GTIDs.Blurred()
	}
	for t := range s.types {
		if count := &s.types[t]; count.Events > 0 {
			b.Types = append(b.Types, TypeCount{event.Type(t), count.Events, count.Bytes})
			*count = TypeCount{}
		}
	}
	b.Tables = make([]TableCount, len(s.usedMaps))
	for i, slot := range s.usedMaps {
		b.Tables[i] = s.Maps[slot].count
	}
	s.usedMaps = s.usedMaps[:0]
	s.Blocks = append(s.Blocks, *b)
	s.LastType = uint8(s.decoder.Event.Type)
	s.beginBlock(end)
}

func (s *scanner) finish() {
	s.endBlock()
	s.endTick(0)
	s.End = s.decoder.Mark()
}
