package main

import (
	"errors"
	"os/exec"
	"slices"
)

// feature is one job that is timed, with the other tools that can do it.
type feature struct {
	name, title string
	ours        trial
	peers       []peer
}

type peer struct {
	name string
	run  trial
}

// needle is searched for. No log holds it, so every value has to be looked at.
const needle = "Zone 41, cellar"

// everyRow leaves out the DDL, which cannot be undone.
const everyRow = "op:insert,update,delete"

func features() []feature {
	var (
		decode    = peer{"binlog tool -v", binlogTool(verbose()...)}
		goMySQL   = peer{"go-mysql", runGoMySQL}
		grep      = peer{"binlog tool -v, grep", grepDecoded}
		flashback = peer{"mariadb-binlog --flashback", runFlashback}
	)
	return []feature{
		{"open", "Page, pick to ready", inPage(open), []peer{goMySQL, decode}},
		{"jump", "Page, slowest of 10 jumps", whenReady("slowestJump(10)"), nil},
		{"goto", "Page, slowest of 5 typed positions", inPage(goTo), nil},
		{"scroll", "Page, 95th percentile frame", inPage(scroll), nil},
		{"scroll-early", "Page, the same while indexing", inPage(scrollWhileIndexing), nil},
		{"search", "Page, value search", whenReady("timeSearch(`'" + needle + "'`)"), []peer{grep}},
		{"filter", "Page, first rows of a table filter", whenReady("timeFirstMatches('table:*')"), nil},
		{"history", "Page, history of a row", whenReady("timeHistory()"), nil},
		{"size", "Page, size report", whenReady("timeSize()"), nil},
		{"undo", "Page, undo of every row", inPage(undoAll), []peer{flashback}},
		{"sql", "Page, export of SQL", inPage(exportAs("SQL")), []peer{decode}},
		{"rows", "Page, export of rows", inPage(exportAs("JSON Lines")), []peer{decode}},
		{"read", "Limit: Chromium only reads", inPage(read), nil},
		{"checksums", "Limit: binlog tool only verifies", binlogTool("--offset=4000000000"), nil},
		{"cli-verify", "CLI verify", cli("verify"), []peer{goMySQL, decode}},
		{"cli-events", "CLI events", cli("events"), []peer{{"binlog tool", binlogTool("--base64-output=decode-rows")}}},
		{"cli-summary", "CLI summary, with hotspots and lag", cli("summary", "--json"), []peer{decode}},
		{"cli-rows", "CLI rows", cli("rows"), []peer{decode}},
		{"cli-search", "CLI value search", cli("rows", "--filter", `"`+needle+`"`), []peer{grep}},
		{"cli-sql", "CLI sql", cli("sql"), []peer{decode}},
		{"cli-extract", "CLI extract", cli("extract"), nil},
		{"cli-undo", "CLI undo", cli("undo", "--filter", everyRow), []peer{flashback}},
	}
}

func verbose() []string { return []string{"-v", "--base64-output=decode-rows"} }

func cli(args ...string) trial {
	return func(s *subject) (sample, error) {
		program, err := s.programs.cli()
		if err != nil {
			return sample{}, err
		}
		return timeCommand(exec.Command(program, slices.Concat(args, s.Files)...))
	}
}

// binlogTool runs mariadb-binlog or mysqlbinlog, whichever came with the server that wrote the logs.
func binlogTool(args ...string) trial {
	return func(s *subject) (sample, error) { return timeCommand(s.binlogCommand(args)) }
}

// binlogCommand verifies checksums, as Binlens always does.
func (s *subject) binlogCommand(args []string) *exec.Cmd {
	return exec.Command(s.Server.BinlogTool(), slices.Concat([]string{"--no-defaults", "-c"}, args, s.Files)...)
}

func runFlashback(s *subject) (sample, error) {
	if !s.Server.MariaDB {
		return sample{}, errors.New("mysqlbinlog has no flashback")
	}
	return binlogTool("--flashback")(s)
}

func grepDecoded(s *subject) (sample, error) {
	const pipeline = `needle=$1; shift; "$@" | grep -aF -- "$needle"; test "${PIPESTATUS[*]}" = "0 1"`
	return timeCommand(exec.Command("bash", slices.Concat([]string{"-c", pipeline, "bash", needle}, s.binlogCommand(verbose()).Args)...))
}

func runGoMySQL(s *subject) (sample, error) {
	program, err := s.programs.goMySQL()
	if err != nil {
		return sample{}, err
	}
	flavor := "mysql"
	if s.Server.MariaDB {
		flavor = "mariadb"
	}
	return timeCommand(exec.Command(program, append([]string{flavor}, s.Files...)...))
}
