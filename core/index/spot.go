package index

import (
	"context"

	"binlens/core/decode"
	"binlens/core/model"
)

// Locate fills in the file and position of each spot from its Seq. It reads
// each block once, and leaves a spot that has no event as it is.
func (l *Log) Locate(ctx context.Context, spots ...*model.Spot) error {
	wanted, blocks := map[int64][]*model.Spot{}, map[int]bool{}
	for _, s := range spots {
		if s.Seq >= 0 && s.Seq < l.Events {
			wanted[s.Seq], blocks[l.BlockOf(s.Seq)] = append(wanted[s.Seq], s), true
		}
	}
	for n := range blocks {
		err := l.Part(n).Walk(ctx, func(e *decode.Event) error {
			for _, s := range wanted[e.Seq] {
				s.File, s.Position = e.File.Name, e.Position()
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// SchemaProblems returns the DDL and the tables in dumps that could not be
// followed. Those in a dump name it as their file; the others have only a Seq.
func (l *Log) SchemaProblems() []model.Problem {
	if !l.Complete {
		return nil
	}
	var problems []model.Problem
	for server := range l.Servers {
		for _, p := range l.Catalog.Schema(server).Problems() {
			problem := model.Problem{Severity: model.Warning, File: p.Dump, Seq: p.Seq, Message: p.Message}
			if p.Table.Name != "" {
				problem.Message = p.Table.String() + ": " + p.Message
			}
			if p.Dump != "" {
				problem.Seq = model.NoEvent
			}
			// Every server is given the same dumps.
			if p.Dump == "" || server == 0 {
				problems = append(problems, problem)
			}
		}
	}
	return problems
}
