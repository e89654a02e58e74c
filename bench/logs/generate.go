package logs

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"

	"binlens/internal/dbtest"
)

// ErrUnsupported means that the server cannot write the workload.
var ErrUnsupported = errors.New("needs MariaDB, or a newer one")

// Recipe determines a set of logs.
type Recipe struct {
	Workload  Workload
	Server    dbtest.Install
	Megabytes int // at least
	Seed      uint64
}

// Set is the logs of one recipe.
type Set struct {
	Recipe
	Files []string // in log order, and then the key file if they need one
	Bytes int64
}

const keySuffix = ".key"

func (r Recipe) String() string {
	return fmt.Sprintf("%s-%s-%dMB-seed%d", r.Server.Name, r.Workload.Name, r.Megabytes, r.Seed)
}

// Ensure returns the recipe's logs from dataDir, where it first writes them if they are missing.
func (r Recipe) Ensure(dataDir string) (Set, error) {
	dir, err := filepath.Abs(filepath.Join(dataDir, r.String()))
	if err != nil {
		return Set{}, err
	}
	if _, err := os.Stat(dir); err != nil {
		if err := r.generate(dir); err != nil {
			return Set{}, fmt.Errorf("writing %s: %w", r, err)
		}
	}
	set := Set{Recipe: r}
	if set.Files, err = filepath.Glob(filepath.Join(dir, "binlog.*")); err != nil {
		return Set{}, err
	}
	set.Bytes, err = totalSize(set.Files)
	if r.Workload.encrypted {
		set.Files = append(set.Files, dir+keySuffix)
	}
	return set, err
}

func (r Recipe) generate(dir string) (err error) {
	if first := r.Workload.needsMariaDB; first > 0 && (!r.Server.MariaDB || r.Server.Version < first) {
		return ErrUnsupported
	}
	log.Printf("writing %s", r)
	options, keyFile := r.options(), dir+keySuffix
	if r.Workload.encrypted {
		if err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o755), os.WriteFile(keyFile, fmt.Appendf(nil, "1;%064x\n", r.Seed), 0o600)); err != nil {
			return err
		}
		options = append(options, "--encrypt-binlog", "--plugin-load-add=file_key_management", "--file-key-management-filename="+keyFile)
	}
	server, err := dbtest.Launch(r.Server, options...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	batch, err := r.Workload.start(server, r.Seed)
	if err != nil {
		return err
	}
	if r.Workload.oneTransaction {
		err = r.writeTransaction(server, batch)
	} else {
		_, err = write(server, batch, r.bytes())
	}
	if err != nil {
		return err
	}
	files, err := server.FlushLogs()
	if err != nil {
		return err
	}
	return keep(files, dir)
}

func (r Recipe) bytes() int64 { return int64(r.Megabytes) * 1e6 }

func (r Recipe) options() []string {
	options := []string{"--innodb-buffer-pool-size=512M", "--innodb-flush-log-at-trx-commit=0"}
	if r.Workload.files > 0 {
		options = append(options, fmt.Sprint("--max-binlog-size=", r.bytes()/int64(r.Workload.files)))
	}
	if r.Server.MariaDB {
		return slices.Concat(options, []string{"--innodb-log-file-size=256M"}, r.Workload.mariaDB)
	}
	return slices.Concat(options, []string{"--loose-innodb-redo-log-capacity=256M", "--gtid-mode=ON", "--enforce-gtid-consistency"}, r.Workload.mysql)
}

// write runs batches until the logs have that size, and returns how many it ran.
func write(server *dbtest.Server, batch func(int) error, size int64) (int, error) {
	for n := 0; ; n++ {
		written, err := logSize(server)
		if err != nil || written >= size {
			return n, err
		}
		if err := batch(n); err != nil {
			return n, err
		}
	}
}

// writeTransaction cannot watch the log, which grows only at the commit. It
// measures a few batches outside the transaction instead.
func (r Recipe) writeTransaction(server *dbtest.Server, batch func(int) error) error {
	done, err := write(server, batch, 1e6)
	if err != nil {
		return err
	}
	written, err := logSize(server)
	if err != nil {
		return err
	}
	err = server.Exec("BEGIN")
	for n := done; err == nil && int64(n)*written/int64(done) < r.bytes(); n++ {
		err = batch(n)
	}
	return errors.Join(err, server.Exec("COMMIT"))
}

func logSize(server *dbtest.Server) (int64, error) {
	files, err := server.Logs()
	if err != nil {
		return 0, err
	}
	return totalSize(files)
}

func totalSize(files []string) (total int64, err error) {
	for _, file := range files {
		info, err := os.Stat(file)
		if err != nil {
			return 0, err
		}
		total += info.Size()
	}
	return total, nil
}

// keep names the directory last, so that an interrupted run leaves no short set.
func keep(files []string, dir string) error {
	partial := dir + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o755)); err != nil {
		return err
	}
	for _, file := range files {
		if err := copyFile(file, filepath.Join(partial, filepath.Base(file))); err != nil {
			return err
		}
	}
	return os.Rename(partial, dir)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
