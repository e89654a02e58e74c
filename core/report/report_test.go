package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"binlens/core/filter"
	"binlens/internal/fixture"
	"binlens/internal/markers"
	"binlens/internal/opened"
)

func render(t *testing.T, o Options, paths ...string) string {
	t.Helper()
	html, err := HTML(t.Context(), opened.Paths(t, paths...), nil, o)
	if err != nil {
		t.Fatal(err)
	}
	return html
}

func TestValuesAreLeftOutUnlessAskedFor(t *testing.T) {
	path := markers.Path(t, markers.MySQL)
	for _, text := range []string{"", "not mkname_email = 'mkvalue2@example.com'"} {
		html := render(t, Options{Filter: filter.Spec{Text: text}}, path)
		if found := markers.Find([]byte(html), markers.Values()); found != "" || !strings.Contains(html, "mkname_people") {
			t.Errorf("with the filter %q, the report has %q", text, found)
		}
	}
	html := render(t, Options{Values: true}, path)
	if found := markers.Find([]byte(html), markers.Passwords()); found != "" || !strings.Contains(html, "mkvalue") {
		t.Errorf("with values, the report has %q", found)
	}
}

func TestHostileTextMakesNoElements(t *testing.T) {
	html := render(t, Options{Values: true}, fixture.Get(t, "mysql-8.4/hostile-text").Files()...)
	own := strings.Fields("!doctype html meta title style main h1 h2 h3 p b span code dl div dt dd svg path table thead tbody tr th td")
	for _, tag := range regexp.MustCompile(`</?([^ >]*)`).FindAllStringSubmatch(html, -1) {
		if !slices.Contains(own, tag[1]) {
			t.Errorf("the report has the element %q", tag[1])
		}
	}
	if !strings.Contains(html, "&#60;") {
		t.Error("the hostile text is not in the report")
	}
}

func TestDamageIsReported(t *testing.T) {
	log := fixture.Read(t, markers.Path(t, markers.MariaDB))
	log[len(log)/2] ^= 0xff
	damaged, status := opened.Bytes(t, map[string][]byte{"log": log})
	html, err := HTML(t.Context(), damaged, status.Inputs, Options{})
	if err != nil || !strings.Contains(html, "Something is damaged") || !strings.Contains(html, "was not searched") {
		t.Errorf("%v: %s", err, html)
	}
}
