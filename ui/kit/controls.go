package kit

import (
	"slices"

	"github.com/vugu/vugu"

	"binlens/ui/state"
)

// Button runs Do, or opens Menu beneath itself.
type Button struct {
	state.Ref
	Label    string
	Icon     string // a name from iconPath
	Help     string // shown on hover; the accessible name if there is no Label
	Class    string // "primary", "quiet", "danger", "on"
	Disabled bool
	Do       func()
	Menu     func() []state.Action
}

func (c *Button) attrs() (attrs []vugu.VGAttribute) {
	if c.Label == "" {
		attrs = append(attrs, attr("aria-label", c.Help))
	}
	if c.Menu != nil {
		attrs = append(attrs, attr("aria-haspopup", "menu"))
	}
	return attrs
}

func (c *Button) click(event vugu.DOMEvent) {
	event.StopPropagation()
	if c.Menu == nil {
		c.Do()
		return
	}
	box := event.JSEventCurrentTarget().Call("getBoundingClientRect")
	c.App.Menu = &state.Menu{X: box.Get("left").Float(), Y: box.Get("bottom").Float() + 4, Items: c.Menu()}
}

// Copy is a button that copies Text, calling it What: "the position".
type Copy struct {
	state.Ref
	What, Text string
	Label      string // empty shows only the icon
}

// Badge is a short label.
type Badge struct {
	Text, Help string
	Tone       Tone
}

// Notice says something that the user should know, and may offer one action.
type Notice struct {
	Tone        Tone
	Text        string
	Action      string // the label of a button that runs Do
	Do, Dismiss func()
	DefaultSlot vugu.Builder
}

func (c *Notice) role() string {
	if c.Tone == Bad {
		return "alert"
	}
	return "note"
}

// Await shows its content once a query has an answer, and until then that it is
// being read, or why it could not be.
type Await struct {
	For         state.Progress
	Text        string // said while waiting
	DefaultSlot vugu.Builder
}

// Stat is a headline figure. Put several in a div of class "stats".
type Stat struct {
	Label, Value, Note string
	Do                 func() // makes the value a link
}

// Tabs chooses one of a few names.
type Tabs struct {
	Label   string
	Names   []string
	Current string
	Choose  func(name string)
}

func (c *Tabs) tabIndex(name string) int {
	if name == c.Names[max(slices.Index(c.Names, c.Current), 0)] {
		return 0
	}
	return -1
}

func (c *Tabs) key(event vugu.DOMEvent) {
	if i, ok := step(event, "ArrowLeft", "ArrowRight", slices.Index(c.Names, c.Current), len(c.Names)); ok {
		c.Choose(c.Names[i])
		event.JSEventCurrentTarget().Get("children").Index(i).Call("focus")
	}
}

// step returns where a key leads from item i in a ring of count items.
func step(event vugu.DOMEvent, previous, next string, i, count int) (int, bool) {
	switch event.PropString("key") {
	case previous:
		i += count - 1
	case next:
		i++
	case "Home":
		i = 0
	case "End":
		i = count - 1
	default:
		return 0, false
	}
	event.PreventDefault()
	return i % max(count, 1), count > 0
}

// NoMatch takes the place of a view that the filter leaves empty.
type NoMatch struct{ state.Ref }
