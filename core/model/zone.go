package model

import (
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The years over which DescribeZone looks for changes of offset.
const (
	zoneFrom = 946684800  // 2000
	zoneTo   = 2145916800 // 2038
	zoneStep = 7 * 24 * 3600
)

var errZone = errors.New("the time zone is not a list of offsets")

// DescribeZone writes a time zone as "offset,time:offset,...", in seconds.
// A browser knows its zone's rules but WebAssembly has no zone database, so
// the page spells the rules out for itself and for the engine.
func DescribeZone(offsetAt func(unix int64) int) string {
	offset := offsetAt(zoneFrom)
	text := strconv.Itoa(offset)
	for t := int64(zoneFrom); t < zoneTo; t += zoneStep {
		if offsetAt(t+zoneStep) == offset {
			continue
		}
		before, after := t, t+zoneStep
		for after-before > 1 {
			if mid := (before + after) / 2; offsetAt(mid) == offset {
				before = mid
			} else {
				after = mid
			}
		}
		offset = offsetAt(after)
		text += "," + strconv.FormatInt(after, 10) + ":" + strconv.Itoa(offset)
	}
	return text
}

// ParseZone reads what DescribeZone wrote. The empty string is UTC.
func ParseZone(text string) (*time.Location, error) {
	if text == "" {
		return time.UTC, nil
	}
	var times, kinds, records []byte
	var offsets []int64
	for change := range strings.SplitSeq("-2147483648:"+text, ",") {
		timeText, offsetText, _ := strings.Cut(change, ":")
		at, timeErr := strconv.ParseInt(timeText, 10, 32)
		offset, offsetErr := strconv.ParseInt(offsetText, 10, 18)
		if timeErr != nil || offsetErr != nil || len(offsets) > 255 {
			return nil, errZone
		}
		if !slices.Contains(offsets, offset) {
			offsets = append(offsets, offset)
			records = append(binary.BigEndian.AppendUint32(records, uint32(offset)), 0, 0)
		}
		times = binary.BigEndian.AppendUint32(times, uint32(at))
		kinds = append(kinds, byte(slices.Index(offsets, offset)))
	}
	// Package time takes rules only as a TZif file (RFC 8536).
	header := append([]byte("TZif"), make([]byte, 28)...)
	for _, count := range []int{len(kinds), len(offsets), 1} {
		header = binary.BigEndian.AppendUint32(header, uint32(count))
	}
	return time.LoadLocationFromTZData("Local", slices.Concat(header, times, kinds, records, []byte{0}))
}
