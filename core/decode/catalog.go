package decode

import (
	"cmp"
	"slices"
	"sync"

	"binlens/core/model"
	"binlens/core/schema"
	"binlens/core/source"
	"binlens/core/stream"
)

// Catalog is all that a decoder needs to know about the open logs besides their
// bytes. It never changes once attached. Its exported fields travel to workers.
type Catalog struct {
	Files []File
	Keys  source.Keys
	Dumps []*schema.Dump
	// Statements holds the DDL of each server's logs. Nil leaves tables as logged.
	Statements [][]schema.Statement
	// Unsettled lists transactions that did not simply commit, by their first
	// event. Undone lists events that a savepoint took back. Both are in order.
	Unsettled, Undone []Fate

	workshop *Workshop
	schemas  []func() *schema.History
}

// Fate is the outcome of the events from From up to but not including To.
type Fate struct {
	From, To int64
	Outcome  model.Outcome
}

func fateOf(fates []Fate, seq int64) (model.Outcome, bool) {
	i, _ := slices.BinarySearchFunc(fates, seq+1, func(f Fate, next int64) int { return cmp.Compare(f.From, next) })
	if i == 0 || seq >= fates[i-1].To {
		return model.Committed, false
	}
	return fates[i-1].Outcome, true
}

// File is one log of the history.
type File struct {
	Index    int // in Catalog.Files
	Name     string
	Handle   string
	Server   int // which server's chain of logs it is in
	ServerID uint32
	Relay    bool

	open func() (*source.Log, error)
	log  *source.Log
}

// Bind gives the file its open log. Without one, it is opened by its handle when needed.
func (f *File) Bind(log *source.Log) { f.log = log }

// Position turns an offset in the log's data into a position in the file.
func (f *File) Position(offset int64) int64 {
	if f.log == nil || f.log.Paged == nil {
		return offset
	}
	position, _ := f.log.Paged.Locate(offset)
	return position
}

// Schema returns the definitions over time in one server's logs, or nil if the
// catalog has none. It is built on first use.
func (c *Catalog) Schema(server int) *schema.History {
	if server >= len(c.schemas) {
		return nil
	}
	return c.schemas[server]()
}

// Preload prepares for reading all of some small files. Call release afterwards.
func (c *Catalog) Preload(files []int) (release func()) {
	if c.workshop.Preload == nil || len(files) < 2 {
		return func() {}
	}
	var handles []string
	for _, i := range files {
		handles = append(handles, c.Files[i].Handle)
	}
	return c.workshop.Preload(handles)
}

// OutcomeOf returns what became of the transaction that begins at an event.
func (c *Catalog) OutcomeOf(txn int64) model.Outcome {
	outcome, _ := fateOf(c.Unsettled, txn)
	return outcome
}

// Workshop holds what an engine keeps from one catalog to the next: its way to
// open files and to stay responsive, and idle decoders with their buffers.
type Workshop struct {
	Open func(handle string) (source.File, error)
	// Preload, if set, makes reading all of several small files quick until release is called.
	Preload func(handles []string) (release func())
	// Breathe is called often during long work, so that a single thread can serve others.
	Breathe func()

	mu   sync.Mutex
	idle []*Decoder

	shelf stream.Shelf
}

// Attach makes a catalog ready for use in this engine.
func (w *Workshop) Attach(c *Catalog) {
	c.workshop, c.schemas, c.Files = w, nil, slices.Clone(c.Files)
	for _, statements := range c.Statements {
		c.schemas = append(c.schemas, sync.OnceValue(func() *schema.History { return schema.Build(statements, c.Dumps) }))
	}
	for i := range c.Files {
		f := &c.Files[i]
		f.open = sync.OnceValues(func() (*source.Log, error) {
			if f.log != nil {
				return f.log, nil
			}
			file, err := w.Open(f.Handle)
			if err != nil {
				return nil, err
			}
			return source.Reopen(file, c.Keys)
		})
	}
}

// Forget drops the idle decoders, and the log content in their buffers.
func (w *Workshop) Forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.idle = nil
	w.shelf.Clear()
}

func (w *Workshop) take() *Decoder {
	w.mu.Lock()
	defer w.mu.Unlock()
	if n := len(w.idle); n > 0 {
		d := w.idle[n-1]
		w.idle = slices.Delete(w.idle, n-1, n)
		return d
	}
	d := &Decoder{}
	d.Event.decoder, d.stream.Event, d.stream.Shelf = d, &d.Event.Event, &w.shelf
	return d
}

func (w *Workshop) put(d *Decoder) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.idle = append(w.idle, d)
}
