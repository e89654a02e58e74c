package syntax

import (
	"slices"
	"strings"
)

// QuotesValues reports whether the text of a filter may give away a value or a literal.
func QuotesValues(text string) bool {
	tree, err := Parse(text)
	return err != nil || quotesValues(tree)
}

func quotesValues(n *Node) bool {
	if n.Kind == Term {
		return strings.EqualFold(n.Key.Text, "value") || strings.EqualFold(n.Key.Text, "sql")
	}
	return n.Kind == Comparison || n.Kind == Search || slices.ContainsFunc(n.Children, quotesValues)
}
