// Package site builds the static site, and the releases made from it.
package site

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"binlens/internal/wasmopt"
)

// Product is the main package of Binlens itself.
const Product = "wasm"

// Build is a compiled site, ready to be laid out as Hosted or as SingleFile.
type Build struct {
	root, goroot string
	main         string
	// assets are what the page loads as it boots, by their path in the site.
	assets Files
	page   page
}

// Compile regenerates the Vugu components and compiles the package main, in the
// module that holds the working directory. Equal sources give equal bytes.
func Compile(main string) (*Build, error) {
	root, err := goOutput("", nil, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	b := &Build{root: root, main: main, assets: Files{}}
	if b.goroot, err = goOutput(root, nil, "env", "GOROOT"); err != nil {
		return nil, err
	}
	if err := generateComponents(root, b.goroot); err != nil {
		return nil, err
	}
	if b.assets["binlens.wasm"], err = compileWasm(root, main); err != nil {
		return nil, err
	}
	samples, err := readFiles(filepath.Join(root, "public"), "samples/*.gz")
	if err != nil {
		return nil, err
	}
	maps.Copy(b.assets, samples)
	b.page, err = readPage(root, b.goroot)
	return b, err
}

// Root returns the directory of the module.
func (b *Build) Root() string { return b.root }

// notInlined are the packages where inlining would only add to the download: the views, whose
// generated code is long and repetitive, code that runs once for a request, and what net/http
// links in for connections that are never made.
var notInlined = []string{
	"binlens/ui/...", "binlens/wasm/...",
	"binlens/core/api", "binlens/core/session", "binlens/core/inspect", "binlens/core/report", "binlens/core/pitr", "binlens/core/filter/assist",
	"binlens/core/analysis/caveats", "binlens/core/analysis/problems", "binlens/core/analysis/recovery", "binlens/core/source/keys",
	"net", "mime/...", "vendor/...", "math/big", "encoding/asn1",
	"crypto/tls", "crypto/x509/...", "crypto/ecdh", "crypto/ecdsa", "crypto/elliptic", "crypto/hpke", "crypto/rsa",
	"crypto/internal/fips140/nistec/...", "crypto/internal/fips140/edwards25519/...",
	"crypto/internal/fips140/bigmod", "crypto/internal/fips140/mlkem",
}

// compileWasm keeps its output in .cache, so that Go can skip the link when
// nothing has changed.
func compileWasm(root, pkg string) ([]byte, error) {
	cache := filepath.Join(root, ".cache")
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return nil, err
	}
	program := filepath.Join(cache, strings.ReplaceAll(pkg, "/", "-")+".wasm")
	// On one file system the output is moved into place, so tests can build side by side.
	env := append(wasmEnv(), "GOTMPDIR="+cache)
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-w", "-o", program}
	for _, pattern := range notInlined {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := goOutput(root, env, append(args, "./"+pkg)...); err != nil {
		return nil, err
	}
	linked, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	faster, _, err := wasmopt.Module(linked, os.Getenv("BINLENS_PROFILE") != "")
	return faster, err
}

func wasmEnv() []string { return []string{"GOOS=js", "GOARCH=wasm"} }

func goOutput(dir string, env []string, args ...string) (string, error) {
	return output(dir, env, "go", args...)
}

// output runs a program in dir and returns what it prints.
func output(dir string, env []string, program string, args ...string) (string, error) {
	var problems bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &problems
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", filepath.Base(program), args[0], err, problems.Bytes())
	}
	return strings.TrimSpace(string(printed)), nil
}
