package compare

import (
	"cmp"
	"strconv"
	"strings"

	"binlens/core/value"
	"binlens/core/value/temporal"
)

// parseTime reads a date with an optional time of day, or a TIME. Unlike
// package time, it takes the zero and invalid dates that a column can hold.
func parseTime(text string, isClock bool) (t temporal.Time, ok bool) {
	var clock string
	if isClock {
		clock, t.Negative = strings.CutPrefix(text, "-")
	} else {
		var date string
		date, clock, _ = strings.Cut(strings.Replace(text, "T", " ", 1), " ")
		parts, ok := readFields(date, "-", 9999, 12, 31)
		if !ok || strings.Count(date, "-") != 2 {
			return t, false
		}
		t.Year, t.Month, t.Day, clock = uint16(parts[0]), uint8(parts[1]), uint8(parts[2]), cmp.Or(clock, "0:0")
	}
	clock, fraction, _ := strings.Cut(clock, ".")
	parts, ok := readFields(clock, ":", 999, 59, 59)
	if !ok || !strings.Contains(clock, ":") || len(fraction) > temporal.MaxDigits {
		return t, false
	}
	micro, err := strconv.ParseUint((fraction + "000000")[:temporal.MaxDigits], 10, 32)
	t.Hour, t.Minute, t.Second, t.Micro = uint16(parts[0]), uint8(parts[1]), uint8(parts[2]), uint32(micro)
	return t, err == nil && (isClock || t.Hour < 24)
}

// readFields reads up to one number for each limit.
func readFields(text, separator string, limits ...uint64) ([]uint64, bool) {
	fields := make([]uint64, len(limits))
	for i, field := range strings.SplitN(text, separator, len(limits)) {
		var err error
		if fields[i], err = strconv.ParseUint(field, 10, 16); err != nil || fields[i] > limits[i] {
			return nil, false
		}
	}
	return fields, true
}

// rank orders times of one kind.
func rank(t *temporal.Time) int64 {
	days := (int64(t.Year)*13+int64(t.Month))*32 + int64(t.Day)
	micro := (((days*24+int64(t.Hour))*60+int64(t.Minute))*60+int64(t.Second))*1e6 + int64(t.Micro)
	if t.Negative {
		return -micro
	}
	return micro
}

func timeTest(op Operator, t temporal.Time) Test {
	want := rank(&t)
	return Test{Judge: func(v *value.Value) Truth {
		if held, ok := v.Time(); ok {
			return op.truth(cmp.Compare(rank(&held), want))
		}
		return Unknown
	}}
}
