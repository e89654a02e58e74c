package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"binlens/internal/fixture"
)

const binlogText = "# The proper term is pseudo_replica_mode\n/*!50530 SET @@SESSION.PSEUDO_SLAVE_MODE=1*/;\nDELIMITER /*!*/;\n" +
	"# at 4\n#240101 10:00:00 server id 1  end_log_pos 127 CRC32 0x1\tQuery\nCREATE TABLE t (a INT)\n/*!*/;\n"

type wrongFile struct {
	data []byte
	want string
}

func wrongFiles(t testing.TB) []wrongFile {
	log := plainLog(t)
	folder := fstest.MapFS{"binlog.000001": {Data: log}}
	var tarred, zipped bytes.Buffer
	tw, zw := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
	if tw.AddFS(folder) != nil || tw.Close() != nil || zw.AddFS(folder) != nil || zw.Close() != nil {
		t.Fatal("cannot pack the log")
	}
	tablespace := make([]byte, 1<<16)
	tablespace[25], tablespace[37], tablespace[41] = 8, 5, 5
	old := append([]byte(Magic), make([]byte, 75)...)
	old[8], old[13] = typeStartV3, 75
	return []wrongFile{
		{nil, "empty"},
		{gzipped(nil), "empty"},
		{log[:2], "cut short"},
		{gzipped(log)[:12], "cut short"},
		{make([]byte, 1<<16), "only zero bytes"},
		{[]byte(binlogText), "mysqlbinlog"},
		{[]byte(binlogText + "INSERT INTO t VALUES ('\x00')"), "mysqlbinlog"},
		{utf16(crlf([]byte(binlogText)), unicode.LittleEndian), "mysqlbinlog"},
		{zstded([]byte(binlogText)), "mysqlbinlog"},
		{sample(t, "mysql-8.4/encrypted/events.tsv"), "SHOW BINLOG EVENTS"},
		{[]byte("./binlog.000001\n"), "index file"},
		{tablespace, "InnoDB data file"},
		{gzipped([]byte("\x17\x00\x00\x00\x12\x00\x00\x00\x18\x0eMSBuild 17.8")), "MSBuild"},
		{tarred.Bytes(), "tar archive"},
		{gzipped(tarred.Bytes()), "tar archive"},
		{zipped.Bytes(), "zip archive"},
		{gzipped(gzipped(log)), "inside an archive"},
		{old, "format 1 or 3"},
		{crlf(log), "binary mode"},
		{bytes.ToValidUTF8(log, []byte("\uFFFD")), "binary mode"},
		{utf16(log, unicode.LittleEndian), "binary mode"},
		{base64.StdEncoding.AppendEncode(nil, log), "base64"},
		{[]byte("<!doctype html><title>Sign in</title>"), "HTML"},
		{[]byte(`{"sql":"CREATE TABLE t (a INT)"}`), "This is text"},
		{[]byte("id;name\n1;ann\n"), "This is text"},
		{[]byte("2;000102030405060708090a0b0c0d0e0f\n"), "no key with id 1"},
	}
}

func TestWrongFilesSayWhatTheyAre(t *testing.T) {
	for i, c := range wrongFiles(t) {
		if in := mustOpen(t, inMemory("binlog.000001", c.data)).Inputs[0]; in.Kind != KindRejected || in.Err != nil || !strings.Contains(in.Message, c.want) {
			t.Errorf("file %d: got %+v, want %q", i, in, c.want)
		}
	}
}

func TestDefinitionsAreRecognised(t *testing.T) {
	for _, text := range []string{
		"create or replace\ntable t (a int)",
		"*************************** 1. row ***************************\n       Table: t\nCreate Table: CREATE TABLE `t` (\n",
		"+-------+\n| t | CREATE TABLE `t` (`end_log_pos` int, `n` char(1) COMMENT 'caf\xe9')",
		"Enter password: \n-- MySQL dump 10.13\n" + strings.Repeat("-- a long GTID set\n", headSize),
		"/*!40101 SET NAMES utf8*/;\nCREATE DATABASE `shop`;",
	} {
		if in := mustOpen(t, inMemory("a", []byte(text))).Inputs[0]; in.Kind != KindSchema {
			t.Errorf("%.60q: %+v", text, in)
		}
	}
}

func TestLogsWithoutTheirStartAreHeadless(t *testing.T) {
	log := plainLog(t)
	cases := [][]byte{
		append(make([]byte, 2*headSize), log[300:]...),
		append(bytes.Repeat([]byte("a long text value "), headSize), log[300:]...),
		append([]byte("a long value with CREATE TABLE in it"), log[300:]...),
		append([]byte("1,4111111111111111\n"), log[300:]...),
		slices.Concat([]byte(encryptedMagic), log[4:]),
		gzipped(log[1:]),
	}
	for cut := 1; cut < len(log)-100; cut += 1 + cut/100 {
		cases = append(cases, log[cut:])
	}
	for i, data := range cases {
		if set := mustOpen(t, inMemory("a", data)); len(set.Logs) != 1 || !set.Logs[0].Headless || set.Logs[0].Start != 0 {
			t.Errorf("case %d: %+v", i, set.Inputs)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, c := range wrongFiles(f) {
		f.Add(c.data[:min(len(c.data), 1200)])
	}
	var keyFiles []File
	for log, key := range map[string]string{"mysql-8.4/encrypted/": "keyring.json", "mariadb-11.8/encrypted-ctr/": "keys.txt"} {
		f.Add(sample(f, log+"binlog.000001")[:700])
		keyFiles = append(keyFiles, inMemory("key", sample(f, log+key)))
	}
	f.Add(sample(f, "mariadb-12.3/ibb-basic/binlog-000000.ibb")[:600])
	f.Fuzz(func(t *testing.T, data []byte) {
		set := mustOpen(t, append([]File{inMemory("a", data)}, keyFiles...)...)
		if in := set.Inputs[0]; in.Err != nil || in.Kind == KindRejected && in.Message == "" || (in.Kind == KindLog) != (len(set.Logs) == 1) {
			t.Fatalf("got %+v", in)
		}
		for _, log := range set.Logs {
			if n, err := io.Copy(io.Discard, io.NewSectionReader(log.Data, 0, log.Size)); err != nil || n != log.Size {
				t.Errorf("read %d of %d bytes: %v", n, log.Size, err)
			}
		}
	})
}

func TestPagedLogWithoutItsStartIsNeverHeadless(t *testing.T) {
	data := fixture.Read(t, "ibb/testdata/ibb-xa/binlog-000000.ibb.gz")
	wiped := append(make([]byte, headSize), data[headSize:]...)
	set := mustOpen(t, inMemory("binlog-000000.ibb", wiped), inMemory("binlog-000000.ibb", data[20000:]))
	if len(set.Logs) != 1 || set.Logs[0].Paged == nil || set.Logs[0].Size == 0 || !strings.Contains(set.Inputs[1].Message, "lost its start") {
		t.Errorf("got %+v", set.Inputs)
	}
}
