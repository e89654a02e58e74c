package index

import (
	"context"
	"strconv"
	"strings"
	"sync"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/source"
	"binlens/core/stream"
)

// headEvents is more than a server writes before a file's first transaction.
const headEvents = 32

// Input is a log to index, and the handle by which other workers open its file.
type Input struct {
	Log    *source.Log
	Handle string
}

// probed is what the two ends of a file tell, before it is scanned.
type probed struct {
	File
	context  stream.Context // at its first transaction
	readable bool
	hasTxn   bool
	closedAt uint32        // the time of its closing Rotate
	first    decode.Txn    // its first transaction, as it begins
	lastTime func() uint32 // read only if there is a doubt about the writer
	certain  bool          // Number comes from the content, not the name
}

func probe(ctx context.Context, in Input, workshop *decode.Workshop) (*probed, error) {
	p := &probed{File: File{File: decode.File{Name: in.Log.Name, Handle: in.Handle}, Log: in.Log, Number: -1}}
	p.Bind(in.Log)
	catalog := &decode.Catalog{Files: []decode.File{p.File.File}}
	workshop.Attach(catalog)
	p.lastTime = sync.OnceValue(func() uint32 { return p.readLastTime(ctx, catalog) })
	d, err := catalog.Decoder(ctx, decode.Mark{Point: stream.Start(in.Log)}, stream.Plan{})
	if err != nil {
		return nil, err
	}
	defer d.Close()
	for n := 0; n < headEvents && !p.hasTxn && d.Next(); n++ {
		p.learn(&d.Event)
	}
	p.context, p.Format = d.Stream().Point().Context, d.Event.Format
	if in.Log.Paged != nil {
		p.Number, p.certain = int64(in.Log.Paged.Number), true
	} else if h, next, ok := d.Stream().ClosingRotate(); ok && p.readable && (!p.Relay || h.ServerID == p.ServerID) {
		p.Next, p.closedAt = next, h.Time
		if n := NumberOf(next); n > 0 {
			p.Number, p.certain = n-1, true
		}
	}
	return p, d.Err()
}

func (p *probed) learn(e *decode.Event) {
	if e.Gap {
		return
	}
	if !p.readable {
		p.readable, p.Created, p.ServerID = true, e.Time, e.ServerID
		if e.Type == event.FormatDescription {
			p.Startup, p.InUse = e.Format.Created != 0, e.Flags&event.FlagInUse != 0
			p.Relay = e.Flags&event.FlagRelayLog != 0
		}
	} else if e.Type == event.FormatDescription && e.ServerID != p.ServerID {
		p.Relay = true
	}
	e.File.Relay, e.File.ServerID = p.Relay, p.ServerID
	if p.hasTxn = e.Txn != nil; p.hasTxn {
		p.first = *e.Txn
	}
	var list event.GTIDListEvent
	if (e.Kind == event.PreviousGTIDs || e.Kind == event.GTIDList) && e.ServerID == p.ServerID && list.Parse(e.Format, e.Data, nil) == nil {
		p.Previous.AddSet(list.Set)
		for _, g := range list.List {
			p.Previous.Add(g)
		}
	}
}

// NumberOf returns the number in a name such as binlog.000012 or binlog.000012.gz, or -1.
func NumberOf(name string) int64 {
	const digits = 6
	parts := strings.Split(name, ".")
	for i := len(parts) - 1; i > 0; i-- {
		if n, err := strconv.ParseUint(parts[i], 10, 32); err == nil && len(parts[i]) >= digits {
			return int64(n)
		}
	}
	return -1
}
