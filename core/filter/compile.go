package filter

import (
	"slices"
	"strings"

	"binlens/core/filter/syntax"
)

// compiler turns a tree into nodes, and notes what they need and name.
type compiler struct {
	txnTimes bool
	zone     string
	totals   *totals
	named    named
}

// named lists what a filter expects the logs to hold.
type named struct {
	tables   []*tableTest
	columns  []*columnTest
	optional bool // something that servers do not always log
}

// Keyword is a kind of term, written Name:value.
type Keyword struct {
	Name, Help string
	// Choices are the values that it takes, if they are few and fixed.
	Choices []string

	compile func(c *compiler, value syntax.Word) (node, error)
}

// Keywords lists every kind of term.
func Keywords() []Keyword {
	return []Keyword{
		{"table", "db.name or name; * and ? are wildcards", nil, (*compiler).table},
		{"db", "a database; * and ? are wildcards", nil, (*compiler).database},
		{"op", "what a change does", operations(), (*compiler).operation},
		{"time", "2026-11-17 14:32, 14:30..14:35 or >=2026-11-17", nil, (*compiler).time},
		{"gtid", "a GTID or a set", nil, (*compiler).gtid},
		{"changed", "updates that change a column", nil, (*compiler).changed},
		{"sql", "statements that contain a text, and their rows", nil, (*compiler).sql},
		{"shape", "statements that differ only in literals, and their rows", nil, (*compiler).shape},
		{"value", "rows with a value that contains a text", nil, (*compiler).value},
		{"type", "an event type", nil, (*compiler).eventType},
		{"status", "what became of a change", statuses(), (*compiler).status},
		{"file", "the name of a log", nil, (*compiler).file},
		{"pos", "where an event starts: 1234, 4..9000 or >=1234", nil, (*compiler).position},
		{"server", "a server id", nil, (*compiler).server},
		{"thread", "a connection id", nil, (*compiler).thread},
		{"size", "bytes in an event: >1MB", nil, (*compiler).size},
		{"txn.rows", "rows in a transaction: >1000", nil, (*compiler).txnRows},
		{"txn.size", "bytes in a transaction: >10MB", nil, (*compiler).txnSize},
		{"txn.seconds", "how long a transaction took: >=5", nil, (*compiler).txnSeconds},
		{"txn", "a transaction, by the number of its first event", nil, (*compiler).txn},
		{"event", "events by number, from 0", nil, (*compiler).event},
		{"row", "EVENT.ROW, both from 0", nil, (*compiler).row},
	}
}

func (c *compiler) node(n *syntax.Node) (node, error) {
	switch n.Kind {
	case syntax.Term:
		return c.term(n)
	case syntax.Comparison:
		return c.comparison(n)
	case syntax.Search:
		return c.search(n.Key)
	}
	parts, err := each(n.Children, c.node)
	if err != nil {
		return nil, err
	}
	switch n.Kind {
	case syntax.Not:
		return not(parts[0]), nil
	case syntax.Maybe:
		return maybe(parts[0]), nil
	case syntax.Or:
		return anyOf(parts...), nil
	}
	return allOf(parts...), nil
}

func each[T any](items []T, compile func(T) (node, error)) (nodes []node, err error) {
	nodes = make([]node, len(items))
	for i, item := range items {
		if nodes[i], err = compile(item); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

func (c *compiler) term(n *syntax.Node) (node, error) {
	all := Keywords()
	i := slices.IndexFunc(all, func(k Keyword) bool { return strings.EqualFold(k.Name, n.Key.Text) })
	if i < 0 {
		return nil, unknownKeyword(n.Key, all)
	}
	parts, err := each(n.Values, func(w syntax.Word) (node, error) { return all[i].compile(c, w) })
	return anyOf(parts...), err
}

func unknownKeyword(key syntax.Word, all []Keyword) error {
	name := strings.ToLower(key.Text)
	if name == "database" || name == "schema" {
		name = "db"
	}
	for _, k := range all {
		if strings.HasPrefix(name, k.Name) && k.Name != "txn" || len(name) > 2 && strings.HasPrefix(k.Name, name[:3]) {
			return key.Errorf("There is no term %s:. Did you mean %s:?", key.Text, k.Name)
		}
	}
	return key.Errorf("There is no term %s:. Compare a column with =, or put text to search for in quotes.", key.Text)
}

// choice returns which of the choices a word is.
func choice(w syntax.Word, choices []string) (int, error) {
	i := slices.IndexFunc(choices, func(c string) bool { return sameName(c, w.Text) })
	if i < 0 {
		return 0, w.Errorf("Choose one of %s.", strings.Join(choices, ", "))
	}
	return i, nil
}

// sameName ignores case, and what stands between words.
func sameName(a, b string) bool {
	squeeze := func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return r
	}
	return strings.EqualFold(strings.Map(squeeze, a), strings.Map(squeeze, b))
}
