package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

// A relay log's end positions are its source's, so without checksums little proves the key.
func TestEncryptedRelayLogsWithoutChecksums(t *testing.T) {
	key := []byte("1;000102030405060708090a0b0c0d0e0f1011121314151617\n")
	keyPath := filepath.Join(t.TempDir(), "keys.txt")
	if err := os.WriteFile(keyPath, key, 0o644); err != nil {
		t.Fatal(err)
	}
	primary := dbtest.Start(t, dbtest.MariaDB(t), dbtest.Listen, "--binlog-checksum=NONE")
	replica := primary.Replica("--binlog-checksum=NONE", "--relay-log-purge=0", "--encrypt-binlog",
		"--plugin-load-add=file_key_management", "--file-key-management-filename="+keyPath)
	primary.Exec("CREATE DATABASE marker_in_clear")
	if err := replica.CatchUp(primary.Server); err != nil {
		t.Fatal(err)
	}
	replica.Exec("FLUSH RELAY LOGS")
	paths, err := replica.RelayLogs()
	if err != nil {
		t.Fatal(err)
	}
	var text []byte
	for _, path := range paths {
		set := mustOpen(t, inMemory(path, fixture.Read(t, path)), inMemory("key", key))
		if len(set.Logs) != 1 || set.Logs[0].Cipher == nil {
			t.Fatalf("got %+v", set.Inputs)
		}
		data, cipher := contents(t, set.Logs[0]), set.Logs[0].Cipher
		for at := int(cipher.From); eventAt(data, at) != nil; at += len(eventAt(data, at)) {
			cipher.Decrypt(eventAt(data, at), int64(at))
		}
		text = append(text, data...)
	}
	if !strings.Contains(string(text), "CREATE DATABASE marker_in_clear") {
		t.Error("the statement was not decrypted")
	}
}

func TestDataDirectoryHoldsNoOtherLogs(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (a INT)")
		closed := len(db.FlushLogs())
		var files []File
		for _, pattern := range []string{"*.ibd", "d/*", "ibdata1", "undo*", "ib_logfile0", "*/#ib_redo*[0-9]", "aria_log*", "*.index", "*.0000*"} {
			paths, _ := filepath.Glob(filepath.Join(db.DataDir(), pattern))
			for _, path := range paths {
				f, err := os.Open(path)
				if err != nil {
					t.Fatal(err)
				}
				t.Cleanup(func() { _ = f.Close() })
				info, _ := f.Stat()
				files = append(files, File{filepath.Base(path), info.Size(), f})
			}
		}
		set := mustOpen(t, files...)
		for _, log := range set.Logs {
			if log.Headless {
				t.Errorf("%s was taken for a log", log.Name)
			}
		}
		if len(set.Logs) <= closed {
			t.Errorf("got %+v", set.Inputs)
		}
	})
}
