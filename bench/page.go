package main

import (
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
)

// stopwatch takes the times inside the page, so that they leave out DevTools round trips.
//
//go:embed stopwatch.js
var stopwatch string

const pageTimeout = 30 * time.Minute

// milliseconds is a time from the page.
type milliseconds float64

func (m milliseconds) duration() time.Duration {
	return time.Duration(float64(m) * float64(time.Millisecond))
}

// emptyPage returns a page whose engine is ready, with the stopwatch on it.
func emptyPage(t browser.T, s *subject) *browser.Page {
	page := browser.Open(t)
	page.Timeout = pageTimeout
	time.Sleep(s.choosing)
	browser.Eval[bool](page, stopwatch+"; true")
	return page
}

// pick opens the logs, and returns when the page is ready.
func pick(t browser.T, s *subject) (*browser.Page, sample) {
	page := emptyPage(t, s)
	browser.Eval[bool](page, "globalThis.opening = timeOpening(); true")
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

func goTo(t browser.T, s *subject) sample {
	first, err := os.Stat(s.Files[0])
	if err != nil {
		t.Fatalf("%v", err)
	}
	page, _ := pick(t, s)
	return sample{time: browser.Eval[milliseconds](page, fmt.Sprintf("slowestGoTo(%d)", first.Size())).duration()}
}

func scroll(t browser.T, s *subject) sample {
	page, _ := pick(t, s)
	return frames(page, "timeScrolling((frames) => frames < 300)")
}

func scrollWhileIndexing(t browser.T, s *subject) sample {
	page := emptyPage(t, s)
	browser.Eval[bool](page, "globalThis.scrolling = timeScrollingWhileIndexing(); true")
	page.Pick(s.Files...)
	return frames(page, "scrolling")
}

func frames(page *browser.Page, expression string) sample {
	times := browser.Eval[struct {
		Frame milliseconds `json:"frame"`
		Task  milliseconds `json:"task"`
	}](page, expression)
	note := "no task over 50 ms"
	if times.Task > 0 {
		note = "longest task " + duration(times.Task.duration())
	}
	return sample{time: times.Frame.duration(), note: note}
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
	time.Sleep(s.choosing)
	page.Pick(s.Files...)
	return sample{time: browser.Eval[milliseconds](page, stopwatch+"; timeReading()").duration()}
}
