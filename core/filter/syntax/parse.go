package syntax

import (
	"strings"
	"unicode/utf8"
)

// Parse reads a filter. Its error is an *Error.
func Parse(text string) (*Node, error) {
	if len(text) > MaxBytes {
		return nil, Word{End: len(text)}.Errorf("The filter is longer than the limit of %d KiB.", MaxBytes>>10)
	}
	if !utf8.ValidString(text) {
		return nil, Word{End: len(text)}.Errorf("The filter is not UTF-8. Write other bytes in hex, such as 0xE9.")
	}
	p := &parser{scanner: scanner{text: text}}
	if p.skipSpace(); p.rest() == "" {
		return &Node{Kind: And}, nil
	}
	n, err := p.or()
	if next := p.here(); err == nil && next.Text != "" {
		return nil, next.Errorf("This ) has no ( before it.")
	}
	return n, err
}

type parser struct {
	scanner
	depth int
}

func (p *parser) or() (*Node, error) {
	return series(Or, p.and, func() bool { return p.takeKeyword("or") })
}

func (p *parser) and() (*Node, error) {
	return series(And, p.unary, func() bool {
		ahead := p.scanner
		return p.takeKeyword("and") || !ahead.takeKeyword("or") && !ahead.take(")") && ahead.here().Text != ""
	})
}

func series(kind Kind, item func() (*Node, error), more func() bool) (*Node, error) {
	n := &Node{Kind: kind}
	for ok := true; ok; ok = more() {
		child, err := item()
		if err != nil {
			return nil, err
		}
		n.Children = append(n.Children, child)
	}
	if len(n.Children) == 1 {
		return n.Children[0], nil
	}
	return n, nil
}

func wrap(kind Kind, child *Node) *Node { return &Node{Kind: kind, Children: []*Node{child}} }

func (p *parser) unary() (*Node, error) {
	start := p.here()
	if p.depth++; p.depth > MaxDepth {
		return nil, start.Errorf("The filter nests deeper than the limit of %d.", MaxDepth)
	}
	defer func() { p.depth-- }()
	switch {
	case p.takeKeyword("not"):
		child, err := p.unary()
		return wrap(Not, child), err
	case p.takeKeyword("maybe"):
		child, err := p.unary()
		return wrap(Maybe, child), err
	case p.takeKeyword("and"), p.takeKeyword("or"):
		return nil, Word{Start: start.Start, End: p.at}.Errorf("A term is missing before this word. To search for it, put it in quotes.")
	case p.take("&&"), p.take("||"):
		return nil, Word{Start: start.Start, End: p.at}.Errorf("Join terms with the words and, or.")
	case p.take("("):
		n, err := p.or()
		if err == nil && !p.take(")") {
			err = start.Errorf("This ( is not closed.")
		}
		return n, err
	}
	return p.leaf()
}

func (p *parser) leaf() (*Node, error) {
	key, err := p.word(endsKey)
	if err != nil {
		return nil, err
	}
	if key.Start == key.End {
		return nil, p.missingTerm()
	}
	if strings.HasPrefix(p.rest(), ":") {
		p.at++
		values, err := p.list(endsValue, Word{Text: key.Text + ":", Start: key.Start, End: p.at})
		return &Node{Kind: Term, Key: key, Values: values}, err
	}
	for _, operator := range []string{"<=", ">=", "!=", "<>", "==", "=", "<", ">", "~"} {
		if p.take(operator) {
			literal, err := p.value(endsLiteral, Word{Text: operator, Start: key.Start, End: p.at})
			operator = strings.Replace(strings.Replace(operator, "<>", "!=", 1), "==", "=", 1)
			return &Node{Kind: Comparison, Key: key, Operator: operator, Values: []Word{literal}}, err
		}
	}
	return p.wordedComparison(key)
}

func (p *parser) missingTerm() error {
	next := p.here()
	if next.Text == "" || next.Text == ")" {
		return next.Errorf("A term is missing here.")
	}
	return next.Errorf("A name is missing before %s. To search for it, put the text in quotes.", next.Text)
}

// wordedComparison reads "is null", "is not null" or "in (…)". Without one, the key is text to search for.
func (p *parser) wordedComparison(key Word) (*Node, error) {
	n, start := &Node{Kind: Comparison, Key: key, Operator: "="}, p.at
	if p.takeKeyword("is") {
		if p.takeKeyword("not") {
			n.Operator = "!="
		}
		if p.takeKeyword("null") {
			n.Values = []Word{{Text: "null", Start: start, End: p.at, Quoted: make([]bool, len("null"))}}
			return n, nil
		}
	}
	p.at, n.Operator = start, "="
	if negated := p.takeKeyword("not"); p.takeKeyword("in") && p.take("(") {
		opener := Word{Text: "(", Start: p.at - 1, End: p.at}
		var err error
		if n.Values, err = p.list(endsLiteral, opener); err == nil && !p.take(")") {
			err = opener.Errorf("This ( is not closed.")
		}
		if negated && err == nil {
			// Like !=, it selects only rows that have the column.
			differs := &Node{Kind: Comparison, Key: key, Operator: "!=", Values: n.Values[:1]}
			n = &Node{Kind: And, Children: []*Node{differs, wrap(Not, n)}}
		}
		return n, err
	}
	p.at = start
	if word := p.here(); p.takeKeyword("like") || p.takeKeyword("between") {
		word.End = p.at
		return nil, word.Errorf("Compare with = != < <= > >=, or ~ for contains. To search for a phrase, put it in quotes.")
	}
	p.at = start
	return &Node{Kind: Search, Key: key}, nil
}

func (p *parser) list(ends string, after Word) ([]Word, error) {
	var values []Word
	for {
		w, err := p.value(ends, after)
		if values = append(values, w); err != nil || !p.take(",") {
			return values, err
		}
		after = Word{Text: "the comma", Start: p.at - 1, End: p.at}
	}
}

func (p *parser) value(ends string, after Word) (Word, error) {
	w, err := p.word(ends)
	if err == nil && w.Start == w.End {
		err = after.Errorf("A value is missing after %s", after.Text)
	}
	return w, err
}
