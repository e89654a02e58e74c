// Package sensitive finds where logs hold credentials, card numbers and e-mail
// addresses, so that their owner knows before passing them on. It keeps only
// places and counts, never the data.
package sensitive

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
)

const (
	// MaxFindings is the most places that are listed.
	MaxFindings = 1000
	// maxListed is the most events that the filter of a finding names.
	maxListed = 20
)

// Find searches what a filter selects.
func Find(ctx context.Context, log *index.Log, spec filter.Spec) (*model.Sensitive, error) {
	blocks, err := spec.Blocks(log)
	if err != nil {
		return nil, err
	}
	all := searched{Places: map[model.SensitivePlace]*tally{}}
	err = searchJob().Each(ctx, log, blocks, spec, func(part searched, _ int) error {
		all.merge(part)
		return nil
	})
	if err != nil {
		return nil, err
	}
	result := all.list()
	spots := make([]*model.Spot, len(result.Findings))
	for i := range spots {
		spots[i] = &result.Findings[i].First
	}
	return result, log.Locate(ctx, spots...)
}

// merge adds the part that comes next.
func (s *searched) merge(part searched) {
	s.Unsearched, s.Unnamed = s.Unsearched+part.Unsearched, s.Unnamed || part.Unnamed
	for place, more := range part.Places {
		t := s.at(place)
		t.Others += more.Others
		for kind, events := range more.Events {
			t.Counts[kind] += more.Counts[kind]
			t.Events[kind] = append(t.Events[kind], events[:min(len(events), maxListed-len(t.Events[kind]))]...)
		}
	}
}

func (s *searched) list() *model.Sensitive {
	result := &model.Sensitive{Findings: []model.SensitiveFinding{}, Unsearched: s.Unsearched, Unnamed: s.Unnamed}
	for place, t := range s.Places {
		for kind := range model.SensitiveKinds {
			// Some of any long numbers pass for cards, so most of a numeric column must.
			if t.Counts[kind] > t.Others {
				result.Findings = append(result.Findings, finding(kind, place, t))
				result.Totals[kind] += t.Counts[kind]
			}
		}
	}
	slices.SortFunc(result.Findings, func(a, b model.SensitiveFinding) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.Count, a.Count), cmp.Compare(a.First.Seq, b.First.Seq), cmp.Compare(a.Column, b.Column))
	})
	result.Omitted = max(len(result.Findings)-MaxFindings, 0)
	result.Findings = result.Findings[:len(result.Findings)-result.Omitted]
	return result
}

func finding(kind model.SensitiveKind, place model.SensitivePlace, t *tally) model.SensitiveFinding {
	events := t.Events[kind]
	f := model.SensitiveFinding{Kind: kind, SensitivePlace: place, Count: t.Counts[kind], First: model.Spot{Seq: events[0]}}
	if place.Source == "" {
		f.Filter = term.Table(place.DB, place.Table)
		return f
	}
	list := []string{term.Event(events[0])}
	for _, seq := range events[1:] {
		list = append(list, strconv.FormatInt(seq, 10))
	}
	f.Filter, f.Listed = strings.Join(list, ","), len(events)
	return f
}
