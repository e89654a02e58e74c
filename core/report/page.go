package report

import (
	"crypto/sha256"
	_ "embed" // the style sheet
	"encoding/base64"
	"fmt"
	"strings"

	"binlens/core/format"
)

//go:embed report.css
var style string

// cellRunes is the most text in one cell.
const cellRunes = 900

// markup is HTML. Constants are markup as they stand; any other text has to be converted, which only this file does.
type markup string

// page collects a document.
type page struct{ html strings.Builder }

// put writes markup, with each %s in it replaced by escaped text.
func (p *page) put(template markup, texts ...string) {
	for i, piece := range strings.Split(string(template), "%s") {
		if i > 0 {
			p.escape(texts[i-1])
		}
		p.html.WriteString(piece)
	}
}

// escape writes text on one line, safe in an element and in a quoted attribute.
func (p *page) escape(text string) {
	for _, r := range format.Line(text, cellRunes) {
		if strings.ContainsRune(`<>&"'`, r) {
			fmt.Fprintf(&p.html, "&#%d;", r)
		} else {
			p.html.WriteRune(r)
		}
	}
}

// open starts a document whose policy lets it load nothing, and run nothing but its own style sheet.
func (p *page) open(title string) {
	sum := sha256.Sum256([]byte(style))
	p.put(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
`, base64.StdEncoding.EncodeToString(sum[:]), title)
	p.put("<style>" + markup(style) + "</style>\n<main>\n")
}

func (p *page) note(text string) { p.put("<p class=\"muted\">%s</p>\n", text) }

// table writes a titled table of items, or nothing if there are none. A heading
// may end in a class for its column, as in "Rows|num".
func table[T any](p *page, title string, headings []string, items []T, cells func(T) []string) {
	if len(items) == 0 {
		return
	}
	classes := make([]string, len(headings))
	p.put("<h3>%s</h3>\n<table><thead><tr>", title)
	for i, heading := range headings {
		heading, classes[i], _ = strings.Cut(heading, "|")
		p.put(`<th class="%s">%s`, classes[i], heading)
	}
	p.put("<tbody>\n")
	for _, item := range items {
		p.put("<tr>")
		for i, cell := range cells(item) {
			p.put(`<td class="%s">%s`, classes[i], cell)
		}
		p.put("\n")
	}
	p.put("</table>\n")
}
