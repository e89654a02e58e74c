// Package source turns picked files into event streams with random access.
// It recognises each file by its content and undoes what lies between the file
// and its events: archives, encryption and the pages of MariaDB's .ibb logs.
package source

import (
	"io"

	"binlens/core/source/ibb"
	"binlens/core/source/keys"
)

// Magic is how a classic log starts.
const Magic = "\xfebin"

// File is one file as the user picked it.
type File struct {
	Name string
	Size int64
	Data io.ReaderAt
}

// AheadReader is a File's Data that reads faster when it knows how far the reading will go.
type AheadReader interface {
	// ReadAhead is ReadAt, to be followed by reads up to until.
	ReadAhead(dst []byte, offset, until int64) (int, error)
}

// Log is one file as a stream of classic events. Data is safe for concurrent use.
type Log struct {
	Name  string
	Input int // index into the files given to Open

	// Data is decrypted (MySQL), unpacked, or assembled from .ibb records.
	// Its offsets are binlog positions, except when Paged is set.
	Data io.ReaderAt
	Size int64
	// Start is the offset of the first event: 4, or 0 for Paged and Headless logs.
	Start int64

	// Headless marks binary content that was not recognised. It may be a log without its start.
	Headless  bool
	Encrypted bool
	Archive   string       // "", "gzip" or "zstd"
	Cipher    *EventCipher // set when MariaDB encrypted the log event by event
	Paged     *ibb.Stream  // set for an .ibb log
	// Portable says that Reopen gives the same Log cheaply in another worker.
	Portable bool
	Problems []Problem
}

// Problem is something wrong with, or worth knowing about, a log's container.
// Its Offset is in Log.Data, and its Position in the file.
type Problem = ibb.Problem

// Keys holds the keys of every key file that was given. It travels by gob.
type Keys = keys.Ring

// Schema is a dump, or pasted definitions.
type Schema struct {
	Name  string
	Input int
	// Open streams the text, unpacked, as UTF-8 or as the bytes that the server sent.
	Open func() (io.ReadCloser, error)
}

// Kind says what became of a file.
type Kind uint8

// The kinds of file.
const (
	KindLog      Kind = iota
	KindSchema        // a dump, or pasted definitions
	KindKey           // a key file or keyring
	KindEmpty         // an .ibb file that the server has allocated but not yet written
	KindIgnored       // a file that servers keep beside their logs
	KindRejected      // unusable; the message says why
)

func (k Kind) String() string {
	return [...]string{"log", "schema", "key", "empty", "ignored", "rejected"}[k]
}

// Input is the outcome for one file.
type Input struct {
	Name string
	Kind Kind
	// Message is whole sentences without the file's name: what the file is and what to bring instead.
	Message string
	// NeedsPassword marks an encrypted key file that Options did not unlock.
	NeedsPassword bool
	// Err is the file's own read error, unchanged, when that is why it was rejected.
	Err error
}

// Set is what a group of files holds. Everything is in the order of the files.
type Set struct {
	Logs    []*Log
	Schemas []Schema
	Keys    Keys
	Inputs  []Input // one for each file
}

// Options unlock encrypted key files and follow long work.
type Options struct {
	KeyPassword   string // file_key_management_filekey
	KeyDigest     string // file_key_management_digest; "" is sha1
	KeyIterations int    // file_key_management_use_pbkdf2
	// Progress, if set, is called about once a MiB during long work. An error aborts Open.
	Progress func(done, total int64) error
}
