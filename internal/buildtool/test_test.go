package main

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"binlens/internal/site"
)

func TestReportShowsFailuresAndSkips(t *testing.T) {
	module := t.TempDir()
	const head = "package p\nimport \"testing\"\n"
	err := site.Files{
		"go.mod": []byte("module m\n"),
		"good/p_test.go": []byte(head + `
			func TestQuiet(t *testing.T) { t.Log("chatter") }
			func TestA(t *testing.T) { t.Skip("no server") }
			func TestB(t *testing.T) { t.Run("sub", func(t *testing.T) { t.Skip("no server") }) }`),
		"bad/p_test.go":    []byte(head + `func TestBad(t *testing.T) { t.Error("wrong value") }`),
		"dead/p_test.go":   []byte(head + `func TestDead(*testing.T) { go panic("sudden end"); select {} }`),
		"broken/p_test.go": []byte(head + `func TestBroken(*testing.T) { missing() }`),
	}.Write(module)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "test", "-json", "./...")
	cmd.Dir = module
	events, err := cmd.Output()
	if err == nil {
		t.Fatal("the failing tests passed")
	}

	var shown strings.Builder
	if err := report(&shown, bytes.NewReader(events)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"ok  \tm/good", "wrong value", "FAIL\tm/bad", "sudden end", "undefined: missing", "*** SKIPPED 2: no server"} {
		if !strings.Contains(shown.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &shown)
		}
	}
	if strings.Contains(shown.String(), "chatter") {
		t.Errorf("the report shows a passing test's log:\n%s", &shown)
	}
}
