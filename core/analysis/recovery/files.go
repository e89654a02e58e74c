package recovery

import (
	"fmt"
	"slices"
	"strings"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
)

// listFiles lists the files that matter, and counts the XIDs in those that recovery reads.
func (r *recoverer) listFiles() error {
	numbers, start, err := r.findStart()
	if err != nil {
		return err
	}
	// Going backwards finds the latest XIDs first. Wanted is the number of the next file needed.
	wanted := numbers[len(numbers)-1]
	for i := range slices.Backward(r.files) {
		f := &r.files[i]
		entry := model.RecoveryFile{Name: f.Name, Seq: f.EndSeq - 1, Size: f.Log.Size, State: state(f)}
		entry.Needed = r.Runs && (f == r.last || start >= 0 && start <= numbers[i] && numbers[i] <= wanted)
		if entry.Needed {
			r.addMissing(numbers[i]+1, wanted)
			if entry.XIDs, err = r.readXIDs(f); err != nil {
				return err
			}
			wanted, r.XIDCount = numbers[i]-1, r.XIDCount+entry.XIDs
		} else if start >= 0 {
			r.addMissing(start, wanted)
			start = -1
		}
		if entry.Needed || entry.State != model.FileClosed || f == r.last {
			r.Files = append(r.Files, entry)
		}
	}
	if start >= 0 {
		r.addMissing(start, wanted)
	}
	slices.Reverse(r.Files)
	return nil
}

func state(f *index.File) model.FileState {
	switch {
	case f.InUse:
		return model.FileNotClosed
	case f.LastType == event.Rotate || f.LastType == event.Stop || f.Log.Paged != nil || f.Relay:
		return model.FileClosed
	}
	return model.FileUnended
}

// findStart returns the number of each file, and that of the file which the last checkpoint names. Unknown is -1.
func (r *recoverer) findStart() (numbers []int64, start int64, err error) {
	for i := range r.files {
		f := &r.files[i]
		if numbers = append(numbers, f.Number); f.Number < 0 && i > 0 && numbers[i-1] >= 0 && !f.FollowsGap {
			numbers[i] = numbers[i-1] + 1
		}
	}
	if !r.Runs {
		return numbers, -1, nil
	}
	r.Start = r.last.Name
	_, err = r.lastWhere(r.last.FirstSeq, r.end, func(b *index.Block) bool { return b.Count(event.BinlogCheckpoint) > 0 }, r.readCheckpoint)
	if r.Checkpoint == nil {
		return numbers, -1, err
	}
	start, last := index.NumberOf(r.Start), &numbers[len(numbers)-1]
	if r.last.Startup {
		*last = start // a server that has just started needs no earlier file
	}
	if start < 0 || *last < start {
		r.doubt("%s was renamed, so it is not known whether the checkpoint names it or an earlier file. Only its own XIDs are counted.", r.last.Name)
		start = -1
	}
	return numbers, start, err
}

func (r *recoverer) readCheckpoint(e *decode.Event) bool {
	var checkpoint event.CheckpointEvent
	if e.Kind != event.BinlogCheckpoint || checkpoint.Parse(e.Format, e.Data, nil) != nil {
		return false
	}
	r.Checkpoint = &model.Spot{File: e.File.Name, Position: e.Position(), Seq: e.Seq}
	r.Start = strings.ToValidUTF8(strings.TrimRight(string(checkpoint.File), "\x00"), "?")
	return true
}

// addMissing lists the needed files with the numbers from first to last as not open.
func (r *recoverer) addMissing(first, last int64) {
	if first > last {
		return
	}
	base := r.Start[:strings.LastIndexByte(r.Start, '.')]
	name := fmt.Sprintf("%s.%06d", base, first)
	if last > first {
		name += fmt.Sprintf(" to %s.%06d", base, last)
	}
	r.Files = append(r.Files, model.RecoveryFile{Name: name, Seq: model.NoEvent, State: model.FileMissing, Needed: true})
	r.doubt("Recovery also needs %s, which is not open: its XIDs are not counted, and the server does not start without it.", name)
}
