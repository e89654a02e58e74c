package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"binlens/core/analysis/compare"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
	"binlens/internal/workload"
)

// topology is a source and its replica, with the positions at which they agreed.
type topology struct {
	*testing.T
	source, replica *dbtest.DB
	method          model.MatchMethod
	agreed          [][2]string
	markers         int
}

// eachTopology runs a test with and without GTIDs. The replica batches, compresses and rotates in its own way.
func eachTopology(t *testing.T, replicaOptions []string, test func(top *topology)) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		for _, method := range []model.MatchMethod{model.ByGTID, model.ByMarker} {
			t.Run(string(method), func(t *testing.T) {
				var options []string
				top := &topology{T: t}
				if in.MariaDB {
					top.method = method // it always logs GTIDs
				} else if options = []string{"--gtid-mode=OFF"}; method == model.ByGTID {
					options = []string{"--gtid-mode=ON", "--enforce-gtid-consistency=ON"}
				}
				top.source = dbtest.Start(t, in, append(options, dbtest.Listen, "--binlog-row-event-max-size=256")...)
				top.replica = top.source.Replica(slices.Concat(options, replicaOptions, []string{"--log-slave-updates", "--max-binlog-size=16384",
					"--loose-log-bin-compress=ON", "--loose-binlog-transaction-compression=ON"})...)
				top.source.Exec("CREATE DATABASE meta", "CREATE DATABASE shop", "CREATE TABLE shop.stock (id INT PRIMARY KEY, item TEXT, count INT)",
					"INSERT INTO shop.stock VALUES (1, 'nut', 10), (2, 'bolt', 20), (3, 'cog', 30)")
				top.mark()
				test(top)
			})
		}
	})
}

func (top *topology) mark() {
	top.markers++
	top.source.Exec(fmt.Sprintf("drop view if exists `meta`.`_pseudo_gtid_hint__asc:%08X`", top.markers))
}

// catchUp notes where each server says that it is.
func (top *topology) catchUp() (places [2]string) {
	fixture.Must(top.T, top.replica.CatchUp(top.source.Server))
	for side, db := range []*dbtest.DB{top.source, top.replica} {
		file, position, err := db.Position()
		fixture.Must(top.T, err)
		places[side] = fmt.Sprintf("%s:%d", file, position)
	}
	top.agreed = append(top.agreed, places)
	return places
}

// open compares the source's binary logs, as A, with other logs.
func (top *topology) open(others func() ([]string, error)) (*index.Log, *compare.Pair, model.Comparison) {
	mine, err := top.source.Logs()
	fixture.Must(top.T, err)
	theirs, err := others()
	fixture.Must(top.T, err)
	log := opened.Paths(top.T, append(mine, theirs...)...)
	a := slices.IndexFunc(log.Servers, func(s index.Server) bool { return s.ID == 1 })
	pair, err := compare.New(top.Context(), log, compare.Options{Servers: [2]int{a, 1 - a}, Method: top.method})
	fixture.Must(top.T, err)
	c, err := pair.Compare(top.Context())
	fixture.Must(top.T, err)
	if !strings.HasSuffix(top.Name(), "/"+string(c.Method)) {
		top.Fatalf("paired by %q: %s", c.Method, c.Verdict)
	}
	return log, pair, c
}

// nothingBetween reports whether the server lists no transaction from a match up to a place, or the other way.
func nothingBetween(db *dbtest.DB, got model.Spot, want string) bool {
	ends := []string{fmt.Sprintf("%s:%d", got.File, got.Position), want}
	inside := false
	for _, file := range db.Rows("SHOW BINARY LOGS") {
		for _, e := range append(db.Rows("SHOW BINLOG EVENTS IN '"+file[0]+"'"), []string{file[0], file[1], ""}) {
			before := len(ends)
			if ends = slices.DeleteFunc(ends, func(end string) bool { return end == e[0]+":"+e[1] }); len(ends) == 0 {
				return true
			}
			if inside = inside || len(ends) < before; inside && strings.HasSuffix(e[2], "Gtid") {
				return false
			}
		}
	}
	return false
}

func TestAFaithfulReplicaAgreesAndItsPositionsMatch(t *testing.T) {
	eachTopology(t, []string{"--binlog-format=MIXED"}, func(top *topology) {
		g := workload.New(top.source.Install, 7)
		top.source.Exec(g.Create(3)...)
		top.source.Exec(g.Fill()...)
		for i := range 12 {
			top.source.Exec(g.Transaction(workload.Scope{})...)
			if top.catchUp(); i%5 == 2 {
				top.mark()
				top.source.Exec("FLUSH LOGS")
			}
		}
		top.source.Exec("CREATE TABLE shop.copy LIKE shop.stock", "DROP TABLE shop.copy", "CREATE USER u IDENTIFIED BY 'p'", "GRANT SELECT ON shop.* TO u",
			"XA START 'x'", "DELETE FROM shop.stock WHERE id = 3", "XA END 'x'", "XA PREPARE 'x'", "XA COMMIT 'x'",
			"SET binlog_format = STATEMENT", "CREATE TABLE shop.n (id INT AUTO_INCREMENT PRIMARY KEY, v DOUBLE)", "SET @v = 5", "INSERT INTO shop.n (v) VALUES (@v)")
		top.catchUp()

		log, pair, c := top.open(top.replica.Logs)
		if c.Diverged || len(c.Differences) > 0 || c.Same+c.Sides[0].Earlier != c.Sides[0].Transactions {
			d := c.Differences[0]
			contrast, _ := compare.Contrast(top.Context(), log, [2]int64{d.Spots[0].Seq, d.Spots[1].Seq}, show.Options{})
			top.Fatalf("%+v\n%+v", c, contrast)
		}
		for _, places := range top.agreed {
			for side, other := range []*dbtest.DB{top.replica, top.source} {
				m, err := pair.Match(top.Context(), side, places[side])
				if err != nil || !m.Exact || !nothingBetween(other, m.Spots[1-side], places[1-side]) {
					top.Errorf("%s matches %+v, want %s; error %v", places[side], m, places[1-side], err)
				}
			}
		}
		if _, _, relayed := top.open(top.replica.RelayLogs); len(relayed.Differences) > 0 || relayed.Same != c.Same {
			top.Errorf("relay logs: %+v", relayed)
		}
	})
}

func TestPlantedDifferencesAreFound(t *testing.T) {
	eachTopology(t, nil, func(top *topology) {
		top.source.Exec("UPDATE shop.stock SET count = count + 1")
		drifted := top.catchUp()
		top.replica.Exec("SET sql_log_bin = 0", "UPDATE shop.stock SET item = 'screw' WHERE id = 2", "SET sql_log_bin = 1")
		top.source.Exec("UPDATE shop.stock SET count = count + 1", "INSERT INTO shop.stock VALUES (4, 'pin', 1)")
		errant := top.catchUp()
		top.replica.Exec("SET @@SESSION.sql_log_bin = 1 /*M! , gtid_domain_id = 9 */", "INSERT INTO shop.stock VALUES (99, 'stray', 0)")
		afterErrant := top.catchUp()
		if _, _, c := top.open(top.replica.Logs); c.Sides[1].Ahead != 1 || len(c.Doubts) != 1 || !strings.Contains(c.Doubts[0], "errant") {
			top.Errorf("with the errant transaction last: %+v", c)
		}
		top.source.Exec("DELETE FROM shop.stock WHERE id = 4")
		top.mark()
		stopped := top.catchUp()
		top.replica.Stop()
		top.source.Exec("DELETE FROM shop.stock WHERE id = 1", "DELETE FROM shop.stock WHERE id = 3")

		log, pair, c := top.open(top.replica.Logs)
		var got []string
		for _, d := range c.Differences {
			got = append(got, fmt.Sprintf("%s %d %s:%d %s:%d", d.Label(), d.Count, d.Spots[0].File, d.Spots[0].Position, d.Spots[1].File, d.Spots[1].Position))
		}
		want := []string{"Differs 1 " + drifted[0] + " " + drifted[1], "Only on B 1 :0 " + errant[1], "A goes on 2 " + stopped[0] + " :0"}
		if !slices.Equal(got, want) || c.First() != 0 {
			top.Fatalf("got %q, want %q", got, want)
		}
		spots := c.Differences[0].Spots
		contrast, err := compare.Contrast(top.Context(), log, [2]int64{spots[0].Seq, spots[1].Seq}, show.Options{})
		fixture.Must(top.T, err)
		i := slices.IndexFunc(contrast.Columns, func(c model.ContrastColumn) bool { return c.Differs })
		if column := contrast.Columns[i]; column.Name != "item" || column.Values[0].Text != "bolt" || column.Values[1].Text != "screw" || !contrast.Sides[1][1].Differs {
			top.Errorf("%+v", contrast)
		}
		m, err := pair.Match(top.Context(), 1, errant[1])
		if at := m.Spots[0]; err != nil || fmt.Sprintf("%s:%d", at.File, at.Position) != afterErrant[0] {
			top.Errorf("the errant transaction matches %+v, error %v", m, err)
		}
		file, end, err := top.source.Position()
		fixture.Must(top.T, err)
		m, err = pair.Match(top.Context(), 0, fmt.Sprintf("%s:%d", file, end))
		if at := m.Spots[1]; err != nil || m.Exact || fmt.Sprintf("%s:%d", at.File, at.Position) != stopped[1] {
			top.Errorf("the source's end matches %+v, error %v", m, err)
		}
	})
}

func TestAnotherRowImageOrFormatIsNoDifference(t *testing.T) {
	eachTopology(t, []string{"--binlog-row-image=MINIMAL"}, func(top *topology) {
		top.source.Exec("UPDATE shop.stock SET count = 0", "DELETE FROM shop.stock WHERE id > 1", "UPDATE shop.stock SET item = NULL",
			"SET binlog_format = STATEMENT", "DELETE FROM shop.stock")
		top.catchUp()
		if _, _, c := top.open(top.replica.Logs); c.Diverged || c.Unchecked != 1 || c.Same < 4 || len(c.Doubts) != 1 {
			top.Errorf("%+v", c)
		}
	})
}
