package dbtest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Logs returns the paths of the binary logs, oldest first. The last is in use
// while the server runs. It also works after Stop and Kill.
func (s *Server) Logs() ([]string, error) { return s.listed("binlog.index") }

// RelayLogs is Logs for a replica's relay logs.
func (s *Server) RelayLogs() ([]string, error) { return s.listed("relay-bin.index") }

func (s *Server) listed(index string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(s.DataDir(), index))
	if err != nil {
		return nil, err
	}
	var paths []string
	for line := range strings.Lines(string(text)) {
		paths = append(paths, filepath.Join(s.DataDir(), filepath.Base(strings.TrimSpace(line))))
	}
	return paths, nil
}

// FlushLogs starts a new binary log and returns the paths of all closed ones.
func (s *Server) FlushLogs() ([]string, error) {
	if err := s.Exec("FLUSH BINARY LOGS"); err != nil {
		return nil, err
	}
	logs, err := s.Logs()
	if err != nil {
		return nil, err
	}
	return logs[:len(logs)-1], nil
}

// ResetLogs deletes the binary logs and forgets their GTIDs.
func (s *Server) ResetLogs() error {
	if !s.MariaDB && s.Version >= 80200 {
		return s.Exec("RESET BINARY LOGS AND GTIDS")
	}
	return s.Exec("RESET MASTER")
}

// Position returns the name of the current binary log and where its next event will start.
func (s *Server) Position() (file string, position int64, err error) {
	result, err := s.Query("SHOW BINARY LOGS")
	if err != nil {
		return "", 0, err
	}
	current := result.Strings()[len(result.Rows)-1]
	position, err = strconv.ParseInt(current[1], 10, 64)
	return current[0], position, err
}
