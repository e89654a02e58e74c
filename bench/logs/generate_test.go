package logs

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"binlens/internal/dbtest"
)

func TestWorkloadsWriteWhatTheyClaim(t *testing.T) {
	marks := map[string]string{ // in the output of mariadb-binlog
		"small": "Update_rows", "bulk": "Delete_rows", "blobs": "`files`", "json": "`documents`", "statement": "\nUPDATE entries",
		"compressed": "Write_compressed_rows", "fragmented": "Partial", "tables": "ALTER TABLE tenant_",
		"giant": "Delete_rows", "giant-compressed": "Delete_compressed_rows", "encrypted": "The rest of the binlog is encrypted", "files": "Rotate to binlog.000150", "random": "`workload`",
	}
	in := dbtest.MariaDB(t)
	for _, workload := range Workloads() {
		t.Run(workload.Name, func(t *testing.T) {
			recipe := Recipe{Workload: workload, Server: in, Megabytes: 1, Seed: 1}
			if workload.oneTransaction {
				recipe.Megabytes = 3 // the first is not in the transaction
			}
			set, err := recipe.Ensure(t.TempDir())
			if errors.Is(err, ErrUnsupported) {
				t.Skip("SKIPPED: ", err)
			} else if err != nil {
				t.Fatal(err)
			}
			if set.Bytes < recipe.bytes() || set.Bytes > recipe.bytes()+2e6 {
				t.Errorf("%d bytes", set.Bytes)
			}
			if workload.encrypted {
				set.Files = set.Files[:1]
			}
			out, err := exec.Command(in.BinlogTool(), append([]string{"--no-defaults", "-c", "--base64-output=decode-rows"}, set.Files...)...).Output()
			if err != nil && !workload.encrypted || !strings.Contains(string(out), marks[workload.Name]) {
				t.Errorf("no %q in the log: %v", marks[workload.Name], err)
			}
		})
	}
}
