package main

import (
	"bufio"
	"fmt"
	"strings"

	"binlens/core/format"
)

// textReport writes an analysis as text, with at most top rows in a ranking.
type textReport struct {
	w   *bufio.Writer
	top int
}

// textTable is a titled table in aligned columns.
type textTable struct {
	w     *bufio.Writer
	title string
	right []bool
	rows  [][]string
}

// table starts a table. A heading that starts with # is that of right-aligned numbers.
func (r textReport) table(title string, headings ...string) *textTable {
	t := &textTable{w: r.w, title: title, right: make([]bool, len(headings))}
	for i := range headings {
		headings[i], t.right[i] = strings.CutPrefix(headings[i], "#")
	}
	t.add(headings...)
	return t
}

func (t *textTable) add(cells ...string) {
	for i := range cells {
		cells[i] = printable(cells[i])
	}
	t.rows = append(t.rows, cells)
}

// print writes a table that has rows, and says so if they are fewer than a total.
func (t *textTable) print(total int) {
	listed := len(t.rows) - 1
	if listed == 0 {
		return
	}
	if total > listed {
		t.title += fmt.Sprintf(" (%d of %s)", listed, format.Count(total))
	}
	printf(t.w, "\n%s\n", t.title)
	widths := make([]int, len(t.right))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	for _, row := range t.rows {
		line := ""
		for i, cell := range row {
			width := -widths[i]
			if t.right[i] {
				width = widths[i]
			}
			line += fmt.Sprintf("  %*s", width, cell)
		}
		printf(t.w, "%s\n", strings.TrimRight(line, " "))
	}
}
