// Package assist helps to type a filter: it finds the mistake in one, and
// suggests terms and the names that the open logs hold.
package assist

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"binlens/core/filter"
	"binlens/core/filter/syntax"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/value"
)

// MaxSuggestions is how many suggestions are offered at once.
const MaxSuggestions = 12

// Help answers for a filter with the caret at a byte of its text. It suggests no value from a row.
func Help(log *index.Log, spec filter.Spec, caret int) model.FilterHelp {
	text := spec.Text
	help := model.FilterHelp{Text: text}
	if mistake, ok := errors.AsType[*syntax.Error](spec.Check()); ok {
		help.Mistake, help.MistakeFrom, help.MistakeTo = mistake.Message, mistake.Start, mistake.End
	}
	caret = min(max(caret, 0), len(text))
	help.From = strings.LastIndexAny(text[:caret], " (") + 1
	help.To = caret + strings.IndexAny(text[caret:]+" ", " )")
	before, word := text[:help.From], text[help.From:caret]
	// What is before the word shows which tables are meant, and whether a term can start here.
	spec.Text = before + "x" + strings.Repeat(")", max(strings.Count(before, "(")-strings.Count(before, ")"), 0))
	m, err := spec.Compile()
	if err != nil || awaitsValue(before) || strings.ContainsAny(word, `'"`) {
		return help
	}
	n := names{log, m}
	var offers []offer
	if key, value, found := strings.Cut(word, ":"); found {
		listed := strings.LastIndex(value, ",") + 1
		help.From, word = help.From+len(key)+1+listed, value[listed:]
		offers = n.values(strings.ToLower(key))
	} else if side, column, _ := strings.Cut(word, "."); word != side && (side == "before" || side == "after") {
		help.From, word = help.From+len(side)+1, column
		offers = n.columns(" = ")
	} else {
		offers = n.terms(word != "")
	}
	help.Suggestions = best(offers, word)
	return help
}

func awaitsValue(before string) bool {
	before = strings.TrimRight(strings.ToLower(before), " (")
	return strings.TrimRight(before, "=<>~,:") != before || strings.HasSuffix(before, " in")
}

// offer is a suggestion with the name that typing is compared with.
type offer struct {
	name string
	model.Suggestion
}

func newOffer(name, text, help string) offer {
	return offer{name, model.Suggestion{Text: text, Help: help}}
}

// best returns the offers that start with a word, then those that contain it.
func best(offers []offer, word string) (suggestions []model.Suggestion) {
	word = strings.ToLower(strings.ReplaceAll(word, "`", ""))
	for _, fits := range []func(name, word string) bool{strings.HasPrefix, strings.Contains} {
		for _, o := range offers {
			offered := func(s model.Suggestion) bool { return s.Text == o.Text }
			if len(suggestions) < MaxSuggestions && fits(strings.ToLower(o.name), word) && !slices.ContainsFunc(suggestions, offered) {
				suggestions = append(suggestions, o.Suggestion)
			}
		}
	}
	return suggestions
}

// names lists what the logs hold, given the start of a filter.
type names struct {
	log    *index.Log
	before *filter.Matcher
}

func (n names) terms(withNames bool) (offers []offer) {
	for _, k := range filter.Keywords() {
		offers = append(offers, newOffer(k.Name, k.Name+":", k.Help))
	}
	if !withNames {
		return offers
	}
	for _, op := range n.values("op") {
		offers = append(offers, newOffer(op.name, "op:"+op.Text, ""))
	}
	return slices.Concat(offers, n.tables("table:"), n.columns(" = "), []offer{
		newOffer("before", "before.", "a column in the before image"),
		newOffer("after", "after.", "a column in the after image"),
	})
}

func (n names) values(key string) (offers []offer) {
	add := func(name, whole string) {
		offers = append(offers, newOffer(name, strings.TrimPrefix(whole, key+":")+" ", ""))
	}
	switch key {
	case "table":
		return n.tables("")
	case "changed":
		return n.columns(" ")
	case "db":
		for _, t := range n.log.Tables {
			add(t.DB, term.Database(t.DB))
		}
	case "file":
		for _, f := range n.log.Files {
			add(f.Name, term.File(f.Name))
		}
	case "type":
		for _, t := range n.types() {
			add(t, term.Type(t))
		}
	case "server":
		for _, id := range n.servers() {
			add(strings.TrimPrefix(term.Server(id), "server:"), term.Server(id))
		}
	}
	for _, k := range filter.Keywords() {
		for i := 0; k.Name == key && i < len(k.Choices); i++ {
			add(k.Choices[i], k.Choices[i])
		}
	}
	return offers
}

// tables lists the busiest first.
func (n names) tables(prefix string) (offers []offer) {
	busiest := slices.SortedStableFunc(slices.Values(n.log.Tables), func(a, b index.Table) int { return cmp.Compare(b.Bytes, a.Bytes) })
	for _, t := range busiest {
		text := prefix + strings.TrimPrefix(term.Table(t.DB, t.Name), "table:") + " "
		offers = append(offers, newOffer(t.Name, text, ""), newOffer(t.DB+"."+t.Name, text, ""))
	}
	return offers
}

func (n names) columns(suffix string) (offers []offer) {
	seen := map[string]bool{}
	for _, t := range n.before.Scope(filter.Tables(n.log)) {
		for i := range t.Columns {
			if c, name := &t.Columns[i], t.ColumnName(i); !seen[name] && !c.Hidden {
				seen[name] = true
				offers = append(offers, newOffer(name, term.Column(name)+suffix, value.WithoutLabels(c.TypeName())+" in "+t.DB+"."+t.Name))
			}
		}
	}
	return offers
}

func (n names) types() (types []string) {
	var seen [256]bool
	for i := range n.log.Blocks {
		b := &n.log.Blocks[i]
		for _, c := range b.Types {
			if format := n.log.Files[b.Start.File].Format; !seen[c.Type] && c.Type.Known() && format != nil {
				seen[c.Type], types = true, append(types, format.TypeName(c.Type))
			}
		}
	}
	slices.Sort(types)
	return types
}

func (n names) servers() (ids []uint32) {
	for i := range n.log.Blocks {
		ids = append(ids, n.log.Blocks[i].ServerIDs...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
