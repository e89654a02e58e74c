package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/session"
)

const (
	exitComplete   = 0
	exitIncomplete = 1 // damage, or a result with something left out
	exitFailed     = 2 // could not run

	// A password on the command line would show in the process list.
	passwordVariable = "BINLENS_KEY_PASSWORD"
)

// call is a command's view of the open logs and of the terminal.
type call struct {
	ctx    context.Context
	log    *index.Log
	status model.Status
	filter filter.Spec // from --filter and the flags of mysqlbinlog
	// Both are buffered, and a failed write is reported at the end.
	stdout, stderr *bufio.Writer

	incomplete     bool // set by a command whose result leaves something out
	problemsListed bool // set by a command that prints the problems itself
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := &call{ctx: ctx, stdout: bufio.NewWriter(stdout), stderr: bufio.NewWriter(stderr)}
	err := c.dispatch(args)
	if flushErr := c.stdout.Flush(); err == nil {
		err = flushErr
	}
	code := exitComplete
	if err != nil {
		c.complain("%v", err)
		code = exitFailed
	} else if c.incomplete {
		code = exitIncomplete
	}
	_ = c.stderr.Flush() // there is nowhere left to report a failure
	return code
}

func (c *call) dispatch(args []string) error {
	all := commands()
	if len(args) == 0 {
		usage(c.stderr, all)
		return errors.New("name a command")
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		usage(c.stdout, all)
		return nil
	}
	i := slices.IndexFunc(all, func(cmd command) bool { return cmd.name == args[0] })
	if i < 0 {
		usage(c.stderr, all)
		return fmt.Errorf("there is no command %q", args[0])
	}
	return c.execute(all[i], args[1:])
}

func usage(w *bufio.Writer, all []command) {
	printf(w, "Usage: binlens COMMAND [flags] FILE...\n\n")
	for _, cmd := range all {
		printf(w, "  %-9s %s\n", cmd.name, cmd.summary)
	}
	printf(w, "\nFiles are logs, schema dumps, key files or folders, in any order.\n"+
		"binlens COMMAND -h lists a command's flags.\n"+
		"Exit status: 0 complete, 1 damage or an incomplete result, 2 could not run.\n")
}

func (c *call) execute(cmd command, args []string) (err error) {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	request, selected := fileFlags(flags), filterFlags(flags)
	act := cmd.setup(flags)
	logs, err := parseAnywhere(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		printf(c.stdout, "Usage: binlens %s [flags] FILE...\n\n%s%s.\n\n", cmd.name, strings.ToUpper(cmd.summary[:1]), cmd.summary[1:])
		flags.SetOutput(c.stdout)
		flags.PrintDefaults()
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; see binlens %s -h", err, cmd.name)
	}
	if len(logs) == 0 {
		return fmt.Errorf("name at least one log: binlens %s [flags] FILE", cmd.name)
	}
	if err := selected.check(); err != nil {
		return err
	}
	request.Files = append(request.Files, logs...)
	disk, err := session.OpenPaths(c.ctx, *request)
	defer func() { err = errors.Join(err, disk.Close()) }()
	c.log, c.status = disk.Log, disk.Status
	if err != nil {
		c.listRefusals(err)
		return err
	}
	c.incomplete = c.log.Damaged() || slices.ContainsFunc(c.status.Inputs, rejected)
	if err = c.applyFilter(selected); err == nil {
		err = act(c)
	}
	if !c.problemsListed {
		err = cmp.Or(err, c.listProblems())
	}
	return err
}

func fileFlags(flags *flag.FlagSet) *model.OpenRequest {
	request := &model.OpenRequest{KeyPassword: os.Getenv(passwordVariable)}
	add := func(path string) error {
		request.Files = append(request.Files, path)
		return nil
	}
	flags.Func("schema", "a dump or SHOW CREATE TABLE output `file` that names the columns; may be repeated", add)
	flags.Func("key", "the keyring or key `file` of encrypted logs; its password, if any, goes in $"+passwordVariable, add)
	flags.StringVar(&request.KeyDigest, "key-digest", "", "the `digest` of an encrypted key file (file_key_management_digest)")
	flags.IntVar(&request.KeyIterations, "key-iterations", 0, "the `count` of an encrypted key file (file_key_management_use_pbkdf2)")
	return request
}

// parseAnywhere accepts flags after files too, and returns the files.
func parseAnywhere(flags *flag.FlagSet, args []string) (files []string, err error) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return append(files, literal...), err
		}
		files, args = append(files, flags.Arg(0)), flags.Args()[1:]
	}
}
