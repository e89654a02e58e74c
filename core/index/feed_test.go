package index_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"testing"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/internal/fixture"
)

// slowToStart is a file as a browser reads it.
type slowToStart struct {
	io.ReaderAt
	reads *atomic.Int32
}

func (f slowToStart) ReadAt(dst []byte, offset int64) (int, error) {
	f.reads.Add(1)
	return f.ReaderAt.ReadAt(dst, offset)
}

func (f slowToStart) ReadAhead(dst []byte, offset, _ int64) (int, error) {
	return f.ReadAt(dst, offset)
}

// checkFeeding runs a job of small parts before and after the files become slow to start, and counts the reads.
func checkFeeding(t *testing.T, log *index.Log, blocks []int) int {
	job := index.Job[int, []byte]{PartBlocks: 1, Run: func(ctx context.Context, part *index.Part, _ int) (text []byte, err error) {
		err = part.Walk(ctx, func(e *decode.Event) error {
			text = append(fmt.Append(text, e.Seq, e.Offset, e.RowCount, e.Problem), e.Data...)
			return nil
		})
		return text, err
	}}
	run := func() (all []byte) {
		fixture.Must(t, job.Each(t.Context(), log, blocks, 0, func(text []byte, _ int) error {
			all = append(all, text...)
			return nil
		}))
		return all
	}
	want := run()
	var reads atomic.Int32
	for _, f := range log.Files {
		plain := f.Log.Data
		f.Log.Data = slowToStart{plain, &reads}
		defer func() { f.Log.Data = plain }()
	}
	if !bytes.Equal(run(), want) {
		t.Errorf("blocks %v hold other events when they are read ahead", blocks)
	}
	return int(reads.Load())
}

func TestBlocksThatAreReadAheadHoldTheSameEvents(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		log := build(t, read(t, s), 1500, 2, 0)
		checkFeeding(t, log, log.BlocksBetween(0, log.Events))
	})
}

func TestSmallPartsAreReadManyAtATimeInEitherDirection(t *testing.T) {
	damaged := oneHugeStatement(t, 100_000)
	damaged[len(damaged)/2] ^= 1
	log := build(t, files{"log": damaged}, 1<<40, 2, 0)
	blocks := log.BlocksBetween(0, log.Events)
	for range 2 {
		if reads := checkFeeding(t, log, blocks); reads > len(blocks)/2 {
			t.Errorf("%d reads for %d blocks", reads, len(blocks))
		}
		slices.Reverse(blocks)
	}
	checkFeeding(t, log, slices.DeleteFunc(blocks, func(n int) bool { return n%3 == 1 }))
}
