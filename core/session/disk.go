package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/source"
)

// Disk is a session on files of this computer. Close it after use.
type Disk struct {
	Log    *index.Log // nil if no file is a readable log
	Status model.Status
	files  []*os.File
}

// OpenPaths indexes the files that the request names by path: logs, dumps and
// keys, in any order. A folder stands for the files in it. An error that comes
// with a Log means that the Log is incomplete.
func OpenPaths(ctx context.Context, request model.OpenRequest) (*Disk, error) {
	d := &Disk{}
	opened := map[string]source.File{}
	paths := request.Files
	request.Files = nil
	for _, path := range paths {
		files, err := d.open(path, true)
		if err != nil {
			return d, err
		}
		for _, f := range files {
			if _, twice := opened[f.Name]; !twice {
				request.Files = append(request.Files, f.Name)
				opened[f.Name] = source.File{Name: filepath.Base(f.Name), Size: f.Size, Data: f.Data}
			}
		}
	}
	if len(request.Files) == 0 {
		return d, errors.New("there is no file to read")
	}
	s := New(Host{Open: func(handle string) (source.File, error) { return opened[handle], nil }})
	s.Open(request)
	status, err := s.Wait(ctx)
	if err != nil {
		s.Cancel()
		return d, err
	}
	if d.Log, d.Status = s.Log(), status; status.State != model.StateReady {
		return d, errors.New(status.Error)
	}
	return d, nil
}

// open returns a file, or those of a folder, named by their paths.
func (d *Disk) open(path string, enterFolder bool) ([]source.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		d.files = append(d.files, f)
		return []source.File{{Name: path, Size: info.Size(), Data: f}}, nil
	case !enterFolder:
		return nil, nil
	case info.Mode().Type() != fs.ModeDir:
		return nil, fmt.Errorf("%s is a pipe or device, which cannot be read out of order; save it to a file first", path)
	}
	entries, err := os.ReadDir(path)
	var files []source.File
	for _, entry := range entries {
		name := filepath.Join(path, entry.Name())
		inside, openErr := d.open(name, false)
		if openErr != nil { // a data directory has private files that do not matter
			inside = []source.File{unreadableFile(name, openErr)}
		}
		files = append(files, inside...)
	}
	return files, err
}

// Close closes the files.
func (d *Disk) Close() error {
	var err error
	for _, f := range d.files {
		err = errors.Join(err, f.Close())
	}
	return err
}
