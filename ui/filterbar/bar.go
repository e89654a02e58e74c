// Package filterbar is the line above every view in which the filter is typed.
package filterbar

import (
	"strings"
	"unicode/utf16"

	"github.com/vugu/vugu"
	js "github.com/vugu/vugu/js"

	"binlens/core/filter/syntax"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/state"
)

const (
	inputID     = "filter"
	labelLength = 100
	none        = -1
)

// Bar is the filter's input, with its suggestions. What is typed takes effect on Enter.
type Bar struct {
	state.Ref
	text     string
	applied  string // the filter that text started from
	caret    int    // in bytes
	moved    bool   // the input has yet to learn the caret
	scrolled float64

	focused    bool
	suggesting bool
	chosen     int // a suggestion, or none
	// submitted is set by Enter, until the text changes or is found sound.
	submitted bool
	help      state.Query[model.FilterHelp]
}

// Init is called by Vugu before the first build.
func (c *Bar) Init() { c.chosen = none }

// Compute is called by Vugu before each build.
func (c *Bar) Compute() {
	app := c.App
	app.Bind("/", "Filter", c.focus)
	if app.Filter != c.applied {
		c.applied = app.Filter
		c.setText(app.Filter, len(app.Filter))
	}
	if c.focused || c.text != app.Filter {
		c.help.Get(app, "/filter/help", "filter", "", "text", c.text, "caret", format.ID(c.caret))
	}
	if c.submitted && c.checked() && c.help.Value.Mistake == "" {
		c.submitted = false
		app.SetFilter(c.text)
		app.Rebuild()
	}
}

func (c *Bar) setText(text string, caret int) {
	c.text, c.caret, c.chosen, c.suggesting, c.submitted = text, caret, none, false, false
}

// checked reports whether the engine's help is about the text as it is now.
func (c *Bar) checked() bool { return c.help.Loaded && c.help.Value.Text == c.text }

// mistake holds back one that may only be a term half typed.
func (c *Bar) mistake() string {
	help := &c.help.Value
	unfinished := help.MistakeTo >= len(strings.TrimRight(c.text[:c.caret], " =<>!~")) && help.MistakeFrom <= c.caret
	if !c.checked() || c.focused && !c.submitted && (unfinished || c.text[help.MistakeFrom:help.MistakeTo] == "(") {
		return ""
	}
	return help.Mistake
}

// veiled hides a filter that quotes values while those are masked, unless it is being edited.
func (c *Bar) veiled() bool {
	return c.App.Masked && !c.focused && syntax.QuotesValues(c.text)
}

func (c *Bar) suggestions() []model.Suggestion {
	if !c.suggesting {
		return nil
	}
	return c.help.Value.Suggestions
}

func optionID(i int) string {
	if i == none {
		return ""
	}
	return "filter-option-" + format.ID(i)
}

func (c *Bar) typed(event vugu.DOMEvent) {
	c.setText(event.PropString("target", "value"), 0)
	c.readCaret(event)
	c.suggesting = true
}

// readCaret turns the input's count of UTF-16 units into bytes.
func (c *Bar) readCaret(event vugu.DOMEvent) {
	if c.moved {
		return
	}
	units := utf16.Encode([]rune(c.text))
	c.caret = min(len(string(utf16.Decode(units[:min(int(event.PropFloat64("target", "selectionStart")), len(units))]))), len(c.text))
}

func (c *Bar) placeCaret(input js.Value) {
	if c.moved {
		c.moved = false
		units := len(utf16.Encode([]rune(c.text[:c.caret])))
		input.Call("setSelectionRange", units, units)
	}
}

// focus notes the focus itself, since no event arrives for one given during a render.
func (c *Bar) focus() {
	c.focused = true
	c.App.Focus(inputID)
}

func (c *Bar) leave() { c.focused, c.suggesting, c.chosen = false, false, none }

func (c *Bar) key(event vugu.DOMEvent) {
	if event.PropBool("isComposing") {
		return
	}
	count := len(c.suggestions())
	switch key := event.PropString("key"); {
	case key == "ArrowDown" && count == 0:
		c.suggesting = true
	case key == "ArrowDown":
		c.chosen = (c.chosen + 1) % count
	case key == "ArrowUp" && count > 0:
		c.chosen = (max(c.chosen, 0) + count - 1) % count
	case key == "Enter" && c.chosen != none:
		c.accept(c.chosen)
	case key == "Enter":
		c.submitted, c.suggesting = true, false
	case key == "Tab" && count > 0 && !event.PropBool("shiftKey") && (c.chosen != none || c.help.Value.From < c.caret):
		c.accept(max(c.chosen, 0))
	case key == "Escape":
		c.escape(event)
	default:
		return
	}
	event.PreventDefault()
}

// escape closes the suggestions, or else drops what was typed, or else leaves the input.
func (c *Bar) escape(event vugu.DOMEvent) {
	switch {
	case len(c.suggestions()) > 0:
		c.suggesting, c.chosen = false, none
	case c.text != c.App.Filter:
		c.setText(c.App.Filter, len(c.App.Filter))
	default:
		event.JSEventTarget().Call("blur")
	}
}

func (c *Bar) accept(i int) {
	help := &c.help.Value
	if !c.checked() || i >= len(help.Suggestions) {
		return
	}
	start, rest := c.text[:help.From]+help.Suggestions[i].Text, c.text[help.To:]
	if strings.HasSuffix(start, " ") {
		rest = strings.TrimPrefix(rest, " ")
	}
	c.setText(start+rest, len(start))
	c.moved, c.suggesting = true, !strings.HasSuffix(start, " ")
}

func (c *Bar) clear() {
	c.setText("", 0)
	c.App.SetFilter("")
}
