package kit

import "testing"

func TestScrollbarReachesBothEnds(t *testing.T) {
	for _, count := range []int64{0, 3, 1000, maxExtent/rowHeight + 1, 5_000_000_000} {
		v := viewport{count: count, height: 610}
		v.moveTo((v.extent() - v.height) * v.scale())
		if v.end() != count || count > 0 && !v.shows(count-1) {
			t.Errorf("%d rows: the foot of the scrollbar shows rows %d to %d", count, v.first(), v.end())
		}
		if v.moveTo(-50); v.first() != 0 {
			t.Errorf("%d rows: the top shows row %d", count, v.first())
		}
	}
}

func TestRowsAreBroughtOnScreen(t *testing.T) {
	v := viewport{count: 5_000_000_000, height: 610}
	for _, row := range []int64{4_999_999_999, 0, 25, 2_500_000_001, 2_500_000_000} {
		for _, move := range []func(*viewport, int64){(*viewport).bringIn, (*viewport).centre} {
			moved := v
			if move(&moved, row); !moved.shows(row) || row < moved.first() || row >= moved.end() {
				t.Errorf("row %d is not among rows %d to %d", row, moved.first(), moved.end())
			}
		}
		v.bringIn(row)
	}
}
