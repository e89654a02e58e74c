package rows_test

import (
	"testing"

	"binlens/core/value"
	"binlens/internal/dbtest"
)

// server is a real server with the database d, whose tables are (id, v).
type server struct {
	*dbtest.DB
	t       *testing.T
	dialect value.Dialect
}

// TestOnServers starts each server once, and gives each check an empty database and log.
func TestOnServers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db, dialect := dbtest.Start(t, in), value.MySQL
		if in.MariaDB {
			dialect = value.MariaDB
		}
		for _, c := range []struct {
			name    string
			applies bool
			check   func(server)
		}{
			{"values round trip", true, server.valuesRoundTrip},
			{"old formats round trip", in.MariaDB, server.oldFormatsRoundTrip},
			{"doubles print as in the client", true, server.doublesPrintAsInTheClient},
			{"values that other tools misread", in.Version >= 80000, server.valuesThatOtherToolsMisread},
			{"what MariaDB does not log", in.MariaDB, server.whatMariaDBDoesNotLog},
			{"absent is not NULL", true, server.absentIsNotNull},
			{"partial JSON", !in.MariaDB && in.Version >= 80000, server.partialJSON},
			{"JSON for other servers", true, server.jsonForOtherServers},
			{"optional metadata", !in.MariaDB && in.Version >= 80023, server.optionalMetadata},
		} {
			if c.applies {
				t.Run(c.name, func(t *testing.T) { c.check(server{db.For(t), t, dialect}.reset()) })
			}
		}
	})
}

func (s server) reset() server {
	if s.Version >= 80000 {
		s.Exec("SET GLOBAL binlog_row_metadata = FULL")
	}
	if s.MariaDB {
		// After a write to InnoDB, resetting the logs waits a second for a checkpoint.
		s.Exec("SET GLOBAL mysql56_temporal_format = ON", "SET default_storage_engine = MyISAM")
	}
	s.Exec("DROP DATABASE IF EXISTS d", "CREATE DATABASE d CHARACTER SET utf8mb4", "USE d",
		"SET binlog_row_image = FULL, sql_mode = '"+value.LaxSQLMode+"'")
	s.ResetLogs()
	return s
}

// drain returns the rows events since it was last called.
func (s server) drain() []logged {
	events := readLogs(s.t, s.FlushLogs()...)
	s.ResetLogs()
	return events
}

// last runs statements and returns the last rows event that they log.
func (s server) last(statements ...string) *logged {
	s.Exec(statements...)
	events := s.drain()
	return &events[len(events)-1]
}
