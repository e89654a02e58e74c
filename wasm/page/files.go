//go:build js && wasm

package page

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"syscall/js"

	"honnef.co/go/js/dom/v2"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
)

// OnFiles implements bridge.Host.
func (h *Host) OnFiles(receive func(files []bridge.File, err error)) {
	h.boot.Call("onPick", jsutil.Callback(func(batch js.Value) {
		picked := jsutil.Items(batch.Get("files"))
		err := batchError(len(picked), jsutil.Items(batch.Get("unreadable")))
		if len(picked) > 0 {
			// At once, or a script would take the last "ready" for this pick's.
			h.state = bridge.Loading
			h.publishState()
		}
		h.Update(func() { receive(h.register(picked...), err) })
	}))
}

func batchError(files int, unreadable []js.Value) error {
	if len(unreadable) > 0 {
		names := make([]string, len(unreadable))
		for i, name := range unreadable {
			names[i] = name.String()
		}
		return fmt.Errorf("the browser could not read %s: check the permissions, or use a copy", strings.Join(names, ", "))
	}
	if files == 0 {
		return errors.New("there are no files in what was dropped")
	}
	return nil
}

// Pick implements bridge.Host.
func (h *Host) Pick() { h.click("pick-files") }

// PickFolder implements bridge.Host.
func (h *Host) PickFolder() { h.click("pick-folder") }

func (h *Host) click(id string) {
	h.document.GetElementByID(id).(dom.HTMLElement).Click()
}

// Sample implements bridge.Host.
func (h *Host) Sample(name string) (bridge.File, error) {
	sample := h.boot.Get("samples").Call("get", name)
	if sample.IsUndefined() {
		return bridge.File{}, fmt.Errorf("this build has no sample named %s", name)
	}
	return h.register(sample)[0], nil
}

// TextFile implements bridge.Host.
func (h *Host) TextFile(name, text string) bridge.File {
	return h.register(js.Global().Get("File").New(jsutil.Array(js.ValueOf(text)), name))[0]
}

// register gives each JavaScript File a handle that every worker can open.
func (h *Host) register(picked ...js.Value) []bridge.File {
	files := make([]bridge.File, len(picked))
	known := len(h.files)
	for i, file := range picked {
		h.lastHandle++
		handle := strconv.Itoa(h.lastHandle)
		files[i] = bridge.File{Handle: handle, Name: file.Get("name").String(), Size: int64(file.Get("size").Float())}
		h.files = append(h.files, jsutil.Array(js.ValueOf(handle), file))
	}
	h.engine.client.Share(h.files[known:])
	return files
}
