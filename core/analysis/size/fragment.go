package size

import (
	"binlens/core/decode"
	"binlens/core/event"
)

const (
	fragmentHead      = event.HeaderSize + 9
	originalSizeField = 8 // in the first fragment
	// fragmentReserve is what a server sets aside in each fragment, with or without checksums.
	fragmentReserve = fragmentHead + event.ChecksumSize
)

func (m *meter) addFragment(e *decode.Event) {
	f := &m.Fragments
	f.Fragments++
	if e.Fragment.Number == 1 {
		f.Threshold = max(f.Threshold, int64(len(e.Logged))+event.ChecksumSize)
	}
	if e.RowCount > 0 {
		f.Groups, f.Largest = f.Groups+1, max(f.Largest, int64(len(e.Data)))
	}
}

// tryThresholds cuts a rows event as MariaDB would under each threshold.
func (m *meter) tryThresholds(e *decode.Event) {
	m.MariaDB = true
	now := fragmentCost(int64(e.Fragment.Total), checksumSize(e))
	for i := range m.Fragments.Settings {
		s := &m.Fragments.Settings[i]
		s.Change -= now
		// The test leaves out the column count and bitmaps.
		if chunk := s.Value - fragmentReserve; int64(len(e.Rows.Rows)) > chunk+1 {
			fragments := ceiling(int64(len(e.Data))+originalSizeField, chunk)
			s.Cut, s.Events, s.Change = s.Cut+1, s.Events+fragments, s.Change+fragmentCost(fragments, checksumSize(e))
		}
	}
}

// fragmentCost returns the bytes that an event gains by being cut. It loses its own checksum.
func fragmentCost(fragments, checksum int64) int64 {
	if fragments == 0 {
		return 0
	}
	return fragments*(fragmentHead+checksum) + originalSizeField - checksum
}

func ceiling(a, b int64) int64 { return (a + b - 1) / b }
