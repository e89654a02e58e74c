package mount

import (
	"runtime"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"
)

// usualDepth sizes a path of child indexes so that it seldom grows.
const usualDepth = 32

// Root is the component to give to Vugu's render loop.
type Root struct {
	Page   vugu.Builder       // the top component
	Wire   func(vugu.Builder) // called for each component below it, before it is built
	Redraw func()             // asks for another render
	// Around runs each build of the page, and may do work before and after it.
	Around func(build func())

	events    vugu.EventEnv
	env       *vugu.BuildEnv
	expander  expander
	drawn     *node
	element   js.Value
	listening map[string]bool
	drawing   bool // the DOM is between two trees
}

// Init is called by Vugu before the first build.
func (r *Root) Init(ctx vugu.InitCtx) {
	r.events = ctx.EventEnv()
	r.env, _ = vugu.NewBuildEnv(r.events) // it never fails
	r.env.SetWireFunc(r.Wire)
	r.listening = map[string]bool{}
}

// Build builds the page and returns what differs from the last render.
func (r *Root) Build(*vugu.BuildIn) *vugu.BuildOut {
	r.drawing = true
	e := &r.expander
	r.Around(func() { e.built = r.env.RunBuild(r.Page) })
	runtime.Gosched() // sends the requests of this build, for the engine to work on meanwhile
	e.before, e.now = e.now, make(map[*vugu.BuildOut]node, len(e.now))
	tree := &e.expand(nil, e.built.Out.Out[0])[0]
	r.slide(tree, r.drawn, make([]int, 0, usualDepth))
	tree.compare(r.drawn)
	out := tree.changes(r.drawn)
	out.JSPopulateHandler = vugu.JSValueFunc(r.finish)
	r.drawn = tree
	return &vugu.BuildOut{Out: []*vugu.VGNode{out}}
}

// finish runs when the renderer is done. It writes what the renderer cannot,
// then calls the vg-js-populate handlers, which therefore see the whole page.
func (r *Root) finish(element js.Value) {
	r.element = element
	var handlers []func()
	r.drawn.walk(make([]int, 0, usualDepth), func(n *node, path []int) {
		for _, spec := range n.DOMEventHandlerSpecList {
			r.listen(spec.EventType)
		}
		if n.unfinished() {
			complete(r.find(path), n)
		}
		if n.JSPopulateHandler != nil {
			target := r.find(path)
			handlers = append(handlers, func() { n.JSPopulateHandler.JSValueHandle(target) })
		}
	})
	r.drawing = false
	for _, handle := range handlers {
		handle()
	}
}

func (r *Root) find(path []int) js.Value {
	element := r.element
	for _, i := range path {
		element = element.Get("childNodes").Index(i)
	}
	return element
}

// complete writes the parts of n that were kept from the renderer.
func complete(element js.Value, n *node) {
	if n.markup != "" && n.stale {
		element.Set("innerHTML", n.markup)
	}
	if len(n.Data) > maxInline {
		element.Set("data", n.Data)
	}
	for _, attr := range n.Attr {
		if isLong(attr) {
			element.Call("setAttribute", attr.Key, attr.Val)
		}
	}
	global := js.Global()
	for _, property := range n.Prop {
		value := global.Get("JSON").Call("parse", string(property.JSONVal))
		if !global.Get("Object").Call("is", element.Get(property.Key), value).Bool() {
			global.Get("Reflect").Call("set", element, property.Key, value)
		}
	}
}
