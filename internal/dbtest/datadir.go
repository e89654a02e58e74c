package dbtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// baseOptions make a server small and quick. Nothing is synced, which still
// survives kill -9, since the kernel keeps what was written.
func (in Install) baseOptions(dataDir string) []string {
	options := []string{
		"--no-defaults", "--datadir=" + dataDir,
		"--innodb-buffer-pool-size=32M", "--innodb-flush-log-at-trx-commit=2",
		"--innodb-doublewrite=0", "--innodb-use-native-aio=0", "--innodb-flush-method=nosync",
	}
	if os.Geteuid() == 0 {
		options = append(options, "--user=root")
	}
	if in.MariaDB {
		return append(options, "--innodb-log-file-size=16M")
	}
	return append(options, "--loose-innodb-redo-log-capacity=32M", "--performance-schema=0", "--loose-mysqlx=0")
}

// copyDataDir fills dataDir from a template, which is initialised once per
// server version and kept in the user's cache directory.
func (in Install) copyDataDir(dataDir string) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return in.initialise(dataDir)
	}
	template := filepath.Join(cache, "binlens-dbtest", fmt.Sprintf("%s-%d", in.Name, in.Version))
	if _, err := os.Stat(template); err != nil {
		if err := in.makeTemplate(template); err != nil {
			return err
		}
	}
	return os.CopyFS(dataDir, os.DirFS(template))
}

// makeTemplate renames the finished directory into place, because test
// processes race to make it.
func (in Install) makeTemplate(template string) error {
	if err := os.MkdirAll(filepath.Dir(template), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(template), "partial-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := in.initialise(scratch); err != nil {
		return err
	}
	if err := os.Rename(scratch, template); err != nil && !os.IsExist(err) {
		return err
	}
	return nil
}

func (in Install) initialise(dataDir string) error {
	program, extra := in.Program, []string{"--initialize-insecure", "--skip-log-bin"}
	if in.MariaDB {
		program, extra = in.tool("mariadb-install-db", ""), []string{"--auth-root-authentication-method=normal", "--skip-test-db"}
	}
	if out, err := exec.Command(program, append(in.baseOptions(dataDir), extra...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("initialising %s: %w\n%s", in.Name, err, out)
	}
	// Without auto.cnf, each copy makes its own server UUID.
	return os.RemoveAll(filepath.Join(dataDir, "auto.cnf"))
}
