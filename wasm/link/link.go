//go:build js && wasm

// Package link sends requests to an engine worker over a MessagePort. The page
// uses it to reach the engine, and the engine to reach its pool.
// public/worker.js is the other end.
package link

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"syscall/js"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
)

// Client is the calling end of a port. Any number of calls may be in flight.
type Client struct {
	port      js.Value
	onMessage js.Func
	lastID    int
	calls     map[int]*inbox
	closed    chan struct{}
}

// inbox holds the messages of one call until its goroutine takes them.
type inbox struct {
	messages []js.Value
	arrived  jsutil.Signal
}

// New returns a client on port. The worker need not have started yet.
func New(port js.Value) *Client {
	c := &Client{port: port, calls: map[int]*inbox{}, closed: make(chan struct{})}
	c.onMessage = jsutil.Callback(func(event js.Value) {
		message := event.Get("data")
		if box := c.calls[message.Get("id").Int()]; box != nil {
			box.messages = append(box.messages, message)
			box.arrived.Raise()
		}
	})
	port.Set("onmessage", c.onMessage)
	return c
}

// Close fails every call, present and future, with bridge.ErrEngineStopped.
func (c *Client) Close() {
	c.port.Set("onmessage", js.Null())
	c.port.Call("close")
	c.onMessage.Release()
	close(c.closed)
}

// Share lets the worker open files, given as [handle, File] pairs, in all later calls.
func (c *Client) Share(pairs []js.Value) {
	c.post("files", jsutil.Fields{"files": jsutil.Array(pairs...)})
}

// NoteInput tells the worker that the user is at work.
func (c *Client) NoteInput() { c.post("input", jsutil.Fields{}) }

// Call appends the whole answer to req to body.
func (c *Client) Call(ctx context.Context, req bridge.Request, body []byte) ([]byte, error) {
	err := c.exchange(ctx, req, math.Inf(1), func(chunk js.Value) error {
		body = appendChunk(body, chunk)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return body, nil
}

// Stream passes the answer to consume as Uint8Arrays, no faster than it takes
// them. Each goes back to the worker when consume returns.
func (c *Client) Stream(ctx context.Context, req bridge.Request, consume func(chunk js.Value) error) error {
	return c.exchange(ctx, req, ChunksAhead, consume)
}

func (c *Client) exchange(ctx context.Context, req bridge.Request, credit float64, consume func(chunk js.Value) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c.lastID++
	id, box := c.lastID, &inbox{arrived: jsutil.NewSignal()}
	c.calls[id] = box
	defer delete(c.calls, id)

	body := NewChunk(len(req.Body))
	js.CopyBytesToJS(body, req.Body)
	c.post("call", jsutil.Fields{
		"id": js.ValueOf(id), "method": js.ValueOf(req.Method), "path": js.ValueOf(req.Path),
		"body": body, "credit": js.ValueOf(credit),
	}, body.Get("buffer"))

	var refusal []byte
	for {
		message, err := c.next(ctx, box)
		if err == nil {
			chunk := message.Get("chunk")
			switch {
			case chunk.IsUndefined():
				return outcome(message, refusal)
			case succeeded(message):
				err = consume(chunk)
			default:
				refusal = appendChunk(refusal, chunk)
			}
			if chunk.Length() >= minReusedSize {
				used := surplus(chunk)
				c.post("more", jsutil.Fields{"id": js.ValueOf(id), "used": jsutil.Array(used...)}, used...)
			}
		}
		if err != nil {
			c.post("cancel", jsutil.Fields{"id": js.ValueOf(id)})
			return err
		}
	}
}

func (c *Client) next(ctx context.Context, box *inbox) (js.Value, error) {
	for len(box.messages) == 0 {
		select {
		case <-box.arrived:
		case <-ctx.Done():
			return js.Value{}, ctx.Err()
		case <-c.closed:
			return js.Value{}, bridge.ErrEngineStopped
		}
	}
	message := box.messages[0]
	box.messages = slices.Delete(box.messages, 0, 1)
	return message, ctx.Err()
}

func (c *Client) post(kind string, fields jsutil.Fields, transfer ...js.Value) {
	fields["type"] = js.ValueOf(kind)
	c.port.Call("postMessage", jsutil.Object(fields), jsutil.Array(transfer...))
}

func succeeded(message js.Value) bool {
	return message.Get("status").Int()/100 == 2
}

// outcome reads the last message of a call.
func outcome(message js.Value, refusal []byte) error {
	if failure := message.Get("error"); !failure.IsUndefined() {
		return errors.New(failure.String())
	}
	if !succeeded(message) {
		return &bridge.StatusError{Status: message.Get("status").Int(), Body: strings.TrimSpace(string(refusal))}
	}
	return nil
}

func appendChunk(dst []byte, chunk js.Value) []byte {
	start, size := len(dst), chunk.Length()
	dst = slices.Grow(dst, size)[:start+size]
	js.CopyBytesToGo(dst[start:], chunk)
	return dst
}
