package mount

import (
	"slices"
	"strconv"
)

// slideAttr marks an element whose children are a window onto a longer list.
// Its value is the number of the first child in that list.
const slideAttr = "data-first"

// slide moves the children that have scrolled out of each such window to its
// other end, in the DOM and in old. Those that stay then compare as unchanged.
func (r *Root) slide(n, old *node, path []int) {
	if !n.reuses(old) || n.VGNode == old.VGNode {
		return
	}
	first, isWindow := n.first()
	oldFirst, wasWindow := old.first()
	if !isWindow || !wasWindow {
		for i := range n.children {
			r.slide(&n.children[i], n.oldChild(old, i), append(path, i))
		}
		return
	}
	count, shift := int64(len(old.children)), first-oldFirst
	if shift == 0 || shift >= count || -shift >= count {
		return
	}
	element := r.find(path)
	for range shift {
		element.Call("append", element.Get("firstChild"))
	}
	for range -shift {
		element.Call("prepend", element.Get("lastChild"))
	}
	cut := (shift + count) % count
	old.children = slices.Concat(old.children[cut:], old.children[:cut])
}

func (n *node) first() (first int64, isWindow bool) {
	for _, attr := range n.Attr {
		if attr.Key == slideAttr {
			first, err := strconv.ParseInt(attr.Val, 10, 64)
			return first, err == nil
		}
	}
	return 0, false
}
