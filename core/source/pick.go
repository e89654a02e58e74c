package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"binlens/core/source/archive"
	"binlens/core/source/internal/piece"
	"binlens/core/source/keys"
)

// readSize is large because a read in the browser costs the same whatever its size.
const readSize = 1 << 20

// pick is a file on its way through Open.
type pick struct {
	File // replaced by the content once an archive is unpacked
	verdict
	index    int
	archive  archive.File // its Format is "" for other files
	head     []byte       // of the content
	problems []Problem
}

// recognise reads the start of a file, through its archive if it is one.
func recognise(f File) (*pick, error) {
	head, err := piece.Read(f.Data, 0, max(0, min(f.Size, headSize)))
	if err != nil {
		return nil, err
	}
	p := &pick{File: f, head: head, archive: archive.File{Format: archive.Detect(head), Data: f.Data, Size: f.Size}}
	if p.archive.Format != "" {
		return p, p.recogniseContent()
	}
	p.verdict = sniff(f.Name, head)
	if p.format == formatText && f.Size > headSize && !bytes.Contains(head, []byte{0}) {
		// A log that lost its start can begin inside a long text value.
		tail, err := piece.Read(f.Data, f.Size-headSize, headSize)
		if err != nil {
			return nil, err
		}
		if isBinary(tail) {
			p.verdict = verdict{format: formatHeadless}
		}
	}
	return p, nil
}

func (p *pick) recogniseContent() error {
	r, err := p.archive.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	head := make([]byte, headSize)
	n, err := r.Fill(head)
	var damage *archive.DamageError
	if err != nil && !errors.Is(err, io.EOF) && (n < len(Magic) || !errors.As(err, &damage)) {
		return err
	}
	p.head = head[:n]
	p.verdict = sniff(p.Name, p.head)
	switch {
	case (p.format == formatHeadless || p.format == formatText) && isBuildLog(p.Name, p.head):
		p.verdict = notALog("an MSBuild build log, which only shares the extension .binlog (the MSBuild Structured Log Viewer opens it)")
	case damage != nil && p.format == formatText:
		return damage
	case p.message != "":
		p.message = "Unpacked from " + p.archive.Format + ": " + p.message
	}
	return nil
}

// namedPaged is the only hint left when a file's first pages are blank or destroyed.
func (p *pick) namedPaged() bool { return strings.Contains(path.Base(p.Name), ".ibb") }

// stream reads the content from its start, without keeping it.
func (p *pick) stream() (io.ReadCloser, error) {
	if p.archive.Format == "" {
		return io.NopCloser(bufio.NewReaderSize(io.NewSectionReader(p.Data, 0, p.Size), readSize)), nil
	}
	r, err := p.archive.Open()
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (p *pick) schema() Schema {
	return Schema{Name: p.Name, Input: p.index, Open: func() (io.ReadCloser, error) {
		r, err := p.stream()
		if err != nil {
			return nil, err
		}
		return struct {
			io.Reader
			io.Closer
		}{dumpReader(r, p.head), r}, nil
	}}
}

func (p *pick) keys(password keys.Password) ([]keys.Key, error) {
	r, err := p.stream()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	data, err := io.ReadAll(io.LimitReader(r, keys.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > keys.MaxFileSize {
		return nil, tooLargeForKeys()
	}
	found, err := keys.Parse(data, password)
	if err != nil {
		return nil, keyFileError{err}
	}
	return found, nil
}

// unpack gives an archive random access.
func (p *pick) unpack(store *archive.Store, m *meter) error {
	content, err := store.Unpack(p.archive, m.advance)
	if err != nil {
		return err
	}
	p.Data, p.Size = content, content.Size
	if content.Damage != nil {
		p.problems = []Problem{{Offset: content.Size, Position: content.Size, Damage: true, Message: archiveDamage(content.Damage)}}
	}
	return nil
}

// allZero reads on until it meets a byte that is not zero.
func (p *pick) allZero(m *meter) (bool, error) {
	m.total += p.Size
	for at := int64(0); at < p.Size; at += readSize {
		data, err := piece.Read(p.Data, at, min(readSize, p.Size-at))
		if err != nil {
			return false, err
		}
		if !piece.Zero(data) {
			return false, m.advance(p.Size - at)
		}
		if err := m.advance(int64(len(data))); err != nil {
			return false, err
		}
	}
	return true, nil
}
