package index_test

import (
	"bytes"
	"encoding/binary"
	"path/filepath"
	"testing"

	"binlens/internal/fixture"
)

// stamped gives the logs of a scenario server id 1, and times from start on, with each file lasting an hour.
func stamped(t *testing.T, all files, prefix, scenario string, start uint32) {
	const serverID = 5

	for n, path := range fixture.Get(t, scenario).Logs {
		events := split(bytes.Clone(fixture.Read(t, path)))
		for i, e := range events {
			binary.LittleEndian.PutUint32(e, start+uint32(3600*n+3600*i/(len(events)-1)))
			binary.LittleEndian.PutUint32(e[serverID:], 1)
			mendChecksum(e)
		}
		all[prefix+filepath.Ext(path)] = join(events)
	}
}

func TestServersThatShareAnIDAreToldApart(t *testing.T) {
	const start = 1_700_000_000
	for _, c := range []struct {
		other   string
		later   uint32
		servers int
	}{
		{"mysql-8.4/rotation", 20, 2},
		{"mysql-8.4/transactions", 0, 2},
		{"mariadb-11.8/transactions", 30, 2},
		{"mysql-8.4/rotation", 20_000, 1}, // the logs were reset
	} {
		all := files{}
		stamped(t, all, "a", "mysql-8.4/rotation", start)
		stamped(t, all, "b", c.other, start+c.later)
		log := build(t, all, 0, 1, 0)
		if len(log.Servers) != c.servers || len(log.Files) != len(all) {
			t.Fatalf("%+v: servers %v\n%s", c, log.Servers, messages(log))
		}
		for _, f := range log.Files {
			if first := log.Files[log.Servers[f.Server].First]; c.servers > 1 && f.Name[0] != first.Name[0] {
				t.Errorf("%+v: %s follows %s", c, f.Name, first.Name)
			}
		}
	}
}
