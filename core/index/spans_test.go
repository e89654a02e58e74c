package index_test

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/source"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

var errGone = errors.New("the file is gone")

// vanishing is a file that cannot be read once gone is set.
type vanishing struct {
	io.ReaderAt
	gone *bool
}

func (f vanishing) ReadAt(dst []byte, offset int64) (int, error) {
	if *f.gone {
		return 0, errGone
	}
	return f.ReaderAt.ReadAt(dst, offset)
}

func TestSmallFilesAreReadTogetherAndOneThatFailsCostsOnlyItself(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/rotation")
	host, last, gone := opened.Host(read(t, s)), len(s.Logs)-1, false
	var inputs []index.Input
	var names []string
	for i, path := range s.Logs {
		file, _ := host.Open(filepath.Base(path))
		if i == last {
			file.Data = vanishing{file.Data, &gone}
		}
		set, err := source.Open([]source.File{file}, source.Options{})
		fixture.Must(t, err)
		inputs, names = append(inputs, index.Input{Log: set.Logs[0], Handle: file.Name}), append(names, file.Name)
	}
	var preloaded []string
	released := false
	workshop := &decode.Workshop{Preload: func(handles []string) func() {
		preloaded, gone = handles, true
		return func() { released = true }
	}}
	log, _, err := index.Build(t.Context(), inputs, index.Options{Workshop: workshop, Threads: 1})
	if !slices.Equal(preloaded, names) || !released {
		t.Errorf("preloaded %v (released: %v), want %v", preloaded, released, names)
	}
	want := slices.IndexFunc(s.Events(t), func(e fixture.Event) bool { return e.File == names[last] })
	if !errors.Is(err, errGone) || log.Complete || log.Events != int64(want) {
		t.Errorf("%d events (complete: %v) and error %v; want the %d before the last file", log.Events, log.Complete, err, want)
	}
}
