package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"binlens/core/model"
	"binlens/core/value"
)

// JSON is formatted only within these limits, since indenting multiplies its size by its depth.
const (
	MaxPrettyBytes = 2 << 20
	MaxPrettyDepth = 32
)

// Target is one value of a rows event or, with no Image, the statement of an event.
type Target struct {
	Seq         int64
	Image       string // "before" or "after"
	Row, Column int    // from 0
}

// content is a whole value or statement in each of its forms.
type content struct {
	forms []model.Form
	facts []model.Fact
	text  []byte
	bytes []byte
}

// Content returns about size bytes of a value or statement, from an offset on, in
// whole characters. With no form it takes the best. ContentHex pages through FormBytes.
func (in Inspector) Content(ctx context.Context, t Target, form model.Form, from, size int64) (model.Content, error) {
	c, err := in.content(ctx, t)
	if err != nil {
		return model.Content{}, err
	}
	if !slices.Contains(c.forms, form) {
		form = c.forms[0]
	}
	data, err := c.in(form)
	page := model.Content{Forms: c.forms, Form: form, Facts: c.facts, Size: int64(len(data))}
	if form != model.FormBytes {
		from = min(max(from, 0), page.Size)
		page.From, page.To = characterStart(data, from), characterStart(data, from+min(max(size, 0), model.MaxCopyBytes))
		page.Text = string(data[page.From:page.To])
	}
	return page, err
}

func characterStart(text []byte, at int64) int64 {
	at = min(at, int64(len(text)))
	for at > 0 && at < int64(len(text)) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// WholeContent returns all of a value or statement in one of its forms.
func (in Inspector) WholeContent(ctx context.Context, t Target, form model.Form) ([]byte, error) {
	c, err := in.content(ctx, t)
	if err != nil {
		return nil, err
	}
	return c.in(form)
}

// ContentHex returns count lines of a value's bytes, from a line on.
func (in Inspector) ContentHex(ctx context.Context, t Target, from int64, count int) (model.Page[model.HexLine], error) {
	data, err := in.WholeContent(ctx, t, model.FormBytes)
	if err != nil {
		return model.Page[model.HexLine]{}, err
	}
	b := buffer{Buffer: model.Buffer{Size: int64(len(data))}, data: bytes.NewReader(data)}
	return b.lines(from, count)
}

func (c *content) in(form model.Form) ([]byte, error) {
	switch {
	case !slices.Contains(c.forms, form):
		return nil, fmt.Errorf("it cannot be shown as %q", form)
	case form == model.FormBytes:
		return c.bytes, nil
	case form == model.FormText:
		return c.text, nil
	}
	var pretty bytes.Buffer
	err := json.Indent(&pretty, c.text, "", "  ")
	return pretty.Bytes(), err
}

func (in Inspector) content(ctx context.Context, t Target) (*content, error) {
	s, err := in.load(ctx, t.Seq)
	if err != nil {
		return nil, err
	}
	if t.Image == "" {
		sql, ok := s.statement()
		if !ok {
			return nil, errors.New("the event has no statement")
		}
		text := in.show(math.MaxInt32).Statement(sql, len(sql), s.client).Text
		return &content{forms: []model.Form{model.FormText}, text: []byte(text)}, nil
	}
	row, err := s.row(t.Row)
	if err != nil {
		return nil, err
	}
	image := row.After
	if t.Image == "before" {
		image = row.Before
	}
	if t.Column < 0 || t.Column >= len(image) {
		return nil, errors.New("the row has no such value")
	}
	return in.valueContent(s, t.Column, image[t.Column])
}

func (in Inspector) valueContent(s *subject, column int, v value.Value) (*content, error) {
	start := in.show(0).Value(s.Table, column, v)
	switch start.State {
	case model.ValueMasked, model.ValueSecret:
		return nil, errHidden
	case model.ValueNull, model.ValueNotLogged:
		return nil, errors.New("there is no value to show")
	}
	c := &content{forms: []model.Form{model.FormBytes}, bytes: v.Raw, facts: valueFacts(v, start.Doubt)}
	if v.Col.Type == value.TypeChar {
		c.bytes = v.AppendBytes(nil)
	}
	if start.Kind == model.KindBytes {
		return c, nil
	}
	if whole := in.show(math.MaxInt32).Value(s.Table, column, v); whole.Kind != model.KindBytes {
		c.forms, c.text = []model.Form{model.FormText, model.FormBytes}, []byte(whole.Text)
	}
	if start.Kind != model.KindVector && canFormat(c.text) {
		c.forms = slices.Insert(c.forms, 0, model.FormPretty)
	}
	return c, nil
}

func valueFacts(v value.Value, doubt string) []model.Fact {
	facts := []model.Fact{{Name: "Type", Value: v.Col.TypeName()}}
	add := func(name, text string) { facts = append(facts, model.Fact{Name: name, Value: text}) }
	if v.Col.Charset != nil && !v.Col.IsBinary() {
		add("Character set", v.Col.Charset.Name)
	}
	if v.Col.Type == value.TypeGeometry {
		if _, srid, err := v.AppendWKT(nil); err == nil {
			add("SRID", strconv.FormatUint(uint64(srid), 10))
		}
	}
	if elements, ok := v.Vector(); ok {
		add("Dimensions", strconv.Itoa(len(elements)))
	}
	if v.Patched {
		add("Logged as", "changes to the before image")
	}
	if doubt != "" {
		add("Doubt", doubt)
	}
	return facts
}

// canFormat reports whether text is a JSON object or array within the limits.
func canFormat(text []byte) bool {
	if len(text) > MaxPrettyBytes || !json.Valid(text) {
		return false
	}
	depth, deepest := 0, 0
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
			deepest = max(deepest, depth)
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
	}
	return deepest > 0 && deepest <= MaxPrettyDepth
}
