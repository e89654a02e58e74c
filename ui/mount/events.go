package mount

import (
	"slices"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"
)

// listen makes sure that events of one type reach dispatch. It captures, so
// that it also sees those that do not bubble, such as scroll and blur.
func (r *Root) listen(eventType string) {
	if r.listening[eventType] {
		return
	}
	r.listening[eventType] = true
	r.element.Call("addEventListener", eventType, js.FuncOf(func(_ js.Value, args []js.Value) any {
		if !r.drawing {
			r.dispatch(eventType, args[0])
		}
		return nil
	}), true)
}

// dispatch calls the handlers from the event's target up to the root.
func (r *Root) dispatch(eventType string, raw js.Value) {
	elements, nodes := r.trace(raw.Get("target"))
	e := &event{DOMEvent: vugu.NewDOMEvent(r.events, nil), raw: raw}
	for i, n := range slices.Backward(nodes) {
		if e.stopped || i < len(elements)-1 && !raw.Get("bubbles").Bool() {
			return
		}
		for _, spec := range n.DOMEventHandlerSpecList {
			if spec.EventType == eventType {
				e.current = elements[i]
				spec.Func(e)
				r.Redraw()
			}
		}
	}
}

// trace returns the elements from the root down to target, and the nodes drawn
// as them. There are fewer nodes when target is inside static markup.
func (r *Root) trace(target js.Value) (elements []js.Value, nodes []*node) {
	for ; target.Truthy() && !target.Call("isSameNode", r.element).Bool(); target = target.Get("parentNode") {
		elements = append(elements, target)
	}
	if !target.Truthy() {
		return nil, nil
	}
	elements = append(elements, r.element)
	slices.Reverse(elements)
	indexOf := js.Global().Get("Array").Get("prototype").Get("indexOf")
	nodes = []*node{r.drawn}
	for depth, element := range elements[1:] {
		i := indexOf.Call("call", elements[depth].Get("childNodes"), element).Int()
		if i >= len(nodes[depth].children) {
			break
		}
		nodes = append(nodes, &nodes[depth].children[i])
	}
	return elements, nodes
}

// event is a vugu.DOMEvent that reads properties when asked for them, where
// Vugu's own copies the whole target first.
type event struct {
	vugu.DOMEvent
	raw, current js.Value
	stopped      bool
}

func (e *event) JSEvent() js.Value              { return e.raw }
func (e *event) JSEventTarget() js.Value        { return e.raw.Get("target") }
func (e *event) JSEventCurrentTarget() js.Value { return e.current }
func (e *event) PreventDefault()                { e.raw.Call("preventDefault") }
func (e *event) PropBool(keys ...string) bool   { return e.property(keys).Truthy() }

func (e *event) StopPropagation() {
	e.stopped = true
	e.raw.Call("stopPropagation")
}

func (e *event) PropString(keys ...string) string {
	if value := e.property(keys); value.Type() == js.TypeString {
		return value.String()
	}
	return ""
}

func (e *event) PropFloat64(keys ...string) float64 {
	if value := e.property(keys); value.Type() == js.TypeNumber {
		return value.Float()
	}
	return 0
}

func (e *event) property(keys []string) js.Value {
	value := e.raw
	for _, key := range keys {
		if value.Type() != js.TypeObject {
			return js.Undefined()
		}
		value = value.Get(key)
	}
	return value
}
