package main

import (
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
)

// stopwatch takes the times inside the page, so that they leave out DevTools round trips.
//
//go:embed stopwatch.js
var stopwatch string

const (
	pageTimeout = 30 * time.Minute
	// choosing is the time that a person takes over a file, in which Chromium finishes starting.
	choosing = 2 * time.Second
)

// milliseconds is a time from the page.
type milliseconds float64

func (m milliseconds) duration() time.Duration {
	return time.Duration(float64(m) * float64(time.Millisecond))
}

// pick opens the logs, and returns when the page is ready.
func pick(t browser.T, s *subject) (*browser.Page, sample) {
	page := browser.Open(t)
	page.Timeout = pageTimeout
	time.Sleep(choosing)
	browser.Eval[bool](page, stopwatch+"; globalThis.opening = timeOpening(); true")
	page.Pick(s.Files...)
	times := browser.Eval[struct {
		FirstRows milliseconds `json:"firstRows"`
		Ready     milliseconds `json:"ready"`
		Events    int64        `json:"events"`
	}](page, "opening")
	note := fmt.Sprintf("%d events; first rows in %s", times.Events, duration(times.FirstRows.duration()))
	return page, sample{time: times.Ready.duration(), note: note}
}

func open(t browser.T, s *subject) sample {
	page, result := pick(t, s)
	result.memory = page.WasmMemory()
	return result
}

// whenReady times an expression of stopwatch.js on open logs.
func whenReady(expression string) trial {
	return inPage(func(t browser.T, s *subject) sample {
		page, _ := pick(t, s)
		return sample{time: browser.Eval[milliseconds](page, expression).duration(), memory: page.WasmMemory()}
	})
}

// undoAll times the plan and the script, which is counted in place of being stored.
func undoAll(t browser.T, s *subject) sample {
	page, _ := pick(t, s)
	page.Type("#filter", everyRow)
	page.Press(kb.Enter)
	return sample{time: browser.Eval[milliseconds](page, "timeUndo()").duration(), memory: page.WasmMemory()}
}

// exportAs times the preview and the file, which is counted in place of being stored.
func exportAs(format string) func(t browser.T, s *subject) sample {
	return func(t browser.T, s *subject) sample {
		page, _ := pick(t, s)
		return sample{time: browser.Eval[milliseconds](page, fmt.Sprintf("timeExport(%q)", format)).duration(), memory: page.WasmMemory()}
	}
}

// read times Chromium alone: one worker reads the files and does nothing with them.
func read(t browser.T, s *subject) sample {
	page := browser.Launch(t)
	page.Timeout = pageTimeout
	page.Navigate(browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><input type=file multiple>")
	})))
	time.Sleep(choosing)
	page.Pick(s.Files...)
	return sample{time: browser.Eval[milliseconds](page, stopwatch+"; timeReading()").duration()}
}
