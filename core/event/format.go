package event

import (
	"bytes"
	"strconv"
	"strings"

	"binlens/core/wire"
)

const (
	binlogVersion     = 4
	serverVersionSize = 50
	formatFixedSize   = 2 + serverVersionSize + 4 + 1 // the body before the post-header lengths

	checksumOff       = 0
	checksumCRC32     = 1
	checksumUndefined = 255
)

// Format is what a Format_description event says about the events after it.
type Format struct {
	ServerVersion string
	MariaDB       bool
	Version       int        // 80402 for 8.4.2
	Created       uint32     // when the server started, if it did so with this file; else 0
	Checksum      bool       // events end in a CRC-32
	PostHeader    [256]uint8 // size of the fixed part of the body, by Type
}

// ParseFormat decodes a Format_description event. Here raw is the whole event:
// only its own content tells whether it ends in a checksum, which is not
// verified. It allocates.
func ParseFormat(raw []byte, tr *wire.Trace) (Format, error) {
	var f Format
	c := wire.NewCursor(raw, HeaderSize, tr)
	if v := c.U16("Binlog version"); v != binlogVersion {
		c.Reject("Binlog version", 2, "is "+strconv.Itoa(int(v))+", not 4")
	}
	version := untilNUL(c.Bytes("Server version", serverVersionSize))
	f.ServerVersion = string(appendName(nil, version))
	c.Show(f.ServerVersion)
	f.Version = versionNumber(f.ServerVersion)
	f.Created = c.U32("Created")
	c.Show(secondsText(f.Created))
	if n := c.U8("Header size"); n != HeaderSize {
		c.Reject("Header size", 1, "is "+strconv.Itoa(int(n))+", not 19")
	}
	// MariaDB lets the version string be replaced, but still lists its own types.
	f.MariaDB = strings.Contains(strings.ToLower(f.ServerVersion), "maria") || c.Left() > int(StartEncryption)
	f.readPostHeaders(&c, c.Left()-f.trailerSize(raw[c.Pos():]))
	if f.SelfChecksummed() {
		f.readChecksum(&c)
	}
	return f, c.Err()
}

// trailerSize returns how much of rest follows the post-header lengths. The
// event's entry for its own type shows when the checksum has been taken off.
func (f *Format) trailerSize(rest []byte) int {
	const own = int(FormatDescription) - 1
	switch {
	case !f.SelfChecksummed():
		return 0
	case len(rest) > own && int(rest[own]) == formatFixedSize+len(rest)-1:
		return 1
	}
	return 1 + ChecksumSize
}

func (f *Format) readPostHeaders(c *wire.Cursor, count int) {
	const group = "Post-header lengths"
	if count < int(FormatDescription) || count >= len(f.PostHeader) {
		c.Fail(group, "do not list a possible number of event types")
		return
	}
	c.Begin(group)
	for t := 1; t <= count; t++ {
		f.PostHeader[t] = c.U8(Type(t).String())
	}
	c.End()
	c.Show(strconv.Itoa(count) + " types")
}

func (f *Format) readChecksum(c *wire.Cursor) {
	const field = "Checksum algorithm"
	switch algorithm := c.U8(field); algorithm {
	case checksumCRC32:
		f.Checksum = true
		c.Show(named(checksumCRC32, "CRC32"))
	case checksumOff, checksumUndefined:
		c.Show(named(uint64(algorithm), "none"))
	default:
		c.Reject(field, 1, "is unknown")
	}
	if c.Left() > 0 {
		readFlags(c, "Checksum", ChecksumSize, "")
	}
}

// SelfChecksummed reports whether the Format_description event itself ends in
// a checksum, as it does on any server that has them, even with them off.
func (f *Format) SelfChecksummed() bool {
	return f.Version >= 50601 || f.MariaDB && f.Version >= 50300
}

// TypeName returns the name that this server's SHOW BINLOG EVENTS gives t.
func (f *Format) TypeName(t Type) string {
	if f.Version < 50600 && WriteRowsV1 <= t && t <= DeleteRowsV1 {
		t += WriteRows - WriteRowsV1 // "_v1" came with version 2
	}
	return t.String()
}

// AssumedFormat stands in where a log has no Format_description event. It is
// that of a current server, with no ServerVersion.
func AssumedFormat(mariaDB, checksum bool) Format {
	f := Format{MariaDB: mariaDB, Checksum: checksum, Version: 80400, PostHeader: [256]uint8{
		Query: 13, Rotate: 8, AppendBlock: 4, DeleteFile: 4, BeginLoadQuery: 4, ExecuteLoadQuery: 26,
		TableMap: 8, WriteRowsV1: 8, UpdateRowsV1: 8, DeleteRowsV1: 8, Incident: 2,
		WriteRows: 10, UpdateRows: 10, DeleteRows: 10, PartialUpdateRows: 10,
		GTID: 42, AnonymousGTID: 42, TransactionContext: 18, ViewChange: 52,
		BinlogCheckpoint: 4, MariaGTID: 19, GTIDList: 4, QueryCompressed: 13,
		WriteRowsCompressedV1: 8, UpdateRowsCompressedV1: 8, DeleteRowsCompressedV1: 8,
		WriteRowsCompressed: 10, UpdateRowsCompressed: 10, DeleteRowsCompressed: 10, PartialRows: 9,
	}}
	if mariaDB {
		f.Version = 120300
	}
	return f
}

// versionNumber turns "8.4.2-log" into 80402.
func versionNumber(version string) int {
	number := 0
	for range 3 {
		rest := strings.TrimLeft(version, "0123456789")
		part, _ := strconv.ParseUint(version[:len(version)-len(rest)], 10, 8) // 0 if absent
		number = number*100 + int(min(part, 99))
		version = strings.TrimPrefix(rest, ".")
	}
	return number
}

func untilNUL(b []byte) []byte {
	text, _, _ := bytes.Cut(b, []byte{0})
	return text
}
