//go:build js && wasm

package worker

import (
	"context"
	"fmt"
	"net/http"
	"syscall/js"

	"binlens/core/pool"
	"binlens/core/session"
	"binlens/core/source"
	"binlens/ui/bridge"
	"binlens/wasm/blob"
	"binlens/wasm/jsutil"
	"binlens/wasm/link"
)

// NewHost returns this worker's surroundings. Only the coordinating worker has
// remotes.
func NewHost() session.Host {
	var remotes []pool.Remote
	for _, port := range jsutil.Items(shared().Get("pool")) {
		remotes = append(remotes, &remote{client: link.New(port)})
	}
	reader := blob.NewReader()
	return session.Host{
		Open:    func(handle string) (source.File, error) { return open(reader, handle) },
		Preload: func(handles []string) func() { return preload(reader, handles) },
		Remotes: func() []pool.Remote { return remotes },
		InUse:   inUse,
		Breathe: newBreather().breathe,
	}
}

func inUse() bool {
	const restMillis = 150
	return js.Global().Get("performance").Call("now").Float()-shared().Get("lastInput").Float() < restMillis
}

func open(reader *blob.Reader, handle string) (source.File, error) {
	picked := shared().Get("files").Call("get", handle)
	if picked.IsUndefined() {
		return source.File{}, fmt.Errorf("file %s is no longer open: drop it again", handle)
	}
	file := reader.Open(picked)
	return source.File{Name: file.Name, Size: file.Size, Data: file}, nil
}

func preload(reader *blob.Reader, handles []string) (release func()) {
	var files []js.Value
	for _, handle := range handles {
		if picked := shared().Get("files").Call("get", handle); !picked.IsUndefined() {
			files = append(files, picked)
		}
	}
	return reader.Preload(files)
}

// remote is a worker of the pool.
type remote struct {
	client *link.Client
	files  int // how many it has been given
}

func (r *remote) Call(ctx context.Context, task string, body []byte) ([]byte, error) {
	// Passing files on takes time, so it waits until the first rows are on their way.
	if files := shared().Get("files"); r.files < files.Get("size").Int() {
		pairs := jsutil.Items(js.Global().Get("Array").Call("from", files))
		r.client.Share(pairs[r.files:])
		r.files = len(pairs)
	}
	return r.client.Call(ctx, bridge.Request{Method: http.MethodPost, Path: "/task/" + task, Body: body}, pool.Buffer(ctx))
}
