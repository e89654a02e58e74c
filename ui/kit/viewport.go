package kit

import "math"

const (
	rowHeight  = 24 // pixels, as --row in the style sheet
	headHeight = 28
	// maxExtent is the tallest that a Grid makes its content. Browsers stop
	// at 17 to 33 million pixels, so longer lists scale the scrollbar.
	maxExtent = 8_000_000
)

// viewport is the arithmetic of a virtual list.
type viewport struct {
	count  int64
	height float64 // pixels of rows on screen
	top    float64 // pixels of rows above them, were every row drawn
}

func (v *viewport) full() float64   { return float64(v.count) * rowHeight }
func (v *viewport) extent() float64 { return min(v.full(), maxExtent) }
func (v *viewport) scaled() bool    { return v.full() > maxExtent }
func (v *viewport) first() int64    { return int64(v.top / rowHeight) }
func (v *viewport) pageRows() int64 { return max(int64(v.height/rowHeight)-1, 1) }

// origin is the pixel from which rows are placed. It seldom changes, so that
// scrolling moves one layer and paints only the new rows.
func (v *viewport) origin() float64 {
	const step = 1000 * rowHeight
	return math.Floor(v.top/step) * step
}

// end returns the row after the last one on screen.
func (v *viewport) end() int64 { return min(int64(math.Ceil(v.height/rowHeight))+v.first()+1, v.count) }

func (v *viewport) moveTo(top float64) { v.top = max(min(math.Round(top), v.full()-v.height), 0) }

// scale is the number of pixels of rows to one pixel of scrolling.
func (v *viewport) scale() float64 {
	if !v.scaled() {
		return 1
	}
	return (v.full() - v.height) / (maxExtent - v.height)
}

func (v *viewport) shows(row int64) bool {
	y := float64(row) * rowHeight
	return y >= v.top && y+rowHeight <= v.top+v.height
}

// bringIn scrolls as little as it takes to show a row.
func (v *viewport) bringIn(row int64) {
	y := float64(row) * rowHeight
	v.moveTo(min(max(v.top, y+rowHeight-v.height), y))
}

// centre scrolls a row that is off screen to a little above the middle.
func (v *viewport) centre(row int64) {
	if !v.shows(row) {
		v.moveTo(float64(row-v.pageRows()/3) * rowHeight)
	}
}
