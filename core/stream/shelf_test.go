package stream

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"binlens/core/source"
)

func TestAShelfGivesTheSameBytesBackwardsWithoutUnpackingThemAgain(t *testing.T) {
	// Random bytes do not pack, so they overflow the shelf.
	content := make([]byte, MaxShelfBytes+shelfAheadBytes+12345)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // it never fails
	var shelf Shelf
	log, unpacked := &source.Log{}, 0
	open := func(to int) (*payload, *bytes.Reader) {
		stream := bytes.NewReader(content)
		p := &payload{more: stream}
		if shelf.skip(log, p, int64(to)); p.inner > int64(to) || int64(to)-p.inner >= shelfChunkBytes {
			t.Fatalf("asked for %d, the payload is at %d", to, p.inner)
		}
		return p, stream
	}
	const step = 700_001
	for to := len(content) - step; to > shelfFromBytes; to -= step {
		p, stream := open(to)
		if got := p.peek(step); !bytes.Equal(got, content[p.inner:][:step]) {
			t.Fatalf("wrong bytes at %d", to)
		}
		unpacked += len(content) - stream.Len()
	}
	if unpacked > 2*len(content) {
		t.Errorf("%d bytes were unpacked to read %d backwards", unpacked, len(content))
	}
	p, _ := open(shelfFromBytes)
	if rest, err := io.ReadAll(p.more); err != nil || !bytes.Equal(rest, content[p.inner:]) {
		t.Errorf("reading on past the shelf gives %d bytes, error %v", len(rest), err)
	}
}
