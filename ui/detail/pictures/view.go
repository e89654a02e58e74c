// Package pictures draws how an event was cut up or packed, and is put together again.
package pictures

import (
	"github.com/vugu/vugu"

	"binlens/core/model"
	"binlens/ui/state"
)

// View draws every picture of an event.
type View struct {
	state.Ref
	Of   *model.EventDetail
	Rows vugu.Builder // shown after the fragments that make them
}

func (c *View) showsRowsAfter(kind model.PictureKind) bool {
	return kind == model.PictureFragments && c.Of.Rows != nil
}
