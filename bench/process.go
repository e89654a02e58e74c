package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// programs are built when first needed. Each function returns a path.
type programs struct {
	cli, goMySQL func() (string, error)
}

func newPrograms(dir string) programs {
	builder := func(source string) func() (string, error) {
		return sync.OnceValues(func() (string, error) {
			program := filepath.Join(dir, filepath.Base(source))
			if out, err := exec.Command("go", "build", "-C", source, "-o", program).CombinedOutput(); err != nil {
				return "", fmt.Errorf("building %s: %w\n%s", source, err, out)
			}
			return program, nil
		})
	}
	return programs{cli: builder("cmd/binlens"), goMySQL: builder("bench/peer")}
}

// timeCommand runs a command with its output going to the null device.
func timeCommand(cmd *exec.Cmd) (sample, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return sample{}, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	var peak int64
	for tick := time.Tick(20 * time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, residentPeak(cmd.Process.Pid))
		case err := <-done:
			if err != nil {
				err = fmt.Errorf("%w: %.300s", err, &stderr)
			}
			return sample{time: time.Since(start), memory: peak}, err
		}
	}
}

// residentPeak is 0 on systems without /proc. The peak that wait reports would
// not do: on Linux it starts at the size of this process.
func residentPeak(pid int) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, field, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, _ = fmt.Sscan(field, &kibibytes)
	return kibibytes << 10
}
