package dbtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// LaunchReplica starts a replica of s, which must have been started with
// [Listen]. It reads from the first log and keeps its relay logs.
func (s *Server) LaunchReplica(options ...string) (*Server, error) {
	if s.port == 0 {
		return nil, errors.New("the source of a replica needs the option dbtest.Listen")
	}
	replica, err := Launch(s.Install, slices.Concat([]string{"--server-id=2", "--relay-log-purge=0"}, options)...)
	if err != nil {
		return nil, err
	}
	change := fmt.Sprintf("CHANGE MASTER TO MASTER_HOST='127.0.0.1', MASTER_PORT=%d, MASTER_USER='root'", s.port)
	if s.MariaDB {
		change += ", MASTER_USE_GTID=no, MASTER_SSL=0"
	}
	if err := replica.Exec(s.reword(change), s.reword("START SLAVE")); err != nil {
		return nil, errors.Join(err, replica.Close())
	}
	return replica, nil
}

// CatchUp waits until the replica s has applied all that source has logged.
func (s *Server) CatchUp(source *Server) error {
	file, position, err := source.Position()
	if err != nil {
		return err
	}
	result, err := s.Query(s.reword(fmt.Sprintf("SELECT MASTER_POS_WAIT('%s', %d, %.0f) >= 0", file, position, patience.Seconds())))
	if err != nil || result.Strings()[0][0] == "1" {
		return err
	}
	status, err := s.Query(s.reword("SHOW SLAVE STATUS"))
	return errors.Join(fmt.Errorf("the replica did not reach %s:%d: %q", file, position, status.Strings()), err)
}

// reword puts a replication statement in the only terms that MySQL 8.4 accepts.
func (in Install) reword(statement string) string {
	if in.MariaDB || in.Version < 80026 {
		return statement
	}
	return strings.NewReplacer("CHANGE MASTER", "CHANGE REPLICATION SOURCE", "MASTER", "SOURCE", "SLAVE", "REPLICA").Replace(statement)
}
