// Package undo tests the Undo dialog, from a dropped log to a repaired table.
package undo

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

const (
	eventRow = `[role=grid][aria-label=Events] [role=row]`
	dialog   = "dialog.undo"
	save     = dialog + " .undo-foot button"
)

func open(t *testing.T, filter string, paths ...string) *browser.Page {
	p := browser.Open(t)
	p.Drop(paths...)
	p.WaitState("ready")
	p.Type("#filter", filter)
	p.Press(kb.Enter)
	return p
}

func saveScript(p *browser.Page) string {
	p.Wait(fmt.Sprintf(`!document.querySelector(%q).disabled`, save))
	_, script := p.Download(func() { p.Click(save) })
	return string(script)
}

func TestFromDropToRepairedTable(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE acct (id INT PRIMARY KEY, bal INT, note TEXT)",
		"INSERT INTO acct VALUES (1,10,'a'),(2,20,'b'),(3,30,'c'),(4,40,'d')",
		"UPDATE acct SET bal = 0",
		"UPDATE acct SET note = '<b>x</b>', id = 11 WHERE id = 1", "UPDATE acct SET bal = bal + 5 WHERE id IN (2, 3)")
	p := open(t, `sql:"bal = 0" op:update`, db.FlushLogs()...)
	p.ClickText(eventRow, "Update_rows")
	p.Press("u")
	p.WaitText(dialog, "leaves 2 rows alone")
	p.ClickText(`[aria-label="d.acct id=2"] button`, "Restore")
	p.WaitText(dialog, "leaves 1 row alone")
	db.Apply(saveScript(p))
	if got, want := fmt.Sprint(db.Rows("SELECT * FROM acct ORDER BY id")), "[[2 20 b] [3 5 c] [4 40 d] [11 10 <b>x</b>]]"; got != want {
		t.Errorf("the table is %s, want %s", got, want)
	}
}

func TestShopSample(t *testing.T) {
	p := open(t, `sql:"credit = 0" op:update`, fixture.Shop(t))
	p.ClickText(eventRow, "Update_rows")
	p.Press("u")
	p.WaitText(dialog+" .undo-conflicts", "43.50")
	p.ClickText(dialog+" button", "Keep all later writes")
	p.WaitText(dialog, "all decided")
	if script := saveScript(p); strings.Count(script, "UPDATE `shop`.`customers` SET `credit`") != 147 {
		t.Errorf("the script does not restore 147 of the 150 customers:\n%s", script)
	}

	p.Press("m")
	p.ClickText("button", "Undo row")
	p.WaitText(dialog+" .undo-preview", "`credit` = ?")
	p.ClickText(dialog+" [role=tab]", "Transaction")
	p.WaitText(dialog, "3 undecided")
	if text := p.Text(dialog); strings.Contains(text, "43.50") || strings.Contains(text, "id=17") {
		t.Errorf("the masked plan shows values:\n%s", text)
	}
}

func TestOffersMassChangesWhenNothingIsSelected(t *testing.T) {
	p := browser.Open(t)
	p.Drop(filepath.Join(fixture.Root(t), "public", "samples", "shop.000001.gz"))
	p.WaitState("ready")
	p.Press("u")
	p.ClickText(dialog+" [role=row]", "UPDATE customers SET credit = 0")
	p.WaitText(dialog+" .undo-conflicts", "43.50")
}

// MIXED is MariaDB's default, and logs such a mistake without its rows.
func TestLeadsFromAStatementToRecovery(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t), "--binlog-format=MIXED")
	db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY, n INT)", "INSERT INTO d.t VALUES (1, 1), (2, 2)",
		"UPDATE d.t SET n = 5 WHERE id = 1", "UPDATE d.t SET n = 0")
	p := browser.Open(t)
	p.Drop(db.FlushLogs()...)
	p.WaitState("ready")
	p.Press("u")
	p.ClickText(dialog+" button", "Find those without WHERE")
	p.ClickText(`#events [aria-rowindex="1"]`, "UPDATE d.t SET n = 0")
	p.Press("u")
	p.ClickText(dialog+" button", "Recover from a backup")
	p.WaitText("dialog.export", "--stop-position=")
}

func TestPartialScriptTakesAChoice(t *testing.T) {
	p := browser.Open(t)
	p.Drop(fixture.Get(t, "mariadb-10.11/mixed").Files()...)
	p.WaitState("ready")
	p.Press("u")
	p.ClickText(dialog+" button", "Undo everything")
	p.WaitText(dialog, "is logged as a statement")
	if !browser.Eval[bool](p, fmt.Sprintf(`document.querySelector(%q).disabled`, save)) {
		t.Error("an incomplete script can be saved unasked")
	}
	p.Click("#undo-partial")
	if script := saveScript(p); !strings.HasPrefix(script, "-- PARTIAL UNDO") {
		t.Errorf("the script does not say that it is partial:\n%s", script)
	}
}
