// Package layers checks that imports run one way. It has only tests.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

// within reports whether a package is one of the roots, or below one.
func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(pkg+"/", root+"/") })
}

// eachImport visits the imports of the code below a folder, whatever its build tags. Tests are left out.
func eachImport(t *testing.T, folder string, visit func(file, imported string)) {
	t.Helper()
	root := os.DirFS(fixture.Root(t))
	err := fs.WalkDir(root, folder, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, file)
		if err != nil {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			if err != nil {
				return err
			}
			visit(file, imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEngineAndCLIArePlainGo(t *testing.T) {
	for _, folder := range []string{"core", "cmd"} {
		eachImport(t, folder, func(file, imported string) {
			if imported == "syscall/js" || within(imported, "binlens") && !within(imported, "binlens/core") {
				t.Errorf("%s imports %s", file, imported)
			}
		})
	}
}

func TestViewsImportNoEngine(t *testing.T) {
	// What the views share with the engine reads no logs.
	shared := []string{"binlens/core/model", "binlens/core/format", "binlens/core/filter/term", "binlens/core/filter/syntax"}
	for _, folder := range append([]string{"binlens/ui"}, shared...) {
		eachImport(t, strings.TrimPrefix(folder, "binlens/"), func(file, imported string) {
			if within(imported, "binlens") && !within(imported, folder) && !within(imported, shared...) {
				t.Errorf("%s imports %s", file, imported)
			}
		})
	}
}
