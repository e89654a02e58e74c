// Package health tests the Health and Compare views on a real source and replica.
package health

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

const (
	view     = "nav .tab"
	selected = `[role=grid][aria-label=Events] [role=row][aria-selected=true]`
)

// incident is the logs of a source that was killed while writing, and of its drifted replica.
type incident struct {
	source, replica []string
	agreed          [2]string // positions that match
}

func stage(t *testing.T) (in incident) {
	source := dbtest.Start(t, dbtest.MariaDB(t), dbtest.Listen)
	replica := source.Replica("--log-slave-updates")
	restock := func(times int) {
		for i := range times {
			source.Exec(fmt.Sprintf("UPDATE shop.stock SET count = count + 1 WHERE id = %d", 1+i%2*2))
		}
		fixture.Must(t, replica.CatchUp(source.Server))
	}
	source.Exec("CREATE DATABASE shop", "CREATE TABLE shop.stock (id INT PRIMARY KEY, item TEXT, count INT)",
		"INSERT INTO shop.stock VALUES (1, 'nut', 10), (2, 'bolt', 20), (3, 'cog', 30)", "FLUSH LOGS")
	restock(40)
	for side, db := range []*dbtest.DB{source, replica} {
		file, position, err := db.Position()
		fixture.Must(t, err)
		in.agreed[side] = fmt.Sprintf("%s:%d", file, position)
	}
	replica.Exec("SET sql_log_bin = 0", "UPDATE shop.stock SET item = 'screw' WHERE id = 2", "SET sql_log_bin = 1")
	source.Exec("UPDATE shop.stock SET count = count + 1")
	restock(20)
	replica.Exec("SET gtid_domain_id = 9", "INSERT INTO shop.stock VALUES (99, 'stray', 0)")
	restock(10)
	replica.Stop()
	xa, err := source.Connect()
	fixture.Must(t, err)
	fixture.Must(t, xa.Exec("XA START 'pay'", "DELETE FROM shop.stock WHERE id = 3", "XA END 'pay'", "XA PREPARE 'pay'"))
	source.Exec("SET binlog_format = STATEMENT", "DELETE FROM shop.stock WHERE id = 2", "SET binlog_format = ROW",
		"UPDATE shop.stock SET item = REPEAT('x', 3000) WHERE id = 1")
	source.Kill()

	in.source, err = source.Logs()
	fixture.Must(t, err)
	in.replica, err = replica.Logs()
	fixture.Must(t, err)
	last := in.source[len(in.source)-1]
	fixture.Must(t, os.Truncate(last, int64(len(fixture.Read(t, last))-1000)))
	return in
}

func TestTrustRecoveryAndComparison(t *testing.T) {
	in := stage(t)
	p := browser.Open(t)
	p.Drop(in.source...)
	p.WaitState("ready")

	// Can I trust this?
	p.ClickText(".status button", "problem")
	p.WaitText(".salvage", "1 broken")
	p.WaitText(`[aria-label="Blind spots"]`, "1 write as SQL text")
	p.ClickText(".salvage button", "Save what is usable")
	p.WaitText("dialog", "transactions")
	p.Press(kb.Escape)
	p.Click(`[aria-label=Problems] .link`)
	p.WaitText(selected, "cut short")

	// What would crash recovery do?
	p.ClickText(view, "Health")
	p.ClickText("[role=tab]", "Crash recovery")
	p.WaitText(".recovery h2", filepath.Base(in.source[1])+" was not closed")
	p.WaitText(`[aria-label="Prepared XA transactions"]`, "X'706179'")
	p.Click(`[aria-label="Committed XIDs"] .link`)
	p.WaitText(selected, "Xid")

	// Where do two servers differ?
	p.ClickText(view, "Compare")
	p.WaitText(".compare", "Drop another server")
	p.Drop(in.replica...)
	p.WaitText(".health-verdict", "The servers differ")
	p.WaitText(".contrast .row.differs", "screw")
	p.Type(".matcher input", in.agreed[0])
	p.Press(kb.Enter)
	p.WaitText(".matcher output", in.agreed[1])
	p.ClickText(`[aria-label=Differences] .badge`, "Only on B")
	p.WaitText(".contrast", "stray")
	p.Press("m")
	p.WaitText(".contrast", "item=?")
}
