package values

import (
	"slices"
	"strings"
	"unicode"

	"github.com/vugu/vugu/js"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/ui/hexview"
	"binlens/ui/state"
)

// pageBytes is how much text the Viewer shows at a time.
const pageBytes = 64 << 10

// Target is a value or statement whose whole content the engine can give.
type Target struct {
	Title    string
	FileName string // without an extension
	params   []string
}

// StatementOf is the statement that an event holds.
func StatementOf(seq int64) Target {
	return Target{Title: "Statement", FileName: "statement", params: []string{"seq", format.ID(seq)}}
}

func valueOf(change *model.RowChange, s side) Target {
	return Target{
		Title:    change.DB + "." + change.Table + "." + s.column.Name + ", " + s.name + " the " + change.Op,
		FileName: change.Table + "-" + s.column.Name + "-" + s.name,
		params:   []string{"seq", format.ID(change.Seq), "row", format.ID(change.Row), "column", format.ID(s.column.Index), "image", s.name},
	}
}

func (t Target) with(params ...string) []string {
	return slices.Concat([]string{"filter", ""}, t.params, params)
}

// Open shows the target in the Viewer.
func (t Target) Open(app *state.State) { app.Dialog = &Viewer{target: t} }

// Copy puts all of the target's text on the clipboard, calling it what.
func (t Target) Copy(app *state.State, what string) { t.copyAs(app, what, model.FormText) }

func (t Target) copyAs(app *state.State, what string, form model.Form) {
	req := bridge.Get(app.Path("/event/content", t.with("form", string(form), "size", format.ID(model.MaxCopyBytes))...))
	state.Run(app, req, func(content model.Content, err error) {
		switch {
		case err != nil:
			app.Fail("Cannot copy "+what, err)
		case content.To < content.Size:
			app.Say("That is not text, or too long to copy. Save it from the viewer.")
		default:
			app.Copy(what, content.Text)
		}
	})
}

// Viewer is the dialog that pages through a long value or statement.
type Viewer struct {
	state.Ref
	target  Target
	form    model.Form
	from    int64
	drawn   int64 // where the text on screen starts
	content state.Query[model.Content]
	hex     hexview.View
}

// Compute is called by Vugu before each build.
func (c *Viewer) Compute() {
	c.content.Get(c.App, "/event/content", c.target.with("form", string(c.form), "from", format.ID(c.from), "size", format.ID(pageBytes))...)
	c.hex.ID = "value-bytes"
	c.hex.Show(c.content.Value.Size, "/event/content/hex", c.target.params...)
}

func (c *Viewer) forms() (names []string) {
	for _, form := range c.content.Value.Forms {
		names = append(names, string(form))
	}
	return names
}

func (c *Viewer) choose(name string) { c.form, c.from = model.Form(name), 0 }

func (c *Viewer) showsBytes() bool { return c.content.Value.Form == model.FormBytes }

func (c *Viewer) extent() string {
	page := &c.content.Value
	if c.showsBytes() || page.Size <= pageBytes {
		return format.Plural(page.Size, "byte")
	}
	return "Bytes " + format.Count(page.From+1) + "–" + format.Count(page.To) + " of " + format.Count(page.Size)
}

// turn returns the action that moves by a page, or nil at that end.
func (c *Viewer) turn(pages int64) func() {
	from := c.from + pages*pageBytes
	if from < 0 || from >= c.content.Value.Size {
		return nil
	}
	return func() { c.from = from }
}

// rewind scrolls each new page to its top.
func (c *Viewer) rewind(text js.Value) {
	if from := c.content.Value.From; from != c.drawn {
		c.drawn = from
		text.Set("scrollTop", 0)
	}
}

func (c *Viewer) copy() { c.target.copyAs(c.App, "all of it", c.content.Value.Form) }

func (c *Viewer) save() {
	form, extension := c.content.Value.Form, ".txt"
	switch form {
	case model.FormBytes:
		extension = ".bin"
	case model.FormPretty:
		extension = ".json"
	}
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, c.target.FileName)
	c.App.Save(name+extension, bridge.Get(c.App.Path("/event/content/file", c.target.with("form", string(form))...)))
}
