package dbtest

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"slices"
)

// Script pipes a script to the vendor's client, as a user would, and returns
// what the client printed, errors included. Flags are the client's, such as
// "--force". With that flag the client may exit 0 after errors.
func (s *Server) Script(script io.Reader, flags ...string) (string, error) {
	cmd := s.clientCommand(s.Client(), flags)
	cmd.Stdin = script
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.2000s", cmd.Path, err, out)
	}
	return string(out), err
}

// Dump runs the vendor's dump tool, for example with "--no-data", "--databases", "shop".
func (s *Server) Dump(args ...string) ([]byte, error) {
	cmd := s.clientCommand(s.DumpTool(), args)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd.Path, err, &stderr)
	}
	return out, nil
}

func (s *Server) clientCommand(program string, args []string) *exec.Cmd {
	connection := []string{"--no-defaults", "--protocol=socket", "--host=localhost", "--socket=" + s.socket(), "--user=root", "--max-allowed-packet=256M"}
	return exec.Command(program, slices.Concat(connection, args)...)
}
