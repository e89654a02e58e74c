package session

import (
	"binlens/core/pool"
	"binlens/core/source"
)

// Host is what differs between a browser and a terminal. Only Open is required.
type Host struct {
	// Open returns the file that a handle of an OpenRequest stands for.
	Open func(handle string) (source.File, error)
	// Preload is decode.Workshop's.
	Preload func(handles []string) (release func())
	// Remotes returns the other engines that can share the work.
	Remotes func() []pool.Remote
	// InUse reports whether the user is scrolling or typing.
	InUse func() bool
	// Breathe lets other requests in if it is time to, and is cheap otherwise.
	Breathe func()
}
