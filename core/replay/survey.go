package replay

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/syntax"
	"binlens/core/finding"
	"binlens/core/model"
)

// survey adds up the pieces of a selection.
type survey struct {
	plan                       *Plan
	obstacles, warnings, fired finding.List
	createsTriggers            bool
	format                     *event.Format
	first, last                int64 // transactions
	undecided                  int64
	prepared                   map[string]xaStep
}

func newSurvey(p *Plan) *survey {
	return &survey{plan: p, first: none, last: none, prepared: map[string]xaStep{}}
}

func (s *survey) add(next *piece) error {
	p := s.plan
	p.Transactions, p.Rows, p.Statements = p.Transactions+next.Transactions, p.Rows+next.Rows, p.Statements+next.Statements
	if next.First != none {
		if next.First == s.last {
			p.Transactions--
		}
		if s.last = next.Last; s.first == none {
			s.first = next.First
		}
	}
	s.undecided += next.Undecided
	s.obstacles.Merge(next.Obstacles)
	s.warnings.Merge(next.Warnings)
	s.fired.Merge(next.Fired)
	s.format = cmp.Or(s.format, next.Format)
	s.createsTriggers = s.createsTriggers || next.CreatesTriggers
	for name, columns := range next.Assigned {
		assignedIn(&p.assigned, name).Add(*columns...)
	}
	for _, step := range next.XA {
		s.addXA(step)
	}
	return nil
}

func (s *survey) addXA(step xaStep) {
	_, known := s.prepared[step.XID]
	delete(s.prepared, step.XID)
	switch {
	case step.Ending == decode.PrepareXA:
		s.prepared[step.XID] = step
	case !known && (step.Ending == decode.CommitXA || s.plan.opts.Binlog):
		s.obstacles.Add(step.At, 1, "An XA transaction is decided here, but was prepared outside the selection.", "Start earlier.")
	}
}

func (s *survey) finish() {
	p, log := s.plan, s.plan.log
	var general finding.List
	if !log.Complete {
		general.Add(finding.Nowhere(), 1, "The logs have not been read to their end.", "")
	}
	if log.OmittedProblems > 0 {
		general.AddOmittedProblems()
	}
	if s.undecided > 0 {
		general.AddUndecided(finding.Nowhere(), s.undecided)
	}
	server := func(seq int64) int { return log.Files[log.Blocks[log.BlockOf(seq)].Start.File].Server }
	if s.first != none && server(s.first) != server(s.last) {
		general.AddSeveralServers("A partial result holds them all.")
	}
	from, to := p.stretch()
	for _, problem := range log.Problems {
		if problem.Severity == model.Damage && (problem.Seq == model.NoEvent || from <= problem.Seq && problem.Seq <= to) {
			general.AddDamage(problem)
		}
	}
	for _, step := range slices.SortedFunc(maps.Values(s.prepared), func(a, b xaStep) int { return cmp.Compare(a.At.Seq, b.At.Seq) }) {
		if p.opts.Filter.Bounded && log.Catalog.OutcomeOf(step.At.Seq) == model.Committed {
			s.obstacles.Add(step.At, 1, "An XA transaction is prepared here, but committed only after the stop.", "Stop earlier or later.")
		}
	}
	if !s.createsTriggers {
		s.warnings.Merge(s.fired)
	} else if len(s.fired) > 0 {
		p.quiet = s.format
		s.warnings.Add(finding.Nowhere(), 0, "The script creates triggers. So that they do not fire again, rows of their tables are applied by BINLOG statements, which need the privilege to replay logs.", "")
	}
	for _, name := range p.undefinedTables() {
		s.warnings.AddUndefined(name.String())
	}
	general.Merge(s.obstacles)
	p.Obstacles, p.Warnings = general, s.warnings
}

// stretch returns the first and last event at which damage may hide a selected change.
func (p *Plan) stretch() (from, to int64) {
	from, to = 0, p.log.Events
	if spec := p.opts.Filter; spec.Bounded {
		from, to = spec.Within.From, spec.Within.To
	}
	if tree, err := syntax.Parse(p.opts.Filter.Text); err == nil && len(p.blocks) > 0 && namesPlace(tree) {
		from, to = max(from, p.log.Blocks[p.blocks[0]].Start.Seq), min(to, p.log.Blocks[p.blocks[len(p.blocks)-1]].EndSeq)
	}
	return from, to
}

// namesPlace reports whether a filter says where in the history its matches are.
func namesPlace(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.And:
		return slices.ContainsFunc(n.Children, namesPlace)
	case syntax.Term:
		return slices.Contains([]string{"txn", "event", "row", "time", "file"}, strings.ToLower(n.Key.Text))
	}
	return false
}
