package window

import (
	"syscall/js"

	"honnef.co/go/js/dom/v2"

	"binlens/ui/state"
)

// Window is the browser's window, as a state.Window.
type Window struct{}

// PushHistory adds an entry that holds only its own number.
func (Window) PushHistory(entry int) { js.Global().Get("history").Call("pushState", entry, "") }

// ReplaceHistory renumbers the current entry.
func (Window) ReplaceHistory(entry int) { js.Global().Get("history").Call("replaceState", entry, "") }

// MoveHistory goes back or forward.
func (Window) MoveHistory(steps int) { js.Global().Get("history").Call("go", steps) }

// OffsetAt returns the local zone's seconds east of UTC at a moment.
func (Window) OffsetAt(unix int64) int {
	return -60 * js.Global().Get("Date").New(unix*1000).Call("getTimezoneOffset").Int()
}

// ZoneName returns the local zone's name.
func (Window) ZoneName() string {
	return js.Global().Get("Intl").Call("DateTimeFormat").Call("resolvedOptions").Get("timeZone").String()
}

// Focus moves the keyboard focus to the element with an id, if there is one.
func (Window) Focus(id string) {
	if element := js.Global().Get("document").Call("getElementById", id); element.Truthy() {
		element.Call("focus")
	}
}

// Listen passes shortcuts, Back, Forward and changes of size to s.
func Listen(s *state.State) {
	on := func(name string, handle func(js.Value)) {
		dom.GetWindow().AddEventListener(name, false, func(event dom.Event) {
			handle(event.Underlying())
			s.Redraw()
		})
	}
	on("resize", func(js.Value) {})
	on("popstate", func(event js.Value) {
		if entry := event.Get("state"); entry.Type() == js.TypeNumber {
			s.Revisit(entry.Int())
		}
	})
	on("keydown", func(event js.Value) {
		switch key, target := event.Get("key").String(), event.Get("target"); {
		case isTaken(event):
		case !isField(target):
			if s.Press(key) {
				event.Call("preventDefault")
			}
		case key == "Escape" && s.Dialog == nil: // shortcuts work again
			target.Call("blur")
		}
	})
}

// isTaken reports whether a key is the browser's own, or already handled.
func isTaken(event js.Value) bool {
	for _, flag := range []string{"defaultPrevented", "ctrlKey", "metaKey", "altKey", "isComposing"} {
		if event.Get(flag).Truthy() {
			return true
		}
	}
	return false
}

func isField(element js.Value) bool {
	return element.Call("matches", "input:not([type=checkbox], [type=radio], [type=file]), textarea, select").Bool()
}
