package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func askFiltered[T any](t *testing.T, engine http.Handler, method, path, body string) (answer T) {
	t.Helper()
	w := httptest.NewRecorder()
	engine.ServeHTTP(w, httptest.NewRequest(method, path, strings.NewReader(body)))
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil {
		t.Fatalf("%s: %s", path, w.Body)
	}
	return answer
}

func TestTheFilteredTableListsTheServersEvents(t *testing.T) {
	s := fixture.Get(t, "mariadb-11.8/transactions")
	engine := New(opened.Host(map[string][]byte{"log": fixture.Read(t, s.Logs[0])}))
	status := askFiltered[model.Status](t, engine, "POST", "/open", `{"files":["log"]}`)
	for status.State == model.StateLoading {
		status = askFiltered[model.Status](t, engine, "GET", fmt.Sprint("/status?after=", status.Revision), "")
	}
	list := func(more string) model.Page[model.EventRow] {
		return askFiltered[model.Page[model.EventRow]](t, engine, "GET", "/events?filter=type:Xid&from=1&count=1000"+more, "")
	}
	if page := list("&paused=1"); page.Total != 0 || page.Growing {
		t.Errorf("a paused search has found %d events; growing: %v", page.Total, page.Growing)
	}
	page := list("")
	for page.Growing {
		page = list("")
	}
	want := slices.DeleteFunc(s.Events(t), func(e fixture.Event) bool { return e.Type != "Xid" })[1:]
	if !slices.EqualFunc(page.Rows, want, func(r model.EventRow, e fixture.Event) bool { return r.Position == e.Pos }) {
		t.Fatalf("%d rows, want %d", len(page.Rows), len(want))
	}
	landing := askFiltered[model.Landing](t, engine, "GET", fmt.Sprint("/events/find?filter=type:Xid&to=", want[1].Pos), "")
	if landing != (model.Landing{Seq: page.Rows[1].Seq, Row: 2}) {
		t.Errorf("the third match lands at %+v", landing)
	}
}
