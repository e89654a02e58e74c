// Package dbtest runs throwaway MariaDB and MySQL servers for tests,
// benchmarks and sample generators. Each server has its own data directory and
// socket, reads no option files and is removed when it is closed.
//
// [Launch] and [Server] return errors. [Start] and [DB] are the same for tests:
// they fail the test instead and clean up after it.
package dbtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// DirsVariable names the environment variable that lists, as PATH does, further
// directories with a mysqld or mariadbd to test against.
const DirsVariable = "BINLENS_SERVERS"

// Install is one installed server program.
type Install struct {
	Name    string // "mariadb-10.11", "mysql-8.4"
	MariaDB bool
	Version int    // 80402 for 8.4.2
	Program string // path of mariadbd or mysqld
}

// Installed lists the servers on PATH and in [DirsVariable], one per release
// series, in the order found.
func Installed() []Install { return slices.Clone(installed()) }

var installed = sync.OnceValue(func() []Install {
	dirs := slices.Concat(filepath.SplitList(os.Getenv("PATH")), filepath.SplitList(os.Getenv(DirsVariable)))
	var found []Install
	for _, dir := range dirs {
		for _, name := range []string{"mariadbd", "mysqld"} {
			in, ok := identify(filepath.Join(dir, name))
			if ok && !slices.ContainsFunc(found, func(f Install) bool { return f.Name == in.Name }) {
				found = append(found, in)
			}
		}
	}
	return found
})

// identify asks the program what it is, because Debian's mysqld is MariaDB.
func identify(program string) (Install, bool) {
	if !filepath.IsAbs(program) {
		return Install{}, false
	}
	out, err := exec.Command(program, "--no-defaults", "--version").Output()
	if err != nil {
		return Install{}, false
	}
	_, version, _ := strings.Cut(string(out), " Ver ")
	var major, minor, patch int
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); err != nil {
		return Install{}, false
	}
	in := Install{MariaDB: strings.Contains(version, "MariaDB"), Version: major*10000 + minor*100 + patch, Program: program}
	in.Name = fmt.Sprintf("%s-%d.%d", in.pick("mariadb", "mysql"), major, minor)
	return in, true
}

// Newest returns the latest installed server of a vendor.
func Newest(mariaDB bool) (newest Install, ok bool) {
	for _, in := range Installed() {
		if in.MariaDB == mariaDB && in.Version > newest.Version {
			newest, ok = in, true
		}
	}
	return newest, ok
}

// Client returns the path of the vendor's command-line client.
func (in Install) Client() string { return in.tool("mariadb", "mysql") }

// BinlogTool returns the path of mariadb-binlog or mysqlbinlog.
func (in Install) BinlogTool() string { return in.tool("mariadb-binlog", "mysqlbinlog") }

// DumpTool returns the path of mariadb-dump or mysqldump.
func (in Install) DumpTool() string { return in.tool("mariadb-dump", "mysqldump") }

// tool prefers the program that came with the server to one on PATH.
func (in Install) tool(mariaDB, mysql string) string {
	name := in.pick(mariaDB, mysql)
	for _, dir := range []string{".", "../bin", "../scripts"} {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(in.Program), dir, name)); err == nil {
			return path
		}
	}
	return name
}

func (in Install) pick(mariaDB, mysql string) string {
	if in.MariaDB {
		return mariaDB
	}
	return mysql
}
