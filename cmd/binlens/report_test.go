package main

import (
	"bytes"
	"testing"

	"binlens/internal/markers"
)

func TestTheReportHasValuesOnlyOnRequest(t *testing.T) {
	for _, values := range []bool{false, true} {
		args := []string{"report", markers.Path(t, markers.MariaDB)}
		if values {
			args = append(args, "--values")
		}
		var stdout, stderr bytes.Buffer
		code := run(t.Context(), args, &stdout, &stderr)
		found := markers.Find(stdout.Bytes(), markers.Values())
		if code != exitComplete || !bytes.HasPrefix(stdout.Bytes(), []byte("<!doctype html>")) || (found != "") != values {
			t.Errorf("%q: exit %d, %s, with %q", args, code, &stderr, found)
		}
	}
}
