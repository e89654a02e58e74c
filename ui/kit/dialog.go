package kit

import (
	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"binlens/ui/state"
)

// modal shows a dialog element above the page, and gives the focus back afterwards.
type modal struct{ element, opener js.Value }

func (m *modal) show(element js.Value) {
	if element.Call("matches", ":modal").Bool() {
		m.element = element
		return
	}
	m.element, m.opener = element, js.Global().Get("document").Get("activeElement")
	// The template declares the attribute, or the next render would remove it.
	element.Call("removeAttribute", "open")
	element.Call("showModal")
}

func (m *modal) hide() {
	if m.opener.Truthy() {
		m.element.Call("remove")
		m.opener.Call("focus")
	}
}

// Dialog is the frame of the component in State.Dialog.
type Dialog struct {
	state.Ref
	Title       string
	Class       string // "wide" or "narrow"
	DefaultSlot vugu.Builder

	modal modal
}

// Destroy is called by Vugu when the Dialog leaves the page.
func (c *Dialog) Destroy() { c.modal.hide() }

func (c *Dialog) close() { c.App.Dialog = nil }

// Menu draws State.Menu.
type Menu struct {
	state.Ref
	X, Y  float64
	Items []state.Action

	modal modal
}

// Destroy is called by Vugu when the Menu leaves the page.
func (c *Menu) Destroy() { c.modal.hide() }

func (c *Menu) close() { c.App.Menu = nil }

func (c *Menu) key(event vugu.DOMEvent) {
	items := js.Global().Get("Array").Call("from", event.JSEventCurrentTarget().Call("querySelectorAll", ":enabled"))
	if i, ok := step(event, "ArrowUp", "ArrowDown", items.Call("indexOf", event.JSEventTarget()).Int(), items.Length()); ok {
		items.Index(i).Call("focus")
	}
}
