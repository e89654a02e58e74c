package filter

import (
	"strings"
	"time"

	"binlens/core/decode"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/model"
)

// ParseTime reads a date with as much of a time as is given, in a zone unless
// it names its own. It returns the first and last second that the text covers.
func ParseTime(text string, zone *time.Location) (first, last time.Time, ok bool) {
	text = strings.Replace(strings.Replace(strings.ToUpper(text), " UTC", "Z", 1), "T", " ", 1)
	if day, err := time.ParseInLocation("2006-1-2", text, zone); err == nil {
		return day, day.AddDate(0, 0, 1).Add(-time.Second), true
	}
	forms := []struct {
		layout string
		length time.Duration
	}{{"2006-1-2 15:4:5", time.Second}, {"2006-1-2 15:4", time.Minute}, {"2006-1-2 15", time.Hour},
		{"060102 15:04:05", time.Second}, {"20060102150405", time.Second}}
	for _, form := range forms {
		for _, offset := range []string{"", "Z07:00", " Z07:00"} {
			if t, err := time.ParseInLocation(form.layout+offset, text, zone); err == nil {
				return t, t.Add(form.length - time.Second), true
			}
		}
	}
	return first, last, false
}

const secondsInDay = 24 * 60 * 60

func (c *compiler) time(w syntax.Word) (node, error) {
	window, err := c.window(w)
	if err != nil || !c.txnTimes {
		return window, err
	}
	var lasted index.Block
	test := c.ofTransaction(func(t *decode.Txn) verdict {
		lasted.MinTime, lasted.MaxTime = t.Start, t.End
		return is(window.block(nil, &lasted) != no)
	})
	test.ofBlock = window.block
	return test, nil
}

func (c *compiler) window(w syntax.Word) (node, error) {
	zone, err := model.ParseZone(c.zone)
	if err != nil {
		return nil, err
	}
	var dated, undated bool
	date := "" // of the start of a range, for an end that is only a time of day
	i, err := readEnds(w, func(w syntax.Word) (interval, error) {
		if first, last, ok := ParseTime(w.Text, zone); ok {
			dated, date = true, first.Format(time.DateOnly+" ")
			return interval{first.Unix(), last.Unix()}, nil
		}
		day, in := date, zone
		if date == "" {
			day, in, undated = "1970-01-01 ", time.UTC, true
		}
		if first, last, ok := ParseTime(day+w.Text, in); ok && strings.Contains(w.Text, ":") && strings.Trim(w.Text, "0123456789:") == "" {
			return interval{first.Unix(), last.Unix()}, nil
		}
		return interval{}, w.Errorf("Write a time as 2026-11-17 14:32:18, or a part of it: 2026-11-17, 14:32.")
	})
	switch {
	case err != nil:
		return nil, err
	case dated && undated:
		return nil, w.Errorf("Give the start of this range a date.")
	case undated && i.low > i.high: // across midnight
		return anyOf(timeOfDay(interval{i.low, secondsInDay}, zone), timeOfDay(interval{0, i.high}, zone)), nil
	case undated:
		return timeOfDay(i, zone), nil
	case i.low > i.high:
		return nil, backwards(w)
	}
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict {
			return min(i.covers(int64(b.MinTime), int64(b.MaxTime)), unknown)
		},
		func(e *decode.Event) verdict { return is(e.Time != 0 && i.has(int64(e.Time))) },
	}, nil
}

// timeOfDay selects the same seconds of every day.
func timeOfDay(i interval, zone *time.Location) node {
	clock := func(unix uint32) int64 {
		_, offset := time.Unix(int64(unix), 0).In(zone).Zone()
		return (int64(unix) + int64(offset) + secondsInDay) % secondsInDay
	}
	last, answer := uint32(0), no
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict {
			first, last := clock(b.MinTime), clock(b.MaxTime)
			steady := last-first == int64(b.MaxTime-b.MinTime) // past neither midnight nor a change of offset
			return possible(!steady || i.covers(first, last) != no)
		},
		func(e *decode.Event) verdict {
			if e.Time != last {
				last, answer = e.Time, is(e.Time != 0 && i.has(clock(e.Time)))
			}
			return answer
		},
	}
}
