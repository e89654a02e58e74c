// Package problems answers whether the open logs can be trusted: what is
// damaged or missing, what they cannot tell, and what was verified.
package problems

import (
	"context"
	"slices"

	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
)

// The labels of files that were picked and not used.
const (
	Rejected = "Rejected"
	Ignored  = "Ignored"
)

// List returns what is wrong with the files, worst first. It leaves out the blind spots.
func List(ctx context.Context, log *index.Log, inputs []model.Input) (model.Health, error) {
	concerns := append(unusedInputs(inputs), logProblems(log)...)
	definitions := log.SchemaProblems()
	listed := definitions[:min(len(definitions), index.MaxProblems)]
	for _, p := range listed {
		c := concern(p, "Unreadable DDL")
		if c.NeedsFile = true; p.Seq == model.NoEvent {
			c.Label = "Unreadable dump"
		}
		concerns = append(concerns, c)
	}
	slices.SortStableFunc(concerns, func(a, b model.Concern) int { return rank(a.Severity) - rank(b.Severity) })
	health := model.Health{Concerns: concerns, Omitted: log.OmittedProblems + len(definitions) - len(listed)}
	return health, locate(ctx, log, concerns)
}

// Examine adds to List the blind spots, what can be saved, and the checks that passed.
func Examine(ctx context.Context, log *index.Log, inputs []model.Input) (model.Health, error) {
	health, err := List(ctx, log, inputs)
	if err != nil || !log.Complete {
		return health, err
	}
	blind, err := blindSpots(ctx, log)
	if err != nil {
		return health, err
	}
	health.Concerns, health.Verified = append(health.Concerns, blind...), verified(log)
	health.Salvage, err = salvage(ctx, log)
	return health, err
}

func rank(s model.Severity) int {
	return slices.Index([]model.Severity{model.Damage, model.Warning, model.Note}, s)
}

func concern(p model.Problem, label string) model.Concern {
	return model.Concern{Spot: model.Spot{File: p.File, Position: p.Position, Seq: p.Seq}, Severity: p.Severity, Label: label, Message: p.Message}
}

// locate places the concerns that have only a Seq.
func locate(ctx context.Context, log *index.Log, concerns []model.Concern) error {
	var spots []*model.Spot
	for i := range concerns {
		if concerns[i].File == "" {
			spots = append(spots, &concerns[i].Spot)
		}
	}
	return log.Locate(ctx, spots...)
}

// unusedInputs lists the ignored files of one kind together, since a data directory has many.
func unusedInputs(inputs []model.Input) []model.Concern {
	concerns := []model.Concern{}
	ignored := map[string]int{}
	for _, in := range inputs {
		c := model.Concern{Spot: model.Spot{File: in.Name, Seq: model.NoEvent}, Severity: model.Note, Label: Ignored, Message: in.Message}
		if in.Kind == model.InputRejected {
			c.Severity, c.Label, c.NeedsFile = model.Damage, Rejected, true
		} else if in.Kind != model.InputIgnored || in.Message == "" {
			continue
		} else if ignored[in.Message]++; ignored[in.Message] > 1 {
			continue
		}
		concerns = append(concerns, c)
	}
	for i := range concerns {
		if c := &concerns[i]; c.Label == Ignored && ignored[c.Message] > 1 {
			c.Message += " The same goes for " + format.Plural(ignored[c.Message]-1, "more file") + "."
		}
	}
	return concerns
}

func logProblems(log *index.Log) (concerns []model.Concern) {
	followsGap := map[int64]bool{}
	for i := range log.Files {
		if f := &log.Files[i]; f.FollowsGap {
			followsGap[f.FirstSeq] = true
		}
	}
	for _, p := range log.Problems {
		c := concern(p, []string{"Damage", "Warning", "Note"}[rank(p.Severity)])
		// A gap is the first thing to be reported of the file after it.
		if p.Severity == model.Damage && followsGap[p.Seq] {
			c.Label, c.NeedsFile, followsGap[p.Seq] = "Missing logs", true, false
		}
		concerns = append(concerns, c)
	}
	return concerns
}

// checked reports whether a changed byte in the file would be noticed.
func checked(f *index.File) bool { return f.Format == nil || f.Format.Checksum || f.Log.Paged != nil }

// verified names the checks that found nothing.
func verified(log *index.Log) []string {
	found := []string{}
	sound, allChecked, gaps := true, true, false
	for i := range log.Files {
		f := &log.Files[i]
		sound, allChecked, gaps = sound && !damaged(log, f), allChecked && checked(f), gaps || f.FollowsGap
	}
	if sound {
		found = append(found, "Every event is whole, and every row fits its table map.")
	}
	if sound && allChecked {
		found = append(found, "Every checksum matches.")
	}
	if len(log.Files) > len(log.Servers) && !gaps {
		found = append(found, "Nothing shows a file to be missing between the first and the last.")
	}
	if sound && log.Txns() > 0 && !slices.ContainsFunc(log.Catalog.Unsettled, unended) {
		found = append(found, "Every transaction has its end.")
	}
	return found
}
