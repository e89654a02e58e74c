// Package pitr writes the mysqlbinlog or mariadb-binlog commands for a
// point-in-time recovery around some transactions.
package pitr

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
)

// MaxStretches is how many separate runs of transactions a command leaves out.
const MaxStretches = 20

const useExport = "; export a binlog instead"

// place is a position in a file of the history.
type place struct {
	file     int
	position int64
}

// stretch is from the start of a transaction to the end of the same or a later one.
type stretch struct{ from, to place }

// Commands returns the commands around the transactions in which a filter has a match.
func Commands(ctx context.Context, log *index.Log, spec filter.Spec) (c model.RecoveryCommands, err error) {
	if spec.IsZero() {
		return c, errors.New("select a transaction, or filter the changes to leave out")
	}
	skipped, count, err := find(ctx, log, spec)
	if err != nil {
		return c, err
	}
	first := &log.Files[skipped[0].from.file]
	server := log.Servers[first.Server]
	if skipped[len(skipped)-1].to.file >= server.End {
		return c, errors.New("the selection comes from several servers")
	}
	if err := checkFiles(log.Files[server.First:server.End]); err != nil {
		return c, err
	}
	from, kept := place{server.First, 0}, []stretch(nil)
	for _, s := range skipped {
		kept, from = append(kept, stretch{from, s.from}), s.to
	}
	if end := (place{server.End - 1, log.Files[server.End-1].Log.Size}); from != end {
		kept = append(kept, stretch{from, end})
	}
	c.Subject = fmt.Sprintf("the transaction at %s:%d", first.Name, skipped[0].from.position)
	if count > 1 {
		c.Subject = fmt.Sprintf("the %d transactions from %s:%d", count, first.Name, skipped[0].from.position)
	}
	c.Before, c.Except = command(log, kept[:1]), command(log, kept)
	c.Notes = notes(log, server, kept)
	return c, nil
}

// find returns the stretches of the selected transactions, and their number.
func find(ctx context.Context, log *index.Log, spec filter.Spec) (found []stretch, count int, err error) {
	spec.TxnTimes = true
	if spec, err = spec.WholeTransactions(ctx, log); err != nil {
		return nil, 0, err
	}
	blocks, err := spec.Blocks(log)
	if err != nil {
		return nil, 0, err
	}
	latest := int64(-1)
	err = spec.Walk(ctx, log.Part(blocks...), func(e *decode.Event, _ filter.Rows) error {
		if e.Txn.Seq != latest {
			latest, count = e.Txn.Seq, count+1
			if start := (place{e.Txn.File, e.Txn.Offset}); len(found) == 0 || found[len(found)-1].to != start {
				found = append(found, stretch{from: start})
			}
		}
		if len(found) > MaxStretches {
			return fmt.Errorf("the selected transactions lie in more than %d places%s", MaxStretches, useExport)
		}
		found[len(found)-1].to = place{e.File.Index, max(e.Offset+e.Length, e.PayloadEnd)}
		return nil
	})
	if err == nil && count == 0 {
		err = errors.New("the selection holds no transaction")
	}
	return found, count, err
}

func checkFiles(files []index.File) error {
	for _, f := range files {
		switch {
		case f.Log.Encrypted || f.Log.Cipher != nil:
			return fmt.Errorf("%s is encrypted, which the vendor's tool cannot read%s", f.Name, useExport)
		case f.Log.Paged != nil || f.Log.Headless:
			return fmt.Errorf("the vendor's tool has no positions in %s%s", f.Name, useExport)
		case strings.ContainsFunc(f.Name, unicode.IsControl):
			return fmt.Errorf("the name %q cannot be pasted into a shell; rename the file", f.Name)
		}
	}
	return nil
}

// command goes through a file, so that nothing is applied if the tool fails halfway.
func command(log *index.Log, kept []stretch) string {
	// From 8.1 the client sends the tool's comments, which the server refuses inside CREATE TABLE ... SELECT.
	tool, client := "mysqlbinlog", "mysql --skip-comments"
	if f := log.Files[kept[0].from.file].Format; f != nil && f.MariaDB {
		tool, client = "mariadb-binlog", "mariadb"
	}
	var steps []string
	redirect := ">"
	for _, s := range kept {
		steps, redirect = append(steps, tool+" "+strings.Join(arguments(log, s), " ")+" "+redirect+" recovery.sql"), ">>"
	}
	return strings.Join(append(steps, client+" --binary-mode < recovery.sql"), " &&\n")
}

func arguments(log *index.Log, s stretch) []string {
	args := []string{"--verify-binlog-checksum"}
	if s.from.position == log.Files[s.from.file].Log.Size && s.from.file < s.to.file {
		s.from = place{s.from.file + 1, 0}
	}
	if s.from.position > 0 {
		args = append(args, "--start-position="+strconv.FormatInt(s.from.position, 10))
	}
	if s.to.position < log.Files[s.to.file].Log.Size {
		args = append(args, "--stop-position="+strconv.FormatInt(s.to.position, 10))
	}
	for _, f := range log.Files[s.from.file : s.to.file+1] {
		args = append(args, quotePath(unpackedName(&f)))
	}
	return args
}

func unpackedName(f *index.File) string {
	if f.Log.Archive == "" {
		return f.Name
	}
	return strings.TrimSuffix(strings.TrimSuffix(f.Name, ".gz"), ".zst")
}

// quotePath makes a name one word of a POSIX shell, and never an option.
func quotePath(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789._-/") == "" {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

func notes(log *index.Log, server index.Server, kept []stretch) []string {
	files := log.Files[server.First:server.End]
	all := []string{"Restore the backup first, then run one of the commands in the folder of the logs. They start at the beginning of " +
		files[0].Name + ": if the backup was taken later, add its --start-position to the first line."}
	note := func(applies bool, text string) {
		if applies {
			all = append(all, text)
		}
	}
	note(!log.Complete || log.Damaged(), "The logs are damaged, have gaps or were not read to their end, so the recovery would be incomplete.")
	note(files[0].Format != nil && !files[0].Format.MariaDB && slices.ContainsFunc(files, func(f index.File) bool { return !f.GTIDs.Empty() }),
		"A server silently skips the GTIDs that it has already executed. To apply them again, add --skip-gtids.")
	note(slices.ContainsFunc(files, func(f index.File) bool { return f.Log.Archive != "" }), "Unpack the compressed files first.")
	note(slices.ContainsFunc(kept, func(s stretch) bool { return s.from.position > math.MaxUint32 }),
		"The tool may not accept a start position past 4 GiB. If not, export a binlog.")
	return all
}
