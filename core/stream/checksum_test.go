package stream

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"binlens/core/event"
)

func randomRun(random *rand.Rand, events, longest int) (run []byte, sizeFields map[int]bool) {
	sizeFields = map[int]bool{}
	for range events {
		e := make([]byte, event.HeaderSize+random.IntN(longest))
		for i := range e {
			e[i] = byte(random.Uint32())
		}
		binary.LittleEndian.PutUint32(e[event.SizeOffset:], uint32(len(e)+event.ChecksumSize))
		for i := range 4 {
			sizeFields[len(run)+event.SizeOffset+i] = true
		}
		run = binary.LittleEndian.AppendUint32(append(run, e...), crc32.ChecksumIEEE(e))
	}
	return run, sizeFields
}

func TestARunMatchesExactlyWhenEveryChecksumDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sums runSums
	for range 400 {
		run, sizeFields := randomRun(random, 1+random.IntN(60), 1+random.IntN(700))
		if !sums.match(run) {
			t.Fatalf("a sound run of %d bytes does not match", len(run))
		}
		for _, at := range []int{0, len(run) - 1, random.IntN(len(run)), random.IntN(len(run))} {
			if sizeFields[at] {
				continue
			}
			bit := byte(1) << random.IntN(8)
			run[at] ^= bit
			if sums.match(run) {
				t.Fatalf("a flipped bit at %d of %d goes unnoticed", at, len(run))
			}
			run[at] ^= bit
		}
	}
}

func BenchmarkRunChecksum(b *testing.B) {
	run, _ := randomRun(rand.New(rand.NewPCG(1, 2)), 1300, 150)
	var sums runSums
	b.SetBytes(int64(len(run)))
	for b.Loop() {
		sums.match(run)
	}
}

func TestFoldedUpdateEqualsTheStandardOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	data, _ := randomRun(random, 3, 3*runBytes)
	var sums runSums
	for range 300 {
		start, part := random.Uint32(), data[:random.IntN(len(data))>>random.IntN(8)]
		if got, want := sums.update(start, part), crc32.Update(start, crc32.IEEETable, part); got != want {
			t.Fatalf("%d bytes: got %08x, want %08x", len(part), got, want)
		}
	}
}
