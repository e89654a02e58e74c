package mount

import (
	"strings"
	"testing"

	"github.com/vugu/vugu"
)

func element(name string, children ...*vugu.VGNode) *vugu.VGNode {
	n := &vugu.VGNode{Type: vugu.ElementNode, Data: name}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

func content(name, text string) *vugu.VGNode {
	n := element(name)
	n.SetInnerHTML(text)
	return n
}

// outline writes a tree for the renderer, with _ for a node that it steps over.
func outline(n *vugu.VGNode) string {
	if n.Type == vugu.TextNode {
		return "'" + n.Data + "'"
	}
	if n.IsTemplate() {
		return "_"
	}
	var children []string
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		children = append(children, outline(child))
	}
	return n.Data + "(" + strings.Join(children, " ") + ")"
}

func TestRendererGetsOnlyWhatChanged(t *testing.T) {
	const hostile = "<b>&lt;'\"\r\x00日本"
	var drawn *node
	for _, step := range []struct {
		page *vugu.VGNode
		want string
	}{
		{element("div", content("p", hostile), element("ul", element("", content("li", "a")))), "div(p('" + hostile + "') ul(li('a')))"},
		{element("div", content("p", hostile), element("ul", content("li", "a"))), "div(_ _)"},
		{element("div", content("p", hostile), element("ul", content("li", "a"), content("li", "b"))), "div(_ ul(_ li('b')))"},
		{element("div", content("p", hostile), element("ol", content("li", "a"))), "div(_ ol(li('a')))"},
		{element("div", content("p", strings.Repeat("x", 20_000)), element("ol", element(""))), "div(p('') ol(''))"},
	} {
		tree := &new(expander).expand(nil, step.page)[0]
		tree.compare(drawn)
		if got := outline(tree.changes(drawn)); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
		drawn = tree
	}
	if !drawn.children[0].children[0].unfinished() {
		t.Error("long text would never be written")
	}
}
