// Package opened gives tests an indexed history of files or of bytes.
package opened

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/session"
	"binlens/core/source"
)

// Paths indexes logs, dumps and keys, and fails the test if none is a log.
func Paths(t testing.TB, paths ...string) *index.Log {
	t.Helper()
	disk, err := session.OpenPaths(t.Context(), model.OpenRequest{Files: paths})
	t.Cleanup(func() {
		if err := disk.Close(); err != nil {
			t.Error(err)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return disk.Log
}

// Host serves files from memory, with their names as handles.
func Host(files map[string][]byte) session.Host {
	return session.Host{Open: func(name string) (source.File, error) {
		return source.File{Name: name, Size: int64(len(files[name])), Data: bytes.NewReader(files[name])}, nil
	}}
}

// Bytes indexes files given by name and content. The log is nil if none is readable.
func Bytes(t testing.TB, files map[string][]byte) (*index.Log, model.Status) {
	t.Helper()
	s := session.New(Host(files))
	s.Open(model.OpenRequest{Files: slices.Sorted(maps.Keys(files))})
	status, err := s.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s.Log(), status
}
