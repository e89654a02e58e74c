package state

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"binlens/core/model"
	"binlens/ui/bridge"
)

// files is the set of files given to the engine.
type files struct {
	request model.OpenRequest
	logs    []string           // handles of the logs, in order: what Seq counts through
	stop    context.CancelFunc // ends the watch on the status
	opening bool               // the status is still that of the files before
	version int64
	set     int64
}

// Version changes whenever earlier answers from the engine go stale.
func (s *State) Version() int64 { return s.files.version }

// LogSet changes whenever a Seq comes to mean another event.
func (s *State) LogSet() int64 { return s.files.set }

// HasLogs reports whether there are events to show, or soon may be.
func (s *State) HasLogs() bool {
	return s.Status.Events > 0 || s.Status.State == model.StateLoading
}

// Ready reports whether every byte has been indexed.
func (s *State) Ready() bool { return s.Status.State == model.StateReady }

// Inputs returns the picked files of one kind.
func (s *State) Inputs(kind model.InputKind) []model.Input {
	return slices.DeleteFunc(slices.Clone(s.Status.Inputs), func(in model.Input) bool { return in.Kind != kind })
}

func (s *State) receiveFiles(picked []bridge.File, err error) {
	s.Trouble = ""
	if err != nil {
		s.Trouble = err.Error()
	}
	if len(picked) == 0 {
		s.publish()
		return
	}
	s.AddFiles(picked...)
}

// AddFiles opens more logs, dumps or keys beside those that are open.
func (s *State) AddFiles(picked ...bridge.File) {
	for _, file := range picked {
		s.files.request.Files = append(s.files.request.Files, file.Handle)
	}
	s.Reopen()
}

// RemoveFiles closes some of the files.
func (s *State) RemoveFiles(inputs ...model.Input) {
	for _, input := range inputs {
		s.files.request.Files = slices.DeleteFunc(s.files.request.Files, func(handle string) bool { return handle == input.Handle })
	}
	if len(s.files.request.Files) == 0 {
		s.CloseFiles()
		return
	}
	s.Reopen()
}

// UnlockKeys reopens the files with the password of an encrypted key file.
func (s *State) UnlockKeys(password, digest string, iterations int) {
	r := &s.files.request
	r.KeyPassword, r.KeyDigest, r.KeyIterations = password, digest, iterations
	s.Reopen()
}

// CloseFiles closes everything and frees the workers that held it.
func (s *State) CloseFiles() {
	s.stopWatching()
	s.files.request = model.OpenRequest{}
	s.Dialog, s.Trouble = nil, ""
	s.Host.Close()
	s.setStatus(model.Status{State: model.StateEmpty})
	s.startOver(EventsView, "")
}

// CancelIndexing stops reading. What was read stays on show.
func (s *State) CancelIndexing() {
	go func() {
		if _, err := s.Host.Call(context.Background(), bridge.Request{Method: "POST", Path: "/cancel"}); err != nil {
			s.Host.Update(func() { s.Fail("Cannot cancel", err) })
		}
	}()
}

// Reopen has the engine read the files from the start.
func (s *State) Reopen() {
	s.stopWatching()
	ctx, stop := context.WithCancel(context.Background())
	s.files.stop = stop
	s.files.opening = true
	s.Status.State, s.Status.Error, s.Status.Cancelled, s.Status.Done = model.StateLoading, "", false, 0
	s.publish()
	open, err := bridge.Post("/open", s.files.request)
	go func() {
		if err == nil {
			err = s.watch(ctx, open)
		}
		s.Host.Update(func() {
			if ctx.Err() == nil && !errors.Is(err, bridge.ErrEngineStopped) {
				s.setStatus(model.Status{State: model.StateError, Error: err.Error(), Inputs: s.Status.Inputs})
			}
		})
	}()
}

// watch opens the files and follows the engine's status until ctx ends.
func (s *State) watch(ctx context.Context, open bridge.Request) error {
	if _, err := s.Host.Call(ctx, open); err != nil {
		return err
	}
	for path := "/status"; ; {
		status, err := bridge.Fetch[model.Status](ctx, s.Host, bridge.Get(path))
		if err != nil {
			return err
		}
		s.Host.Update(func() {
			if ctx.Err() == nil {
				s.setStatus(status)
			}
		})
		path = "/status?after=" + strconv.FormatInt(status.Revision, 10)
	}
}

func (s *State) stopWatching() {
	if s.files.stop != nil {
		s.files.stop()
	}
}

func (s *State) setStatus(status model.Status) {
	if s.files.opening || status.Generation != s.Status.Generation {
		s.files.version++
		s.Unnamed = false
	}
	s.Status, s.files.opening = status, false
	var logs []string
	for _, input := range s.Inputs(model.InputLog) {
		logs = append(logs, input.Handle)
	}
	known := status.Events > 0 || status.State != model.StateLoading
	if known && !slices.Equal(logs, s.files.logs) {
		s.files.logs = logs
		s.files.set++
		s.startOver(s.View, s.Filter)
	}
	s.publish()
}

// publish tells scripts the page's state.
func (s *State) publish() { s.Host.SetState(bridge.State(s.Status.State)) }

func (s *State) engineChanged(event bridge.EngineEvent) {
	if event.Change == bridge.EngineReady {
		s.publish()
		return
	}
	s.stopWatching()
	s.setStatus(model.Status{State: model.StateError, Error: event.Cause, Inputs: s.Status.Inputs})
}
