// Package events tests the frame of the page, its files and the event table.
package events

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/fixture"
)

const (
	grid     = `[role=grid][aria-label=Events]`
	row      = grid + ` [role=row]`
	selected = row + `[aria-selected=true]`
)

func drop(p *browser.Page, paths ...string) {
	p.Drop(paths...)
	p.WaitState("ready")
	p.WaitText(row, "Format_desc")
}

func closeAll(p *browser.Page) {
	p.Click(".files-button")
	p.ClickText("dialog button", "Close all")
	p.WaitState("empty")
}

func waitRowCount(p *browser.Page, count int) {
	p.Wait(fmt.Sprintf(`document.querySelector(%q)?.ariaRowCount == %d`, grid, count))
}

func goTo(p *browser.Page, target string) {
	p.Press("g")
	p.Type("dialog input", target)
	p.Press(kb.Enter)
}

func TestMovingThroughTheTable(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/gtid")
	events := s.Events(t)
	p := browser.Open(t)
	drop(p, s.Files()...)
	waitRowCount(p, len(events))
	waitSelected := func(i int) {
		t.Helper()
		p.WaitText(fmt.Sprintf(`%s[aria-rowindex="%d"]`, selected, i+1), fmt.Sprint(events[i].Pos))
		p.WaitText(selected, events[i].Type)
	}

	p.Press(kb.End)
	waitSelected(len(events) - 1)
	p.Press(kb.Home + kb.ArrowDown + kb.ArrowDown)
	waitSelected(2)

	// Rows are recycled as they scroll: each must still show its own event.
	for _, pixels := range []int{100, 300, -170, 24, -600} {
		browser.Eval[bool](p, fmt.Sprintf(`document.querySelector(%q).scrollBy(0, %d), true`, grid, pixels))
		p.Settle()
		p.Wait(`!document.querySelector(".waiting")`)
		shown := browser.Eval[[][2]int](p, fmt.Sprintf(
			`[...document.querySelectorAll(%q)].map(r => [r.ariaRowIndex - 1, +r.children[1].textContent])`, row))
		for i, r := range shown {
			if r[0] != shown[0][0]+i || int64(r[1]) != events[r[0]].Pos {
				t.Fatalf("after scrolling by %d, the rows and positions are %v", pixels, shown)
			}
		}
	}

	clipped := browser.Eval[[]string](p, `[...document.querySelectorAll(".grid .num, .grid .when")]
		.filter(cell => cell.scrollWidth > cell.clientWidth).map(cell => cell.textContent)`)
	if len(clipped) > 0 {
		t.Errorf("numbers are clipped: %q", clipped)
	}

	goTo(p, "binlog.000001:1300")
	waitSelected(9)
	p.WaitText(".toast", "inside this event, which starts at 1282")
	goTo(p, "3335b9e6-bfc1-4975-bada-602a33e6ed6e:3")
	waitSelected(6)
	browser.Eval[bool](p, "history.back(), true")
	waitSelected(9)
	goTo(p, "0-1-5")
	p.WaitText("dialog [role=alert]", "0-1-5")
	p.Press(kb.Escape)
	p.Wait(`!document.querySelector("dialog")`)
	p.Press(kb.ArrowDown)
	waitSelected(10)

	if lines := p.Console(); len(lines) > 0 {
		t.Errorf("the console has %q", lines)
	}
}

func TestAddingASchemaLater(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/no-ddl")
	p := browser.Open(t)
	drop(p, s.Logs...)
	p.ClickText(row, "Write_rows")
	p.WaitText(selected, "@1=")

	p.ClickText(".status button", "Add a schema")
	p.Type("dialog textarea", "CREATE TABLE lotus_db.other (id INT)")
	p.ClickText("dialog button", "Use these definitions")
	p.WaitText("dialog li.schema", "pasted-1.sql")
	p.Press(kb.Escape)
	p.Drop(s.Schemas...)
	p.WaitText(selected, "harbor_marble='red'")

	p.Press("m")
	p.WaitText(selected, "harbor_marble=?")
	closeAll(p)
}

func TestLogsThatNeedMoreThanATable(t *testing.T) {
	p := browser.Open(t)
	p.Drop(fixture.Save(t, "empty.000001", nil), fixture.Get(t, "mysql-8.4/rotation").Path("binlog.index"))
	p.WaitState("error")
	p.WaitText("li.rejected", "empty")
	p.WaitText("li.rejected", "index")

	whole := fixture.Read(t, fixture.Get(t, "mysql-8.4/gtid").Logs[0])
	drop(p, fixture.Save(t, "cut.000001", whole[:1700]))
	p.WaitText(row+".damaged", "1691")
	p.WaitText(row, "unfinished")
	p.WaitText(".status", "problem")
	closeAll(p)

	drop(p, fixture.Get(t, "mysql-8.4/relay").Files()...)
	p.WaitText(grid+" .head", "Source position")
	closeAll(p)

	drop(p, fixture.Get(t, "mysql-8.4/compressed").Files()...)
	p.WaitText(row+".inner", "INSERT INTO `marble_cobalt`")
	closeAll(p)

	for _, sample := range []string{"shop", "fragments"} {
		p.ClickText(".sample", sample)
		p.WaitState("ready")
		p.WaitText(row, sample+".000001")
		closeAll(p)
	}
}
