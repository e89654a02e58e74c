package assist

import (
	"strings"
	"testing"

	"binlens/core/filter"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestTheFirstSuggestion(t *testing.T) {
	log := opened.Paths(t, fixture.Shop(t))
	for typed, want := range map[string]string{
		"|": "table:", "ta|": "table:", "(not gt|)": "(not gtid:)", "table:cust|": "table:shop.customers ", "page_|": "table:shop.page_views ",
		"op:insert,de|": "op:insert,delete ", "dele|": "op:delete ", "type:upd|": "type:Update_rows ", "db:|": "db:shop ", "status:r|x y": "status:rolled-back  y",
		"table:customers ema|": "table:customers email = ", "after.cred|": "after.credit = ", "changed:cred|": "changed:credit ",
		"table:page_views changed:cred|": "", "email = ta|": "", "id in (1, ta|": "", "'two ta|": "", "nothing-like-it|": "",
	} {
		text := strings.Replace(typed, "|", "", 1)
		help, got := Help(log, filter.Spec{Text: text}, strings.Index(typed, "|")), ""
		if len(help.Suggestions) > 0 {
			got = text[:help.From] + help.Suggestions[0].Text + text[help.To:]
		}
		if got != want {
			t.Errorf("%s becomes %q, want %q", typed, got, want)
		}
	}
}
