package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
)

// Hosted returns the files of the site as a static host serves them.
func (b *Build) Hosted() (Files, error) {
	files, err := readFiles(filepath.Join(b.root, "public"), "_headers")
	if err != nil {
		return nil, err
	}
	maps.Copy(files, b.assets)
	var assets []asset
	for _, name := range b.assets.Names() {
		// The hash keeps a cache from pairing this page with another build's program.
		sum := sha256.Sum256(b.assets[name])
		assets = append(assets, asset{Name: name, URL: fmt.Sprintf("%s?v=%x", name, sum[:6])})
	}
	files["index.html"], err = b.page.render(assets, "'self'")
	return files, err
}

// SingleFile returns the whole site as one page that needs no server. Its
// policy forbids the network from the first byte.
func (b *Build) SingleFile() ([]byte, error) {
	var assets []asset
	for _, name := range b.assets.Names() {
		packed, err := Gzip(b.assets[name])
		if err != nil {
			return nil, err
		}
		assets = append(assets, asset{Name: name, URL: dataURL("application/gzip", packed), Gzipped: true})
	}
	return b.page.render(assets, "data:")
}

// Gzip compresses content at the default level, as hosts do.
func Gzip(content []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}
