package site

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// generatedSuffix ends the name of every file that vugugen writes.
const generatedSuffix = "_gen.go"

// generateComponents brings the Go code of every .vugu file under ui/ up to date.
func generateComponents(root, goroot string) error {
	packages, err := componentPackages(root)
	if err != nil {
		return err
	}
	vugugen, err := goOutput(root, nil, "tool", "-n", "vugugen")
	if err != nil {
		return err
	}
	// One run for each package, or the keys in its code would depend on the others.
	for _, pkg := range packages {
		if err := generatePackage(filepath.Join(root, pkg), vugugen, goroot); err != nil {
			return fmt.Errorf("generating %s: %w", pkg, err)
		}
	}
	return nil
}

// generatePackage works on a copy of dir: vugugen makes and removes files as it
// goes, which would break a build running beside it.
func generatePackage(dir, vugugen, goroot string) (err error) {
	sources, err := readFiles(dir, "*.vugu", "*.go")
	if err != nil {
		return err
	}
	maps.DeleteFunc(sources, func(name string, _ []byte) bool {
		return strings.HasSuffix(name, generatedSuffix) || strings.HasSuffix(name, "_test.go")
	})
	parent, err := os.MkdirTemp("", "binlens-vugu")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(parent)) }()
	scratch := filepath.Join(parent, filepath.Base(dir))
	if err := sources.Write(scratch); err != nil {
		return err
	}
	withGofmt := "PATH=" + filepath.Join(goroot, "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
	if _, err := output(scratch, []string{withGofmt}, vugugen, "-s", "-skip-go-mod", "-skip-main"); err != nil {
		return err
	}
	return updateGenerated(dir, scratch)
}

// componentPackages lists the folders that hold .vugu files.
func componentPackages(root string) ([]string, error) {
	var packages []string
	err := fs.WalkDir(os.DirFS(root), "ui", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".vugu" {
			packages = append(packages, filepath.Dir(name))
		}
		return err
	})
	slices.Sort(packages)
	return slices.Compact(packages), err
}

// updateGenerated makes the generated files in dir equal those in scratch.
func updateGenerated(dir, scratch string) error {
	fresh, err := readFiles(scratch, "*"+generatedSuffix)
	if err != nil {
		return err
	}
	current, err := readFiles(dir, "*"+generatedSuffix)
	if err != nil {
		return err
	}
	for name := range current {
		if _, kept := fresh[name]; !kept {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	for name, generated := range fresh {
		// vugugen does not format the file that it merges its output into.
		content, err := format.Source(generated)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if !bytes.Equal(content, current[name]) {
			if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
