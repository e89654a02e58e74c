package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// test runs go test, and then lists the skipped tests, which go test itself
// shows only among everything else that -v prints.
func test(args []string) error {
	if len(args) == 0 {
		args = []string{"./..."}
	}
	// Go's test cache cannot see that browser tests depend on the wasm program.
	cmd := exec.Command("go", append([]string{"test", "-json", "-count=1", "-timeout=30m"}, args...)...)
	cmd.Stderr = os.Stderr
	events, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	return errors.Join(report(os.Stdout, events), cmd.Wait())
}

// testEvent is a line of go test -json.
type testEvent struct {
	Action, Package, Test, Output string
}

type testID struct{ pkg, test string }

// report prints each package's result, the output of whatever failed, and how
// many tests were skipped for each reason.
func report(w io.Writer, events io.Reader) error {
	output, skips := map[testID][]string{}, map[string]int{}
	for decoder := json.NewDecoder(events); decoder.More(); {
		var event testEvent
		if err := decoder.Decode(&event); err != nil {
			return err
		}
		id, shown := testID{event.Package, event.Test}, ""
		switch event.Action {
		case "output":
			if !strings.HasPrefix(event.Output, "=== ") {
				output[id] = append(output[id], event.Output)
			}
		case "build-output":
			shown = event.Output
		case "fail":
			shown = failure(output, id)
		case "pass", "skip":
			lines := output[id]
			delete(output, id)
			if event.Test == "" && event.Action == "pass" {
				shown = strings.TrimPrefix(strings.Join(lines, ""), "PASS\n")
			} else if event.Test != "" && event.Action == "skip" {
				skips[skipReason(lines)]++
			}
		}
		if _, err := io.WriteString(w, shown); err != nil {
			return err
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(skips)) {
		if _, err := fmt.Fprintf(w, "*** SKIPPED %d: %s\n", skips[reason], reason); err != nil {
			return err
		}
	}
	return nil
}

// failure takes the output of a failed test. For a package it adds that of the
// tests that never ended, where a panic or a timeout is reported.
func failure(output map[testID][]string, failed testID) string {
	var lines []string
	for id, unfinished := range output {
		if failed.test == "" && id.pkg == failed.pkg && id != failed {
			lines = append(lines, unfinished...)
		}
	}
	lines = append(lines, output[failed]...)
	delete(output, failed)
	return strings.Join(lines, "")
}

// skipReason finds the message in "file.go:12: message", the line before "--- SKIP".
func skipReason(lines []string) string {
	if len(lines) < 2 {
		return "no reason given"
	}
	_, reason, _ := strings.Cut(strings.TrimSpace(lines[len(lines)-2]), ": ")
	return strings.TrimPrefix(reason, "SKIPPED: ")
}
