package source

import (
	"bytes"
	"encoding/binary"
	"path"
	"strings"

	"binlens/core/source/archive"
	"binlens/core/source/ibb"
	"binlens/core/source/internal/piece"
	"binlens/core/source/keys"
)

// headSize is how much of a file's start decides what it is.
const headSize = 64 << 10

// format is what a file's start shows it to be.
type format uint8

const (
	formatRejected format = iota
	formatIgnored
	formatClassic
	formatEncrypted // by MySQL
	formatPaged
	formatHeadless
	formatBlank // starts with zeros
	formatKeys
	formatSchema
	formatText // of no known kind
)

// verdict is a format and, for a file that cannot be used, the reason.
type verdict struct {
	format   format
	message  string
	ofServer bool // a rejected file that servers keep beside their logs
}

const (
	wantLogs   = "Use the binary logs themselves: the files that SHOW BINARY LOGS lists, named like binlog.000001."
	mangledLog = "This binary log was altered by being treated as text, as ASCII-mode FTP, an editor or PowerShell's > does. " +
		"Copy the original again in binary mode."
)

func rejected(message string) verdict { return verdict{format: formatRejected, message: message} }
func notALog(what string) verdict {
	return rejected("This is " + what + ", not a binary log. " + wantLogs)
}
func (v verdict) fromServer() verdict {
	v.ofServer = true
	return v
}
func sidecar(what string) verdict {
	return verdict{format: formatIgnored, message: "This is " + what + ". It holds no events. " + wantLogs}
}

// sniff recognises a file by its first headSize bytes. The name counts only where the content cannot tell.
func sniff(name string, head []byte) verdict {
	switch {
	case len(head) == 0:
		return sniffEmpty(name)
	case bytes.HasPrefix(head, []byte(Magic)):
		return sniffClassic(head)
	case hasFormatEvent(head):
		return verdict{format: formatHeadless}
	case isEncrypted(head):
		return verdict{format: formatEncrypted}
	case bytes.HasPrefix([]byte(Magic), head):
		return rejected("This binary log is cut short before its first event. Copy it again.")
	case ibb.Detect(head):
		return verdict{format: formatPaged}
	case piece.Zero(head):
		return verdict{format: formatBlank}
	case keys.Detect(head):
		return verdict{format: formatKeys}
	}
	if v, ok := sniffForeign(head); ok {
		return v
	}
	return sniffText(head)
}

func sniffEmpty(name string) verdict {
	if ext := path.Ext(name); ext == ".idx" || ext == ".state" || ext == ".index" {
		return sidecar("an empty " + ext + " file, which servers keep beside their logs")
	}
	return rejected("This file is empty (0 bytes), so a copy may have failed. " + wantLogs)
}

// sniffForeign knows the files that get picked by mistake, or along with the logs.
func sniffForeign(head []byte) (verdict, bool) {
	packed := func(what string) verdict {
		return rejected("This is " + what + " archive. Extract it and use the files inside; only single gzip and zstd files open directly.")
	}
	for _, known := range []struct {
		offset  int
		magic   string
		verdict verdict
	}{
		{0, "\xfe\xfe\x0c\x01", sidecar("a MariaDB GTID index (.idx) or Aria control file")},
		{0, "\x00\x00\x00\x01Bud1", sidecar("a macOS folder settings file")},
		{0, "\x00\x05\x16\x07\x00\x02", sidecar("a macOS attributes file")},
		{257, "ustar\x00", packed("a tar")},
		{257, "ustar  \x00", packed("a tar")},
		{0, "PK\x03\x04", packed("a zip")},
		{0, "PK\x05\x06", packed("a zip")},
		{0, "\xfd7zXZ\x00", packed("an xz")},
		{4, "1AY&SY", packed("a bzip2")},
		{0, "7z\xbc\xaf\x27\x1c", packed("a 7z")},
		{0, "Rar!\x1a\x07", packed("a RAR")},
		{0, "\x04\x22\x4d\x18", packed("an LZ4")},
		{0, "XBSTCK01", packed("an xbstream")},
		{0, "\xfe\xfe\x07\x01", notALog("a MyISAM index file").fromServer()},
		{0, "\xfe\xfe\x09\x03", notALog("an Aria index file").fromServer()},
		{0, "\xfe\xfe\x0b\x01MARIALOG", notALog("an Aria log").fromServer()},
		{0, "SQLite format 3\x00", notALog("an SQLite database")},
		{0, "PGDMP", notALog("a PostgreSQL dump")},
		{0, "%PDF-", notALog("a PDF document")},
		{0, "\x89PNG\r\n", notALog("a PNG image")},
		{0, "\xff\xd8\xff\xe0", notALog("a JPEG image")},
		{0, "\x7fELF", notALog("a program")},
	} {
		if len(head) > known.offset && bytes.HasPrefix(head[known.offset:], []byte(known.magic)) {
			return known.verdict, true
		}
	}
	switch {
	case archive.Detect(head) != "":
		return rejected("This is an archive inside an archive. Unpack it once and use the result."), true
	case isTablespace(head):
		return notALog("an InnoDB data file (a tablespace such as ibdata1 or a table's .ibd)").fromServer(), true
	case isRedoLog(head):
		return notALog("an InnoDB redo log").fromServer(), true
	case isTableDefinition(head):
		return rejected("This is a table's .frm file. For column names, use the output of mysqldump --no-data or SHOW CREATE TABLE.").fromServer(), true
	}
	return verdict{}, false
}

// isTablespace looks for page 0, which gives its space id twice. It is of
// type FSP_HDR, or holds little else if the table is new and not yet flushed.
func isTablespace(head []byte) bool {
	const smallestPage = 1024
	if len(head) < smallestPage || !piece.Zero(head[4:8]) || !bytes.Equal(head[34:38], head[38:42]) {
		return false
	}
	return string(head[24:26]) == "\x00\x08" || !piece.Zero(head[34:38]) && piece.Zero(head[64:smallestPage])
}

// isRedoLog looks for the name of the program that created it.
func isRedoLog(head []byte) bool {
	const creatorOffset, blockSize = 16, 512
	if len(head) < blockSize || !piece.Zero(head[64:blockSize-4]) {
		return false
	}
	return bytes.HasPrefix(head[creatorOffset:], []byte("MySQL ")) || bytes.HasPrefix(head[creatorOffset:], []byte("MariaDB "))
}

func isTableDefinition(head []byte) bool {
	return len(head) >= 64 && string(head[:2]) == "\xfe\x01" && head[2] >= 6 && head[2] <= 11
}

// isBuildLog recognises unpacked content as MSBuild's, which starts with a small version number.
func isBuildLog(name string, head []byte) bool {
	const highestVersion = 99
	if len(head) < 4 || binary.LittleEndian.Uint32(head) > highestVersion {
		return false
	}
	return strings.EqualFold(path.Ext(name), ".binlog") || bytes.Contains(head, []byte("MSBuild")) || bytes.Contains(head, []byte("Build started"))
}
