//go:build js && wasm

// Package jsutil turns JavaScript's promises, exceptions and byte arrays into Go's.
package jsutil

import (
	"errors"
	"syscall/js"
)

// Await blocks until promise settles. A rejection is returned as a js.Error.
// It must not be called from inside a callback.
func Await(promise js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	resolve := Callback(func(result js.Value) {
		value = result
		settled <- nil
	})
	defer resolve.Release()
	reject := Callback(func(reason js.Value) { settled <- js.Error{Value: reason} })
	defer reject.Release()

	promise.Call("then", resolve, reject)
	err := <-settled
	return value, err
}

// Try returns the exception that call throws, which syscall/js makes a panic.
func Try(call func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	call()
	return nil
}

// Threw reports whether err is the JavaScript exception of that name.
func Threw(err error, name string) bool {
	thrown, ok := errors.AsType[js.Error](err)
	return ok && thrown.Get("name").String() == name
}

// Callback wraps a function of one argument, which must not block.
func Callback(handle func(arg js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		var arg js.Value
		if len(args) > 0 {
			arg = args[0]
		}
		handle(arg)
		return nil
	})
}

// Fields are the properties of an Object.
type Fields map[string]js.Value

// Object returns a new plain object.
func Object(fields Fields) js.Value {
	object := js.Global().Get("Object").New()
	for name, value := range fields {
		object.Set(name, value)
	}
	return object
}

// Array returns a new array of items.
func Array(items ...js.Value) js.Value {
	array := js.Global().Get("Array").New()
	for _, item := range items {
		array.Call("push", item)
	}
	return array
}

// Items returns the elements of an array.
func Items(array js.Value) []js.Value {
	items := make([]js.Value, array.Length())
	for i := range items {
		items[i] = array.Index(i)
	}
	return items
}

// Bytes copies data into a new Uint8Array.
func Bytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Signal wakes one goroutine without ever blocking the sender, as callbacks
// require. Signals that nobody has received yet merge into one.
type Signal chan struct{}

// NewSignal returns a Signal that has not been raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise makes the next receive succeed.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
