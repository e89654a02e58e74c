//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"github.com/vugu/vugu"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
	"binlens/wasm/page"
)

// runPage hands bridge.Host to the tests as the global "probe".
func runPage() {
	host := page.NewHost()
	probe := jsutil.Object(jsutil.Fields{"files": jsutil.Array(), "events": jsutil.Array(), "renders": js.ValueOf(0)})
	js.Global().Set("probe", probe)

	host.OnEngine(func(event bridge.EngineEvent) {
		probe.Get("events").Call("push", string(event.Change)+" "+event.Cause)
		host.SetState(bridge.Empty)
	})
	host.OnFiles(func(files []bridge.File, _ error) {
		for _, file := range files {
			encoded, _ := json.Marshal(file)
			probe.Get("files").Call("push", js.Global().Get("JSON").Call("parse", string(encoded)))
		}
	})
	probe.Set("close", jsutil.Callback(func(js.Value) { host.Close() }))
	probe.Set("update", jsutil.Callback(func(js.Value) { host.Update(nil) }))
	expose(probe, "call", func(ctx context.Context, path string) (string, error) {
		body, err := host.Call(ctx, bridge.Get(path))
		return string(body), err
	})
	expose(probe, "echo", func(ctx context.Context, text string) (string, error) {
		body, err := host.Call(ctx, bridge.Request{Method: "POST", Path: "/task/echo", Body: []byte(text)})
		return string(body), err
	})
	expose(probe, "save", func(ctx context.Context, path string) (string, error) {
		return "saved", host.Save(ctx, "saved.txt", bridge.Get(path), func(written int64) { probe.Set("written", written) })
	})
	panic(host.Run(vugu.NewBuilderFunc(func(*vugu.BuildIn) *vugu.BuildOut {
		probe.Set("renders", probe.Get("renders").Int()+1)
		return &vugu.BuildOut{Out: []*vugu.VGNode{{Type: vugu.ElementNode, Data: "div"}}}
	})))
}

// expose publishes work as a function whose promise gives its result, or
// "error: " and its error. probe.cancel() cancels the latest call.
func expose(probe js.Value, name string, work func(ctx context.Context, arg string) (string, error)) {
	probe.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		ctx, cancel := context.WithCancel(context.Background())
		probe.Set("cancel", jsutil.Callback(func(js.Value) { cancel() }))
		promise := js.Global().Get("Promise").Call("withResolvers")
		go func() {
			defer cancel()
			result, err := work(ctx, args[0].String())
			if err != nil {
				result = "error: " + err.Error()
			}
			promise.Call("resolve", result)
		}()
		return promise.Get("promise")
	}))
}
