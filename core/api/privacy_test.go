package api

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"binlens/core/event"
	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/markers"
	"binlens/internal/opened"
)

const people = "table=mkname_db.mkname_people&where="

// onScreen lists every route whose answer is drawn, with the queries to try.
// {seq} stands for each event in turn, {column} for each column, and {end} for the log's size. A body follows a space.
var onScreen = map[string][]string{
	"GET /status":             {""},
	"GET /events":             {"count=1000", "count=1000&filter=op:update"},
	"GET /events/locate":      {"seq=5"},
	"GET /events/find":        {"to=500"},
	"GET /event":              {"seq={seq}"},
	"GET /event/rows":         {"seq={seq}&count=10"},
	"GET /event/row":          {"seq={seq}"},
	"GET /event/row/json":     {"seq={seq}"},
	"GET /event/fields":       {"seq={seq}&buffer=Logged&at=40", "seq={seq}&buffer=Unpacked&at=40"},
	"GET /event/hex":          {"seq={seq}&buffer=Logged&count=1000", "seq={seq}&buffer=Unpacked&count=1000"},
	"GET /event/picture":      {"seq={seq}&kind=" + string(model.PicturePayload), "seq={seq}&kind=" + string(model.PictureDeflated)},
	"GET /event/content":      {"seq={seq}&size=9999", "seq={seq}&size=9999&image=after&column={column}"},
	"GET /event/content/hex":  {"seq={seq}&count=100&image=after&column={column}"},
	"GET /event/content/file": {"seq={seq}&form=" + string(model.FormText), "seq={seq}&image=before&column={column}&form=" + string(model.FormBytes)},
	"GET /filter/help":        {"text=kind%3D&caret=5", "text=mk&caret=2", "text=table:&caret=6", "text=changed:&caret=8", "text=k&caret=1"},
	"GET /filter/notes":       {"filter=missing%3D86753091", "filter=kind%3D'mkvalue-x'+number%3D'mkvalue'+born>'mkvalue'"},
	"GET /filter/search":      {"filter=op:insert"},
	"GET /caveats":            {""},
	"GET /recovery":           {""},
	"GET /servers":            {""},
	"GET /compare":            {""},
	"GET /compare/match":      {"marker=*&place={end}"},
	"GET /compare/contrast":   {"a={seq}", "a={seq}&b={seq}"},
	"GET /problems":           {""},
	"GET /export/preview": {
		"format=sql&filter=event:{seq}", "format=sql&whole=1&filter=event:{seq}", "format=sql&filter=txn:{seq}",
		"format=jsonl&filter=event:{seq}", "format=rows-csv&filter=event:{seq}", "format=events-csv&filter=event:{seq}",
	},
	"GET /export/recovery":      {"filter=event:{seq}"},
	"GET /size":                 {""},
	"GET /sensitive":            {""},
	"GET /report":               {"", "values=1"},
	"GET /overview":             {""},
	"GET /overview/hotspots":    {""},
	"GET /overview/definitions": {"db=mkname_db&table=mkname_people"},
	"GET /timeline":             {""},
	"GET /lag":                  {""},
	"GET /transactions":         {"count=1000", "count=50&order=bytes"},
	"GET /transaction":          {"seq={seq}"},
	"GET /transaction/steps":    {"seq={seq}&count=100"},
	"GET /history":              {"row=row:{seq}.0", "row=row:{seq}.0&step=1&at=2100-01-01", people + "id%3D86753091", people + "id%3D86753099", people + "id%3D'mkvalue'"},
	"GET /history/tables":       {""},
	"GET /history/latest":       {"", "table=mkname_db.mkname_people"},
	"POST /undo/plan":           {"filter=event:{seq} {}", `filter=table:mkname_people {"partial":true}`},
}

// offScreen lists the routes that answer with no log content, or with a file that must hold the real values.
var offScreen = map[string]bool{"GET /progress": true, "POST /open": true, "POST /cancel": true, "POST /warm": true, "POST /task/{task}": true, "POST /undo/script": true, "GET /export": true}

func TestEveryRouteIsAudited(t *testing.T) {
	sources, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	pattern, routes := regexp.MustCompile(`mux\.Handle\w*\(([^,]+),`), 0
	for _, name := range sources {
		for _, match := range pattern.FindAllSubmatch(fixture.Read(t, name), -1) {
			route := strings.Trim(string(match[1]), `"`)
			if routes++; onScreen[route] == nil && !offScreen[route] {
				t.Errorf("%s: add %s to onScreen, so that it is checked for values and passwords", name, route)
			}
		}
	}
	if known := len(onScreen) + len(offScreen); routes < known {
		t.Errorf("%d routes are listed, but there are %d", known, routes)
	}
}

// audited is an engine with a log open.
type audited struct {
	http.Handler
	events int64
	size   int
}

// twin returns the log as another server's.
func twin(log []byte) []byte {
	const start, serverID = 4, 5
	other := bytes.Clone(log)
	body := other[start : start+event.ParseHeader(log[start:]).Size-event.ChecksumSize]
	body[serverID]++
	binary.LittleEndian.PutUint32(other[start+len(body):], crc32.ChecksumIEEE(body))
	return other
}

func audit(t *testing.T, log []byte) audited { return auditFiles(t, log, `"log"`) }

func auditFiles(t *testing.T, log []byte, names string) audited {
	engine := New(opened.Host(map[string][]byte{"log": log, "twin": twin(log)}))
	status := askFiltered[model.Status](t, engine, "POST", "/open", `{"files":[`+names+`]}`)
	for status.State == model.StateLoading {
		status = askFiltered[model.Status](t, engine, "GET", fmt.Sprint("/status?after=", status.Revision), "")
	}
	return audited{engine, status.Events, len(log)}
}

func expand(queries []string, name string, count int64) (all []string) {
	for _, query := range queries {
		for i := int64(0); i < count && (i == 0 || strings.Contains(query, name)); i++ {
			all = append(all, strings.ReplaceAll(query, name, fmt.Sprint(i)))
		}
	}
	return all
}

// shown returns all that a route shows, errors included, and whether it ever gave a proper answer.
func (a audited) shown(route, switches string) (text []byte, answered bool) {
	const columns = 5
	method, path, _ := strings.Cut(route, " ")
	for _, query := range expand(expand(onScreen[route], "{seq}", a.events), "{column}", columns) {
		query, body, _ := strings.Cut(strings.ReplaceAll(query, "{end}", fmt.Sprint(a.size)), " ")
		target := url.URL{Path: path, RawQuery: query + "&" + switches}
		w := httptest.NewRecorder()
		a.ServeHTTP(w, httptest.NewRequest(method, target.String(), strings.NewReader(body)))
		text, answered = append(text, w.Body.Bytes()...), answered || w.Code == http.StatusOK
		var hex model.Page[model.HexLine]
		if strings.HasSuffix(path, "/hex") && json.Unmarshal(w.Body.Bytes(), &hex) == nil {
			for _, line := range hex.Rows {
				text = append(text, line.Bytes...)
			}
		}
	}
	return text, answered
}

func markerLogs(t *testing.T) map[string][]byte {
	mysql := fixture.Read(t, markers.Path(t, markers.MySQL))
	damaged := bytes.ReplaceAll(mysql, []byte("mkpass-"), []byte("mkpass+"))
	return map[string][]byte{
		"MariaDB": fixture.Read(t, markers.Path(t, markers.MariaDB)),
		"MySQL":   mysql,
		"damaged": damaged[:bytes.LastIndex(damaged, []byte("XA ROLLBACK"))], // which leaves it prepared
	}
}

func TestNoRouteShowsWhatIsHidden(t *testing.T) {
	for name, log := range markerLogs(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			one, two := audit(t, log), auditFiles(t, log, `"log","twin"`)
			for route := range onScreen {
				a := one
				if route == "GET /compare" || route == "GET /compare/match" {
					a = two
				}
				plain, answered := a.shown(route, "")
				if !answered && name != "damaged" {
					t.Errorf("%s refuses every query, so it is not checked", route)
				}
				if found := markers.Find(plain, markers.Passwords()); found != "" {
					t.Errorf("%s shows a password in %q", route, found)
				}
				masked, _ := a.shown(route, "mask=1&reveal=1")
				if found := markers.Find(masked, markers.Values()); found != "" {
					t.Errorf("%s, masked, shows %q", route, found)
				}
			}
		})
	}
}

func TestValuesShowAndPasswordsCanBeRevealed(t *testing.T) {
	for name, log := range markerLogs(t) {
		a := audit(t, log)
		for _, route := range []string{"GET /events", "GET /event", "GET /event/hex", "GET /event/content"} {
			plain, _ := a.shown(route, "")
			revealed, _ := a.shown(route, "reveal=1")
			if !bytes.Contains(plain, []byte("mkvalue")) || !bytes.Contains(revealed, []byte("mkpass")) {
				t.Errorf("%s: %s hides too much", name, route)
			}
		}
		if report, _ := a.shown("GET /report", "reveal=1"); markers.Find(report, markers.Passwords()) != "" {
			t.Errorf("%s: the report holds a password", name)
		}
	}
}
