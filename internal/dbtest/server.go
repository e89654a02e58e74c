package dbtest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"
)

// Listen is the option that opens a free loopback port, which the source of a
// replica needs. Without it a server has only its socket.
const Listen = "--bind-address=127.0.0.1"

const (
	patience     = 2 * time.Minute // for starting and for replication, on a busy machine
	pollInterval = 25 * time.Millisecond
)

// Server is a running throwaway server. It logs in row format, with the
// vendor's default metadata, to binlog.NNNNNN. Its embedded Session is the same
// connection from one call to the next, until a restart.
type Server struct {
	Install
	*Session
	Dir string // scratch directory, removed by Close

	options []string
	port    int
	process *os.Process
	exited  chan struct{}
}

// Launch starts a server on an empty data directory. Options are the server's
// own, such as "--binlog-row-image=MINIMAL", and override the defaults.
func Launch(in Install, options ...string) (*Server, error) {
	dir, err := os.MkdirTemp("", "binlens-db-")
	if err != nil {
		return nil, err
	}
	s := &Server{Install: in, Dir: dir, options: options}
	if err = in.copyDataDir(s.DataDir()); err == nil {
		err = s.start()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// DataDir returns the directory that holds the tables and the logs.
func (s *Server) DataDir() string { return filepath.Join(s.Dir, "data") }

func (s *Server) socket() string { return filepath.Join(s.Dir, "socket") }

func (s *Server) errorLog() string { return filepath.Join(s.Dir, "error.log") }

func (s *Server) start() error {
	network, err := s.networkOption()
	if err != nil {
		return err
	}
	cmd := exec.Command(s.Program, slices.Concat(s.baseOptions(s.DataDir()), []string{
		network, "--socket=" + s.socket(), "--log-error=" + s.errorLog(), "--tmpdir=" + s.Dir,
		"--server-id=1", "--log-bin=binlog", "--relay-log=relay-bin", "--binlog-format=ROW", "--sync-binlog=0",
		"--character-set-server=utf8mb4", "--default-time-zone=+00:00", "--max-allowed-packet=256M",
		"--secure-file-priv=" + s.Dir,
	}, s.options)...)
	cmd.SysProcAttr = childAttributes()
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait() // the error log says more than the exit status
		close(exited)
	}()
	return s.awaitConnection()
}

func (s *Server) networkOption() (string, error) {
	if !slices.Contains(s.options, Listen) {
		return "--skip-networking", nil
	}
	if s.port == 0 {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return "", err
		}
		s.port = listener.Addr().(*net.TCPAddr).Port
		if err := listener.Close(); err != nil {
			return "", err
		}
	}
	return "--port=" + strconv.Itoa(s.port), nil
}

func (s *Server) awaitConnection() error {
	timeout := time.After(patience)
	for {
		session, err := s.Connect()
		if err == nil {
			s.Session = session
			return nil
		}
		select {
		case <-time.After(pollInterval):
			continue
		case <-s.exited:
		case <-timeout:
		}
		log, _ := os.ReadFile(s.errorLog())
		return fmt.Errorf("%s did not start: %w\n%s", s.Name, err, log)
	}
}

// Stop shuts the server down cleanly and keeps its files.
func (s *Server) Stop() { s.signal(syscall.SIGTERM) }

// Kill ends the server as kill -9 does and keeps its files.
func (s *Server) Kill() { s.signal(os.Kill) }

func (s *Server) signal(sig os.Signal) {
	if s.process == nil {
		return
	}
	_ = s.process.Signal(sig) // fails only if it has exited already
	<-s.exited
	s.process = nil
	if s.Session != nil {
		s.Disconnect()
	}
}

// Restart stops the server if it is running and starts it on the same files,
// with further options.
func (s *Server) Restart(options ...string) error {
	s.Stop()
	s.options = slices.Concat(s.options, options)
	return s.start()
}

// Close ends the server and removes its files.
func (s *Server) Close() error {
	s.Kill()
	return os.RemoveAll(s.Dir)
}
