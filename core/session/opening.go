package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/schema"
	"binlens/core/source"
)

// Each snapshot makes the page draw again, which takes a processor from the indexing.
const snapshotInterval = 400 * time.Millisecond

// loaded is the result of an opening, kept so that a dump can be added without indexing again.
type loaded struct {
	request model.OpenRequest
	inputs  []model.Input
	dumps   []*schema.Dump
	log     *index.Log
}

// opening is one call of Open at work.
type opening struct {
	session *Session
	number  int
	request model.OpenRequest
	earlier *loaded

	inputs    []model.Input
	dumps     []*schema.Dump
	published time.Time
}

// publish changes the status, unless other files have been opened since.
func (o *opening) publish(change func(s *Session)) {
	s := o.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opening == o.number {
		change(s)
		s.announce()
	}
}

func (o *opening) due() bool {
	if time.Since(o.published) < snapshotInterval {
		return false
	}
	o.published = time.Now()
	return true
}

func (o *opening) run(ctx context.Context) {
	log, err := o.addDumps(ctx)
	if log == nil && err == nil {
		log, err = o.load(ctx)
	}
	o.publish(func(s *Session) {
		o.show(s, log)
		st := &s.status
		st.State, st.Phase, st.Generation = model.StateError, "", st.Generation+1
		switch {
		case errors.Is(err, context.Canceled):
			st.Cancelled, st.Error = true, "Indexing was stopped before the end of the logs."
		case err != nil:
			st.Error = err.Error()
		case len(log.Files) == 0:
			s.log, st.Error = nil, whyNoLog(o.inputs)
		default:
			st.State, st.Done = model.StateReady, st.Total
			s.loaded = &loaded{request: o.request, inputs: o.inputs, dumps: o.dumps, log: log}
		}
	})
}

func whyNoLog(inputs []model.Input) string {
	for _, kind := range []model.InputKind{model.InputRejected, model.InputIgnored} {
		if i := slices.IndexFunc(inputs, func(in model.Input) bool { return in.Kind == kind }); i >= 0 {
			return inputs[i].Name + ": " + inputs[i].Message
		}
	}
	return "None of the files is a binary log. Add the files that SHOW BINARY LOGS lists."
}

// show puts a snapshot in the status, with the logs first and in their order.
func (o *opening) show(s *Session, log *index.Log) {
	st := &s.status
	st.Inputs, st.Problems = slices.Clone(o.inputs), 0
	for _, in := range o.inputs {
		if in.Kind == model.InputRejected {
			st.Problems++
		}
	}
	if s.log = log; log == nil {
		return
	}
	place := map[string]int{}
	for i, f := range log.Files {
		place[f.Handle] = i - len(log.Files)
	}
	slices.SortStableFunc(st.Inputs, func(a, b model.Input) int { return place[a.Handle] - place[b.Handle] })
	st.Events, st.Problems = log.Events, st.Problems+log.OmittedProblems+len(log.SchemaProblems())
	st.Relay = slices.ContainsFunc(log.Servers, func(s index.Server) bool { return s.Relay })
	for _, p := range log.Problems {
		if p.Severity != model.Note {
			st.Problems++
		}
	}
}

// addDumps applies files that were added to the open logs, if they are all
// dumps. It returns no log when the files have to be opened from the start.
func (o *opening) addDumps(ctx context.Context) (*index.Log, error) {
	earlier, request := o.earlier, o.request
	o.earlier = nil
	if earlier == nil || earlier.request.KeyPassword != request.KeyPassword {
		return nil, nil
	}
	added := slices.DeleteFunc(slices.Clone(request.Files), func(h string) bool { return slices.Contains(earlier.request.Files, h) })
	if len(added) == 0 || len(request.Files)-len(added) != len(earlier.request.Files) {
		return nil, nil
	}
	set, err := o.recognise(ctx, added)
	if err != nil || len(set.Schemas) != len(added) {
		return nil, err
	}
	o.inputs, o.dumps = slices.Concat(earlier.inputs, o.inputs), slices.Concat(earlier.dumps, o.dumps)
	return earlier.log.WithDumps(o.dumps), nil
}

func (o *opening) load(ctx context.Context) (*index.Log, error) {
	if n := len(o.request.Files); n > index.MaxFiles {
		return nil, fmt.Errorf("%d files are more than the limit of %d", n, index.MaxFiles)
	}
	set, err := o.recognise(ctx, o.request.Files)
	if err != nil {
		return nil, err
	}
	var logs []index.Input
	for _, l := range set.Logs {
		logs = append(logs, index.Input{Log: l, Handle: o.inputs[l.Input].Handle})
	}
	opts := index.Options{Workshop: o.session.workshop, InUse: o.session.host.InUse, Keys: set.Keys, Dumps: o.dumps, Progress: o.showIndexing}
	if remotes := o.session.host.Remotes; remotes != nil {
		opts.Remotes = remotes()
	}
	o.published = time.Time{}
	log, skipped, err := index.Build(ctx, logs, opts)
	for _, s := range skipped {
		in := &o.inputs[s.Input]
		in.Kind, in.Message = model.InputRejected, s.Message
		if s.Copy {
			in.Kind = model.InputIgnored
		}
	}
	return log, err
}

func (o *opening) showIndexing(done, total int64, snapshot func() *index.Log) {
	if done == total || !o.due() {
		return
	}
	log := snapshot()
	o.publish(func(s *Session) {
		// A second pass numbers the same events again.
		if log.Events >= s.status.Events {
			o.show(s, log)
		}
		s.status.Phase, s.status.Done, s.status.Total = "Indexing", done, total
	})
}

// progress reports a phase before indexing, and returns an error once it should stop.
func (o *opening) progress(ctx context.Context, phase string, done, total int64) error {
	if o.due() {
		o.publish(func(s *Session) { s.status.Phase, s.status.Done, s.status.Total = phase, done, total })
	}
	if breathe := o.session.host.Breathe; breathe != nil {
		breathe()
	}
	return ctx.Err()
}

// unreadableFile stands in for a file that cannot be opened, so that it is rejected like any other.
func unreadableFile(name string, err error) source.File {
	return source.File{Name: name, Size: 1, Data: unreadable{err}}
}

type unreadable struct{ err error }

func (u unreadable) ReadAt([]byte, int64) (int, error) { return 0, u.err }

// recognise sorts the files into logs, keys and dumps, and reads the dumps.
func (o *opening) recognise(ctx context.Context, handles []string) (*source.Set, error) {
	files := make([]source.File, len(handles))
	for i, handle := range handles {
		file, err := o.session.host.Open(handle)
		if err != nil {
			file = unreadableFile(handle, err)
		}
		files[i] = file
	}
	set, err := source.Open(files, source.Options{
		KeyPassword: o.request.KeyPassword, KeyDigest: o.request.KeyDigest, KeyIterations: o.request.KeyIterations,
		Progress: func(done, total int64) error { return o.progress(ctx, "Unpacking", done, total) },
	})
	if err != nil {
		return nil, err
	}
	o.inputs, o.dumps = make([]model.Input, len(files)), nil
	for i, in := range set.Inputs {
		o.inputs[i] = model.Input{Handle: handles[i], Name: in.Name, Size: files[i].Size, Kind: kindOf(in.Kind), Message: in.Message, NeedsPassword: in.NeedsPassword}
	}
	for _, s := range set.Schemas {
		in := &o.inputs[s.Input]
		if dump, err := o.readDump(ctx, s, in.Size); err != nil {
			in.Kind, in.Message = model.InputRejected, fmt.Sprintf("The schema cannot be read: %v.", err)
		} else {
			o.dumps = append(o.dumps, dump)
		}
	}
	return set, ctx.Err()
}

func kindOf(kind source.Kind) model.InputKind {
	switch kind {
	case source.KindLog:
		return model.InputLog
	case source.KindSchema:
		return model.InputSchema
	case source.KindKey:
		return model.InputKey
	case source.KindRejected:
		return model.InputRejected
	}
	return model.InputIgnored
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

func (o *opening) readDump(ctx context.Context, s source.Schema, size int64) (dump *schema.Dump, err error) {
	text, err := s.Open()
	if err != nil {
		return nil, err
	}
	defer func(text io.Closer) { err = errors.Join(err, text.Close()) }(text)
	var done int64
	return schema.ReadDump(s.Name, readerFunc(func(b []byte) (int, error) {
		if err := o.progress(ctx, "Reading the schema", done, max(done, size)); err != nil {
			return 0, err
		}
		n, err := text.Read(b)
		done += int64(n)
		return n, err
	}))
}
