package undo

import (
	"slices"
	"strings"

	"binlens/core/filter"
	"binlens/core/filter/syntax"
	"binlens/core/gtid"
)

// filterIs applies a test to the tree of a filter.
func filterIs(spec filter.Spec, test func(*syntax.Node) bool) bool {
	root, err := syntax.Parse(spec.Text)
	return err == nil && test(root)
}

// isTimeWindow reports whether a filter asks for a stretch of the logs and nothing else.
func isTimeWindow(spec filter.Spec) bool {
	return (spec.Bounded || spec.Text != "") && filterIs(spec, onlyTime)
}

func onlyTime(n *syntax.Node) bool {
	if n.Kind == syntax.And || n.Kind == syntax.Or {
		return all(n.Children, onlyTime)
	}
	return isTerm(n, "time")
}

// requires makes a test for filters that match nothing unless a term of some kind does.
func requires(term func(*syntax.Node) bool) func(*syntax.Node) bool {
	return func(n *syntax.Node) bool {
		switch n.Kind {
		case syntax.And:
			return slices.ContainsFunc(n.Children, requires(term))
		case syntax.Or:
			return all(n.Children, requires(term))
		}
		return term(n)
	}
}

// isRange reports whether a term selects a stretch, which may begin in damage.
func isRange(n *syntax.Node) bool { return isTerm(n, "time", "pos", "gtid") }

// isKnownPlace reports whether a term names only events that were read, so that damage before them hides none.
func isKnownPlace(n *syntax.Node) bool {
	if isTerm(n, "gtid") && len(n.Values) == 1 {
		set, err := gtid.ParseSet(n.Values[0].Text)
		return err == nil && set.Count() == 1
	}
	return isTerm(n, "txn", "event", "row")
}

func isTerm(n *syntax.Node, keys ...string) bool {
	return n.Kind == syntax.Term && slices.Contains(keys, strings.ToLower(n.Key.Text))
}

func all(nodes []*syntax.Node, test func(*syntax.Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *syntax.Node) bool { return !test(n) })
}
