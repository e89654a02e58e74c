package session_test

import (
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/session"
	"binlens/core/source"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// watched counts the reads of a file, and fails them on demand.
type watched struct {
	io.ReaderAt
	reads *atomic.Int64
	gone  *atomic.Bool
}

func (w watched) ReadAt(b []byte, offset int64) (int, error) {
	if w.reads.Add(1); w.gone.Load() {
		return 0, errors.New("it has vanished")
	}
	return w.ReaderAt.ReadAt(b, offset)
}

func watch(t *testing.T) (*session.Session, watched) {
	s := fixture.Get(t, "mysql-8.4/no-ddl")
	host := opened.Host(map[string][]byte{"log": fixture.Read(t, s.Logs[0]), "dump": fixture.Read(t, s.Schemas[0])})
	w, open := watched{reads: &atomic.Int64{}, gone: &atomic.Bool{}}, host.Open
	host.Open = func(handle string) (source.File, error) {
		file, err := open(handle)
		if handle == "log" {
			file.Data = watched{file.Data, w.reads, w.gone}
		}
		return file, err
	}
	return session.New(host), w
}

func open(t *testing.T, s *session.Session, handles ...string) model.Status {
	t.Helper()
	s.Open(model.OpenRequest{Files: handles})
	status, err := s.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func namesFrom(t *testing.T, log *index.Log) (origin rows.Origin) {
	err := log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
		if e.Table == nil {
			return nil
		}
		origin = e.Table.NamesFrom
		return index.ErrStop
	})
	if err != nil {
		t.Fatal(err)
	}
	return origin
}

func TestADumpAppliesWithoutReadingTheLogsAgain(t *testing.T) {
	s, log := watch(t)
	before := open(t, s, "log")
	if got := namesFrom(t, s.Log()); got != rows.NoNames {
		t.Fatalf("names come from %v", got)
	}
	reads := log.reads.Load()
	after := open(t, s, "log", "dump")
	if log.reads.Load() != reads || after.Generation <= before.Generation || after.State != model.StateReady {
		t.Errorf("%d more reads, status %+v", log.reads.Load()-reads, after)
	}
	if got := namesFrom(t, s.Log()); got != rows.FromDump {
		t.Errorf("names come from %v", got)
	}
	if open(t, s, "log"); namesFrom(t, s.Log()) != rows.NoNames {
		t.Error("a removed dump still applies")
	}
}

func TestAVanishedFileIsAnErrorThatNamesIt(t *testing.T) {
	s, log := watch(t)
	log.gone.Store(true)
	if status := open(t, s, "log"); status.State != model.StateError || !strings.Contains(status.Error, "log: ") || !strings.Contains(status.Error, "vanished") {
		t.Errorf("status %+v", status)
	}
}

func TestADumpAloneAsksForALogAndNoFileIsEmpty(t *testing.T) {
	s, _ := watch(t)
	if status := open(t, s, "dump"); status.State != model.StateError || s.Log() != nil {
		t.Errorf("status %+v", status)
	}
	if status := open(t, s); status.State != model.StateEmpty {
		t.Errorf("status %+v", status)
	}
}
