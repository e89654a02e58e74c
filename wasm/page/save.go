//go:build js && wasm

package page

import (
	"context"
	"fmt"
	"syscall/js"
	"time"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
)

// Drawing each chunk's progress would take a processor from the work.
const progressInterval = 400 * time.Millisecond

// destination is a file being saved. It has no content until commit.
type destination interface {
	write(chunk js.Value) error
	commit() error
	discard()
}

// Save implements bridge.Host.
func (h *Host) Save(ctx context.Context, name string, req bridge.Request, progress func(written int64)) error {
	return h.save(ctx, name, func(file destination) error {
		var written int64
		var shown time.Time
		show := func() {
			if total := written; progress != nil {
				shown = time.Now()
				h.Update(func() { progress(total) })
			}
		}
		defer show()
		return h.engine.client.Stream(ctx, req, func(chunk js.Value) error {
			if written += int64(chunk.Length()); time.Since(shown) >= progressInterval {
				show()
			}
			return file.write(chunk)
		})
	})
}

// SaveBytes implements bridge.Host.
func (h *Host) SaveBytes(ctx context.Context, name string, data []byte) error {
	return h.save(ctx, name, func(file destination) error { return file.write(jsutil.Bytes(data)) })
}

func (h *Host) save(ctx context.Context, name string, fill func(destination) error) error {
	file, err := h.chooseDestination(name)
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = ctx.Err()
	}
	if err == nil {
		err = file.commit()
	}
	if err != nil {
		file.discard()
	}
	return err
}

func (h *Host) chooseDestination(name string) (destination, error) {
	fallback := &download{document: h.document, name: name}
	// Under automation there is nobody to answer the dialog.
	if js.Global().Get("showSaveFilePicker").IsUndefined() || js.Global().Get("navigator").Get("webdriver").Truthy() {
		return fallback, nil
	}
	options := jsutil.Object(jsutil.Fields{"suggestedName": js.ValueOf(name)})
	handle, err := jsutil.Await(js.Global().Call("showSaveFilePicker", options))
	switch {
	case jsutil.Threw(err, "AbortError"):
		return nil, context.Canceled
	case err != nil:
		// The dialog is barred: by a policy, in a frame, or too long after the click.
		return fallback, nil
	}
	file := &diskFile{handle: handle}
	if file.stream, err = jsutil.Await(handle.Call("createWritable")); err != nil {
		file.discard()
		return nil, writeError(err)
	}
	return file, nil
}

func writeError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the browser could not write the file (is the disk full?): %w", err)
}

// diskFile writes through the File System Access API, which fills a temporary
// file and moves it into place on close.
type diskFile struct {
	handle, stream js.Value
}

func (f *diskFile) write(chunk js.Value) error {
	_, err := jsutil.Await(f.stream.Call("write", chunk))
	return writeError(err)
}

func (f *diskFile) commit() error {
	_, err := jsutil.Await(f.stream.Call("close"))
	return writeError(err)
}

// discard also removes the empty file that the dialog made. If either step
// fails, that empty file is the worst that can remain.
func (f *diskFile) discard() {
	if f.stream.Truthy() {
		_, _ = jsutil.Await(f.stream.Call("abort"))
	}
	if f.handle.Get("remove").Truthy() {
		_, _ = jsutil.Await(f.handle.Call("remove"))
	}
}
