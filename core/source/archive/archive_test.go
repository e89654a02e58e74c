package archive

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func sample() []byte {
	rng := rand.New(rand.NewPCG(1, 1))
	var data []byte
	for len(data) < 4*chunkSize {
		data = fmt.Appendf(data, "row %d;", rng.IntN(1000))
	}
	return data
}

func pack(t *testing.T, format string, data []byte) []byte {
	var out bytes.Buffer
	var w io.WriteCloser
	var err error
	if format == Gzip {
		w, err = gzip.NewWriterLevel(&out, gzip.BestSpeed)
	} else {
		w, err = zstd.NewWriter(&out, zstd.WithEncoderLevel(zstd.SpeedFastest))
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func unpack(store *Store, packed []byte) (*Content, error) {
	return store.Unpack(File{Detect(packed), bytes.NewReader(packed), int64(len(packed))}, func(int64) error { return nil })
}

func eachFormat(t *testing.T, test func(t *testing.T, data, packed []byte)) {
	data := sample()
	for _, format := range []string{Gzip, Zstd} {
		t.Run(format, func(t *testing.T) { test(t, data, pack(t, format, data)) })
	}
}

func TestRandomAccessAcrossMembers(t *testing.T) {
	eachFormat(t, func(t *testing.T, data, packed []byte) {
		data = bytes.Repeat(data, 5)
		c, err := unpack(NewStore(), bytes.Repeat(packed, 5))
		if err != nil || c.Damage != nil || c.Size != int64(len(data)) || c.memory > c.Size*3/4 {
			t.Fatalf("got %+v, %v", c.Damage, err)
		}
		rng := rand.New(rand.NewPCG(2, 2))
		for range 60 {
			at, p := rng.IntN(len(data)), make([]byte, rng.IntN(2*chunkSize))
			n, err := c.ReadAt(p, int64(at))
			if !bytes.Equal(p[:n], data[at:min(len(data), at+len(p))]) || (err != nil) != (n < len(p)) {
				t.Fatalf("ReadAt(%d bytes, %d) = %d, %v", len(p), at, n, err)
			}
		}
	})
}

func TestDamageKeepsWhatIsReadable(t *testing.T) {
	eachFormat(t, func(t *testing.T, data, packed []byte) {
		badSum := bytes.Clone(packed)
		badSum[len(badSum)-1] ^= 1
		for name, damaged := range map[string][]byte{
			"cut": packed[:len(packed)/2], "checksum": badSum, "trailing": append(bytes.Clone(packed), "some trailing text"...),
		} {
			c, err := unpack(NewStore(), damaged)
			if err != nil || c.Damage == nil || c.Damage.Checksum() != (name == "checksum") {
				t.Fatalf("%s: %v, %v", name, c.Damage, err)
			}
			got, err := io.ReadAll(io.NewSectionReader(c, 0, c.Size))
			if err != nil || len(got) < len(data)/3 || !bytes.HasPrefix(data, got) {
				t.Errorf("%s: %d of %d bytes, %v", name, len(got), len(data), err)
			}
		}
	})
}

func TestLimits(t *testing.T) {
	eachFormat(t, func(t *testing.T, data, packed []byte) {
		store := NewStore()
		store.maxSize = int64(len(data) - 1)
		if _, err := unpack(store, packed); !errors.Is(err, ErrSize) {
			t.Errorf("got %v, want ErrSize", err)
		}
		store.maxSize++
		c, err := unpack(store, packed)
		if err != nil {
			t.Fatal(err)
		}
		store.free = c.memory * 3 / 2
		_, first := unpack(store, packed)
		if _, second := unpack(store, packed); first != nil || !errors.Is(second, ErrMemory) {
			t.Errorf("got %v and %v, want room for one", first, second)
		}
	})
}

func TestDeclaredSizesAreRefusedFromTheHeader(t *testing.T) {
	for header, want := range map[string]error{
		"\x28\xb5\x2f\xfd\xc0\x50\x00\x00\x00\x00\x02\x00\x00\x00": ErrSize,   // 8 GiB of content
		"\x28\xb5\x2f\xfd\x00\xa0\x00\x00\x00":                     ErrWindow, // 1 GiB
	} {
		if _, err := unpack(NewStore(), []byte(header)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
