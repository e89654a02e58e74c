package listing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
)

var errTarget = errors.New("that is not a position, a time or a GTID")

// spot is an event, with how it differs from what was asked for.
type spot struct {
	seq  int64
	note string
}

// Find goes to a typed position, time or GTID. The event near tells the file of
// a bare position and the day of a bare time.
func (l Listing) Find(ctx context.Context, target string, near int64) (model.Landing, error) {
	if l.Log.Events == 0 {
		return model.Landing{}, index.ErrNotFound
	}
	block := &l.Log.Blocks[l.Log.BlockOf(min(max(near, 0), l.Log.Events-1))]
	found, err := l.find(ctx, strings.Trim(target, " \t'\"`;"), block)
	if err != nil {
		if !l.Log.Complete && !errors.Is(err, errTarget) {
			err = fmt.Errorf("%w, as far as they have been read", err)
		}
		return model.Landing{}, err
	}
	landing, err := l.Land(ctx, found.seq)
	landing.Note = found.note
	return landing, err
}

func (l Listing) find(ctx context.Context, target string, near *index.Block) (spot, error) {
	when, isTime := l.parseTime(target, near)
	// 2025-10-11 is both a date and a MariaDB GTID. It is the GTID if the logs have it.
	if set, err := gtid.ParseSet(target); err == nil && !set.Empty() {
		seq, err := l.Log.FindGTID(ctx, set)
		if !errors.Is(err, index.ErrNotFound) {
			return spot{seq: seq}, err
		}
		if !isTime {
			return spot{}, fmt.Errorf("no transaction has the GTID %s in the open logs", target)
		}
	}
	if isTime {
		return l.findTime(ctx, when)
	}
	cut := strings.LastIndexAny(target, ": \t") + 1
	position, err := strconv.ParseInt(strings.ReplaceAll(target[cut:], ",", ""), 10, 64)
	if err != nil || position < 0 {
		return spot{}, errTarget
	}
	file, err := l.file(strings.TrimRight(target[:cut], ":, \t"), near.Start.File)
	if err != nil {
		return spot{}, err
	}
	return l.findPosition(ctx, file, position)
}

func (l Listing) parseTime(text string, near *index.Block) (time.Time, bool) {
	day := time.Unix(int64(near.MaxTime), 0).In(l.Zone).Format(time.DateOnly)
	if t, _, ok := filter.ParseTime(text, l.Zone); ok {
		return t, true
	}
	// A bare number is a position, not an hour.
	t, _, ok := filter.ParseTime(day+" "+text, l.Zone)
	return t, ok && strings.Contains(text, ":")
}

func (l Listing) findTime(ctx context.Context, when time.Time) (spot, error) {
	asked := when.In(l.Zone).Format(time.DateTime)
	seq, err := l.Log.FindTime(ctx, uint32(min(max(when.Unix(), 0), math.MaxUint32)))
	if errors.Is(err, index.ErrNotFound) {
		return spot{}, fmt.Errorf("no transaction is at or after %s in the open logs", asked)
	}
	if err != nil {
		return spot{}, err
	}
	found := spot{seq: seq}
	err = l.Log.Visit(ctx, seq, func(e *decode.Event) error {
		if int64(e.Time) != when.Unix() {
			found.note = "This is the first change after " + asked + "."
		}
		return nil
	})
	return found, err
}

// file finds a log by name, preferring those of the same server as near.
func (l Listing) file(name string, near int) (int, error) {
	if name == "" {
		return near, nil
	}
	named := func(f index.File) bool {
		base := path.Base(f.Name)
		return f.Name == name || base == path.Base(name) || strings.TrimSuffix(base, path.Ext(base)) == name && f.Log.Archive != ""
	}
	for _, first := range []int{l.Log.Servers[l.Log.Files[near].Server].First, 0} {
		if i := slices.IndexFunc(l.Log.Files[first:], named); i >= 0 {
			return first + i, nil
		}
	}
	return 0, fmt.Errorf("no file is called %s among the open logs", name)
}

func (l Listing) findPosition(ctx context.Context, file int, position int64) (spot, error) {
	f := &l.Log.Files[file]
	seq, start, err := l.Log.FindPosition(ctx, file, position)
	switch {
	case errors.Is(err, index.ErrNotFound) && position == f.Log.Size && f.EndSeq > f.FirstSeq && l.Log.Complete:
		return spot{f.EndSeq - 1, fmt.Sprintf("Position %d is the end of %s. This is its last event.", position, f.Name)}, nil
	case errors.Is(err, index.ErrNotFound):
		return spot{}, fmt.Errorf("position %d is past the events of %s", position, f.Name)
	case start < position:
		return spot{seq, fmt.Sprintf("Position %d is inside this event, which starts at %d in %s.", position, start, f.Name)}, err
	case start > position:
		return spot{seq, fmt.Sprintf("No event is at position %d. The next starts at %d in %s.", position, start, f.Name)}, err
	}
	return spot{seq: seq}, err
}
