// Package bridge is everything the views need from the browser and the engine,
// as a plain Go interface, so that they compile and can be tested natively.
package bridge

import (
	"context"
	"errors"
)

// Host connects the views to the page and to the engine's workers.
//
// Call, Save, SaveBytes, Sample and Copy block: run them in a goroutine, never
// in an event handler or inside Update. The other methods return at once and
// are safe anywhere.
type Host interface {
	// Call sends one request to the engine and returns the whole answer. It
	// waits for an engine that is still starting. Cancelling ctx cancels the
	// handler's context. A status other than 2xx is returned as a *StatusError.
	Call(ctx context.Context, req Request) ([]byte, error)

	// Save streams the answer to req into a file suggested as name. Start it
	// straight from a click or key press, or the browser will not ask where to
	// save. progress may be nil; it runs as by Update. If the user dismisses the
	// dialog the error is context.Canceled. On any error nothing is saved.
	Save(ctx context.Context, name string, req Request, progress func(written int64)) error
	// SaveBytes is Save for data that the page already holds.
	SaveBytes(ctx context.Context, name string, data []byte) error
	// Copy puts text on the clipboard.
	Copy(text string) error

	// OnFiles sets the receiver of each batch of files that is dropped anywhere
	// on the page or picked, those from before the program started included.
	// Folders arrive as the files in them. It runs as by Update. err says what
	// could not be read, such as a folder without permission.
	OnFiles(receive func(files []File, err error))
	// Pick opens the browser's file chooser; the choice goes to OnFiles.
	Pick()
	// PickFolder is Pick for a whole folder.
	PickFolder()
	// Sample returns a bundled log, such as "shop.000001.gz".
	Sample(name string) (File, error)
	// TextFile makes a file of pasted text.
	TextFile(name, text string) File

	// OnEngine sets the receiver of changes to the engine. It runs as by Update.
	OnEngine(receive func(EngineEvent))
	// Restart terminates every worker and starts fresh ones, which frees all
	// they held. Requests in flight fail with ErrEngineStopped. Handles stay valid.
	Restart()
	// Close is Restart, and also forgets every file.
	Close()

	// Update queues change to run under the render lock, in order, and renders
	// by the next animation frame. It is how goroutines and DOM listeners alter
	// what is on screen. change must not block; nil only asks for a render.
	Update(change func())
	// SetState publishes state as the body's data-state, with the next render.
	SetState(state State)
}

// File is a file that the user gave to the page. Its content stays on disk.
type File struct {
	// Handle is how requests to the engine name the file.
	Handle string `json:"handle"`
	Name   string `json:"name"`
	Size   int64  `json:"size"`
}

// State is the value of the body's data-state attribute, which scripts wait on.
type State string

// The page sets Starting itself, and Loading as soon as files are picked.
const (
	Starting State = "starting"
	Empty    State = "empty" // the engine is ready and nothing is open
	Loading  State = "loading"
	Ready    State = "ready" // every byte indexed and every checksum verified
	Failed   State = "error"
)

// EngineChange is what happened to the engine.
type EngineChange string

// The changes that OnEngine reports.
const (
	// EngineReady follows every start: the first, Restart, Close and EngineDied.
	EngineReady EngineChange = "ready"
	// EngineDied means that a worker crashed. A new engine, with nothing open,
	// is starting. Handles stay valid.
	EngineDied EngineChange = "died"
	// EngineFailed means that the engine cannot start in this browser.
	EngineFailed EngineChange = "failed"
)

// EngineEvent reports a change to the engine.
type EngineEvent struct {
	Change EngineChange
	// Cause is a sentence for the user; empty for EngineReady.
	Cause string
}

// ErrEngineStopped fails the requests that were in flight when the engine died
// or was restarted.
var ErrEngineStopped = errors.New("the engine stopped before it could answer")
