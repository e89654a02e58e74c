package index

import (
	"cmp"
	"fmt"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/model"
	"binlens/core/schema"
	"binlens/core/stream"
)

// builder is the index while it grows.
type builder struct {
	options     Options
	servers     []Server
	files       []*probed
	done, total int64
	complete    bool

	at    decode.Mark // after the last indexed event
	carry carry

	blocks           []Block
	txns             int64
	tables           tableSet
	histogram        Histogram
	rankings         TxnRankings
	massChanges      Ranking[Change]
	crossing         []decode.Txn
	fates            fates
	statements       [][]schema.Statement
	problems         []model.Problem
	omitted          int
	needsDefinitions bool
}

func newBuilder(chains [][]*probed, opts Options) *builder {
	b := &builder{options: opts, statements: make([][]schema.Statement, len(chains))}
	for server, chain := range chains {
		first := len(b.files)
		for _, original := range chain {
			f := *original
			f.Index, f.Server = len(b.files), server
			b.files = append(b.files, &f)
			b.total += f.Log.Size - f.Log.Start
		}
		b.servers = append(b.servers, Server{ID: chain[0].ServerID, Relay: chain[0].Relay, First: first, End: len(b.files)})
	}
	return b
}

func (b *builder) catalogFiles() []decode.File {
	files := make([]decode.File, len(b.files))
	for i, f := range b.files {
		files[i] = f.File.File
	}
	return files
}

// enterFile moves to the start of a file. A relay log may go on with what the one before left open.
func (b *builder) enterFile(i int) {
	f := b.files[i]
	f.FirstSeq, f.EndSeq, f.FirstBlock, f.EndBlock = b.at.Seq, b.at.Seq, len(b.blocks), len(b.blocks)
	if i > b.servers[f.Server].First {
		if missing := missingBetween(b.files[i-1], f); missing != "" {
			f.FollowsGap = true
			b.closeOpen(b.files[i-1])
			b.reportAtStart(f, model.Damage, missing)
			b.statements[f.Server] = append(b.statements[f.Server], schema.Statement{Seq: f.FirstSeq, Time: f.Created, Gap: true})
		}
	}
	point := stream.Start(f.Log)
	point.Group = b.at.Point.Group
	b.at.File, b.at.Point = i, point
}

func (b *builder) leaveFile(i int) {
	f := b.files[i]
	last := i+1 == b.servers[f.Server].End
	b.reportContainer(f)
	if open := b.at.Open; last || !f.Relay {
		b.closeOpen(f)
		if open == nil {
			b.checkEnd(f, last)
		}
	}
	if last {
		b.fates.endServer()
		b.checkServer(b.servers[f.Server])
	}
}

// closeOpen gives up whatever is open at the end of a file.
func (b *builder) closeOpen(f *probed) {
	if lost := b.at.Point.Unfinished(); lost != "" {
		b.reportAtEnd(f, model.Damage, lost)
	}
	if open := b.at.Open; open != nil && open.Txn != nil {
		t := *open.Txn
		b.rankings.Add(&t)
		b.crossing = append(b.crossing, t)
		b.fates.end(endingOf(&t, decode.NoEnding))
		severity, why := model.Damage, "it is cut short"
		if f.InUse || f.Relay {
			severity, why = model.Warning, "the server was still writing it, or had crashed"
		}
		if !t.Damaged {
			b.reportAtEnd(f, severity, fmt.Sprintf("The file ends inside the transaction that starts at %d, whose changes are shown as unfinished: %s.",
				b.files[t.File].Position(t.Offset), why))
		}
	}
	b.carry.endStatement(&b.massChanges)
	b.at.Open, b.at.Point.Group, b.at.SourceFile, b.carry = nil, nil, "", carry{}
}

// merge appends the result of a scan, whose event numbers are short by shift.
func (b *builder) merge(s *scanned, shift int64) {
	s.shift(shift)
	f := b.files[b.at.File]
	tables := b.tables.add(s.Maps, b.files)
	for _, block := range s.Blocks {
		block.Start.Point.Format = b.shared(block.Start.Point.Format)
		b.inheritSource(&block.Start)
		block.FirstTxn, b.txns = b.txns, b.txns+int64(block.Txns)
		block.Tables = b.tables.count(block.Tables, tables)
		f.GTIDs.AddSet(block.GTIDs)
		f.Blurred = f.Blurred || block.Blurred
		b.blocks = append(b.blocks, block)
	}
	for _, t := range s.Ticks {
		b.histogram.Add(t)
	}
	for _, e := range s.Endings {
		b.fates.end(e)
	}
	for _, fate := range s.Undone {
		b.fates.undo(fate)
	}
	for _, p := range s.Problems {
		b.report(p)
	}
	b.omitted += s.Omitted
	b.rankings.Merge(&s.Rankings)
	b.massChanges.Merge(&s.MassChanges)
	b.crossing = append(b.crossing, s.Crossing...)
	b.statements[f.Server] = append(b.statements[f.Server], s.Statements...)
	b.needsDefinitions = b.needsDefinitions || slices.ContainsFunc(s.Maps, func(m mapUse) bool { return m.NeedsDefinition })
	b.inheritSource(&s.End)
	b.at, b.carry = s.End, s.Carry
	f.EndSeq, f.EndBlock, f.LastType = b.at.Seq, len(b.blocks), event.Type(s.LastType)
}

func (b *builder) inheritSource(m *decode.Mark) {
	if m.SourceFile == inheritedSource {
		m.SourceFile = b.at.SourceFile
	}
}

// shared avoids a copy of the format in each block that came from another worker.
func (b *builder) shared(f *event.Format) *event.Format {
	if n := len(b.blocks); n > 0 && sameFormat(b.blocks[n-1].Start.Point.Format, f) {
		return b.blocks[n-1].Start.Point.Format
	}
	return f
}

func (b *builder) report(p model.Problem) {
	if len(b.problems) == MaxProblems {
		b.omitted++
		return
	}
	b.problems = append(b.problems, p)
}

func (b *builder) reportAtStart(f *probed, severity model.Severity, message string) {
	b.report(model.Problem{Severity: severity, File: f.Name, Position: f.Position(f.Log.Start), Seq: f.FirstSeq, Message: message})
}

func (b *builder) reportAtEnd(f *probed, severity model.Severity, message string) {
	b.report(model.Problem{Severity: severity, File: f.Name, Position: f.Position(f.Log.Size), Seq: f.EndSeq - 1, Message: message})
}

// reportContainer lists the problems of an archive or of .ibb pages, each at the block it falls in.
func (b *builder) reportContainer(f *probed) {
	blocks := b.blocks[f.FirstBlock:]
	for _, p := range f.Log.Problems {
		problem := model.Problem{Severity: model.Note, File: f.Name, Position: p.Position, Seq: f.EndSeq - 1, Message: p.Message}
		if p.Damage {
			problem.Severity = model.Damage
		}
		if i := slices.IndexFunc(blocks, func(block Block) bool { return block.EndOffset > p.Offset }); i >= 0 {
			problem.Seq = blocks[i].Start.Seq
		}
		b.report(problem)
	}
}

// snapshot returns what is indexed so far. Until that is everything, it leaves
// out the dumps, since only the whole history can date them, and the totals.
func (b *builder) snapshot() *Log {
	l := &Log{
		Complete: b.complete, Servers: b.servers, Blocks: slices.Clip(b.blocks), Events: b.at.Seq,
		Tables: b.tables.snapshot(), OmittedProblems: b.omitted, options: b.options, needsDefinitions: b.needsDefinitions,
		crossing: slices.Clone(b.crossing), Problems: slices.Clone(b.problems),
	}
	slices.SortStableFunc(l.Problems, func(a, b model.Problem) int { return cmp.Compare(a.Seq, b.Seq) })
	for i, f := range b.files {
		l.Files = append(l.Files, f.File)
		if i >= b.at.File && !b.complete {
			l.Files[i].GTIDs = gtid.Set{} // still growing
		}
	}
	catalog := &decode.Catalog{Files: b.catalogFiles(), Keys: b.options.Keys, Statements: slices.Clone(b.statements)}
	catalog.Unsettled, catalog.Undone = b.fates.snapshot(b.at)
	workers := Options{Threads: b.options.Threads}
	if b.complete {
		catalog.Dumps, workers = b.options.Dumps, b.options
		l.Timeline, l.MassChanges = b.histogram.Timeline(), b.massChanges.Items
		l.ByBytes, l.ByRows, l.ByDuration = b.rankings.Bytes.Items, b.rankings.Rows.Items, b.rankings.Duration.Items
		l.PreparedXA = b.fates.neverDecided
		for _, txns := range [][]decode.Txn{l.ByBytes, l.ByRows, l.ByDuration, l.PreparedXA, l.crossing} {
			for i := range txns {
				txns[i].Outcome = catalog.OutcomeOf(txns[i].Seq)
			}
		}
	}
	b.options.Workshop.Attach(catalog)
	l.Catalog, l.workers = catalog, workers.pool(catalog)
	return l
}
