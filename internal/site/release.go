package site

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The files of a release.
const (
	ZipName        = "binlens.zip"
	SingleFileName = "binlens.html"
	LicencesName   = "THIRD-PARTY-LICENCES.txt"
	SumsName       = "SHA256SUMS"
)

// Release returns the zipped site, the single-file page, the licences of the
// code in them, and the SHA-256 sums of all three.
func (b *Build) Release() (Files, error) {
	licences, err := b.licences()
	if err != nil {
		return nil, err
	}
	hosted, err := b.Hosted()
	if err != nil {
		return nil, err
	}
	hosted[LicencesName] = licences
	archive, err := zipFiles(hosted)
	if err != nil {
		return nil, err
	}
	single, err := b.SingleFile()
	if err != nil {
		return nil, err
	}
	// The page is passed on alone, so it carries the notices itself.
	single = fmt.Appendf(single, "<!--\n%s-->\n", bytes.ReplaceAll(licences, []byte("-->"), []byte("-- >")))

	release := Files{ZipName: archive, SingleFileName: single, LicencesName: licences}
	var sums []byte
	for _, name := range release.Names() {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(release[name]), name)
	}
	release[SumsName] = sums
	return release, nil
}

func zipFiles(files Files) ([]byte, error) {
	// A fixed time keeps the archive reproducible; this is the earliest a zip can hold.
	modified := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: "binlens/" + name, Method: zip.Deflate, Modified: modified}
		header.SetMode(0o644)
		entry, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

// licences gathers the licence of Go and of each module linked into the program.
func (b *Build) licences() ([]byte, error) {
	folders, err := b.linkedModules()
	if err != nil {
		return nil, err
	}
	text := []byte("Binlens includes the following software.\n")
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		notices, err := readFiles(folders[module], "LICEN[CS]E*", "COPYING*", "NOTICE*")
		if err != nil {
			return nil, err
		}
		if len(notices) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", module, folders[module])
		}
		text = fmt.Appendf(text, "\n%s\n%s\n", module, strings.Repeat("=", len(module)))
		for _, name := range notices.Names() {
			text = fmt.Appendf(text, "\n%s\n", bytes.TrimSpace(notices[name]))
		}
	}
	return text, nil
}

// linkedModules returns the folder of each module by its name and version.
func (b *Build) linkedModules() (map[string]string, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listing, err := goOutput(b.root, wasmEnv(), "list", "-deps", "-f", format, "./"+b.main)
	if err != nil {
		return nil, err
	}
	// Distributions move Go's own LICENSE, but not this copy of it.
	folders := map[string]string{"The Go runtime and standard library": filepath.Join(b.goroot, "src", "vendor", "golang.org", "x", "text")}
	for line := range strings.SplitSeq(listing, "\n") {
		if module, folder, ok := strings.Cut(line, "\t"); ok {
			folders[module] = folder
		}
	}
	return folders, nil
}
