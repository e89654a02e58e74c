// Package mount stands between the components and Vugu's DOM renderer.
//
// That renderer rewrites every node on every render, cannot take long text,
// leaves stale children and listeners behind, and deadlocks on an event that
// fires during a render. So mount builds the components itself, hands the
// renderer only the branches that changed, and delivers DOM events from one
// listener at the root. Components are ordinary Vugu and need no workarounds.
package mount

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"
)

// maxInline is the longest string given to the renderer, whose buffer holds 16 KiB.
const maxInline = 4 << 10

// node is one DOM node: components and templates are already expanded.
type node struct {
	*vugu.VGNode
	children []node
	markup   string // static HTML from a template, in place of children
	same     bool   // the DOM already shows this whole branch
	kept     bool   // and from the very same build, so the flags below it are out of date
	stale    bool   // the DOM does not show this markup yet
}

// expander turns built components into nodes.
type expander struct {
	built *vugu.BuildResults
	// The components with none inside, by their output, in the last render and in
	// this one. One that returns the same output again needs no work.
	before, now map[*vugu.BuildOut]node
}

// expand appends the DOM nodes that vg stands for.
func (e *expander) expand(nodes []node, vg *vugu.VGNode) []node {
	if vg.IsComponent() {
		return e.expandComponent(nodes, e.built.ResultFor(vg.Component))
	}
	if vg.IsTemplate() {
		return e.expandChildren(nodes, vg)
	}
	n := node{VGNode: vg}
	switch {
	case vg.InnerHTML == nil:
		n.children = e.expandChildren(make([]node, 0, countChildren(vg)), vg)
	case strings.Contains(*vg.InnerHTML, "<"):
		n.markup = *vg.InnerHTML
	case *vg.InnerHTML != "":
		n.children = []node{{VGNode: textNode(unescape(*vg.InnerHTML))}}
	}
	return append(nodes, n)
}

func (e *expander) expandComponent(nodes []node, out *vugu.BuildOut) []node {
	if n, known := e.before[out]; known {
		nodes = append(nodes, n)
	} else if nodes = e.expand(nodes, out.Out[0]); len(out.Components) > 0 || out.Out[0].IsTemplate() {
		return nodes
	}
	e.now[out] = nodes[len(nodes)-1]
	return nodes
}

func (e *expander) expandChildren(nodes []node, parent *vugu.VGNode) []node {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		nodes = e.expand(nodes, child)
	}
	return nodes
}

func countChildren(parent *vugu.VGNode) (count int) {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		count++
	}
	return count
}

// unescape undoes the escaping of vg-content, whose text goes to a text node
// and never near the HTML parser. Package html would add its table of entities.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	for _, pair := range [][2]string{{"&lt;", "<"}, {"&gt;", ">"}, {"&#39;", "'"}, {"&#34;", `"`}, {"&amp;", "&"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func textNode(text string) *vugu.VGNode { return &vugu.VGNode{Type: vugu.TextNode, Data: text} }

// reuses reports whether the renderer will keep old's DOM node for n.
func (n *node) reuses(old *node) bool {
	return old != nil && n.Type == old.Type && n.Data == old.Data
}

// oldChild returns what was drawn where n's child i goes, or nil.
func (n *node) oldChild(old *node, i int) *node {
	if !n.reuses(old) || i >= len(old.children) {
		return nil
	}
	return &old.children[i]
}

// compare sets same throughout n, given what was drawn in its place before.
func (n *node) compare(old *node) {
	if n.kept = old != nil && n.VGNode == old.VGNode; n.kept {
		n.same, n.stale = true, false
		return
	}
	n.stale = !n.reuses(old) || n.markup != old.markup
	n.same = !n.stale && len(n.children) == len(old.children) &&
		slices.Equal(n.Attr, old.Attr) && slices.EqualFunc(n.Prop, old.Prop, equalProperty)
	for i := range n.children {
		n.children[i].compare(n.oldChild(old, i))
		n.same = n.same && n.children[i].same
	}
}

func equalProperty(a, b vugu.VGProperty) bool {
	return a.Key == b.Key && bytes.Equal(a.JSONVal, b.JSONVal)
}

// changes returns the tree for the renderer.
func (n *node) changes(old *node) *vugu.VGNode {
	out := &vugu.VGNode{Type: n.Type, Data: n.Data, Namespace: n.Namespace, Attr: n.Attr}
	if len(n.Data) > maxInline {
		out.Data = ""
	}
	if slices.ContainsFunc(n.Attr, isSpecial) {
		out.Attr = slices.DeleteFunc(slices.Clone(n.Attr), isSpecial)
	}
	for _, attr := range n.Attr {
		if attr.Key == "style" { // the Content-Security-Policy allows only the property
			out.Prop = []vugu.VGProperty{{Key: attr.Key, JSONVal: strconv.AppendQuote(nil, attr.Val)}}
		}
	}
	for i := range n.children {
		if child := &n.children[i]; child.same {
			out.AppendChild(&vugu.VGNode{Type: vugu.ElementNode}) // an empty template steps over one DOM node
		} else {
			out.AppendChild(child.changes(n.oldChild(old, i)))
		}
	}
	if len(n.children) == 0 && n.reuses(old) && (len(old.children) > 0 || n.stale) {
		out.AppendChild(textNode("")) // makes the renderer remove the rest
	}
	return out
}

func isSpecial(attr vugu.VGAttribute) bool { return attr.Key == "style" || isLong(attr) }

func isLong(attr vugu.VGAttribute) bool { return len(attr.Val) > maxInline }

// unfinished reports whether the renderer leaves part of n to be written.
func (n *node) unfinished() bool {
	return len(n.Prop) > 0 || n.stale && n.markup != "" ||
		!n.same && (len(n.Data) > maxInline || slices.ContainsFunc(n.Attr, isLong))
}

// walk visits what was built anew of n and its descendants, each with its child indexes from n.
func (n *node) walk(path []int, visit func(*node, []int)) {
	if n.kept {
		return
	}
	visit(n, path)
	for i := range n.children {
		n.children[i].walk(append(path, i), visit)
	}
}
