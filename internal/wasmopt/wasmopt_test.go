package wasmopt

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestARewrittenProgramPrintsWhatTheNativeOneDoes(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("SKIPPED: node is not on PATH")
	}
	path := filepath.Join(t.TempDir(), "exercise.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", path, "./testdata/exercise")
	wasm, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	wasm, structured, err := Module(wasm, false)
	if err != nil || structured < 1000 {
		t.Fatalf("%d functions were rewritten, error %v: has Go changed how it writes them?", structured, err)
	}
	// How the linker starts to push a return address. A few frames of eight bytes start in the same way.
	if left := bytes.Count(wasm, []byte("\x20\x01\x41\x08\x6b\x22\x01\x24\x00\x20\x01\x42")); left > 100 {
		t.Errorf("%d calls were not shortened: has Go changed how it writes them?", left)
	}
	if err := os.WriteFile(path, wasm, 0o600); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(output(t, nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	// Go's loader has room for only a small environment.
	got := output(t, []string{"PATH=" + os.Getenv("PATH")}, node, "--stack-size=8192", runner, path)
	if want := output(t, nil, "go", "run", "./testdata/exercise"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACutModuleIsAnError(t *testing.T) {
	if _, _, err := Module([]byte("\x00asm\x01\x00\x00\x00\x0a\x20\x01"), false); err == nil {
		t.Error("no error")
	}
}
