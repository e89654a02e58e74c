package event

import (
	"encoding/hex"
	"strings"
	"testing"
)

// build makes an event from a body written in hex, with 'text' in quotes. It is
// for what the servers at hand cannot be made to log.
func build(kind Type, body string) logged {
	data := make([]byte, HeaderSize)
	data[TypeOffset] = byte(kind)
	for i, part := range strings.Split(body, "'") {
		b := []byte(part)
		if i%2 == 0 {
			var err error
			if b, err = hex.DecodeString(strings.ReplaceAll(part, " ", "")); err != nil {
				panic(err)
			}
		}
		data = append(data, b...)
	}
	format := AssumedFormat(kind >= AnnotateRows, false)
	return logged{format: &format, data: data}
}

func zeros(n int) string { return strings.Repeat("00", n) }

// withStatus builds a Query event around status variables of the given size.
func withStatus(size, vars string) logged {
	return build(Query, zeros(11)+size+"00"+vars+"00'DO 1'")
}

const someUUID = "0102030405060708090a0b0c0d0e0f10"

var builtEvents = []struct {
	event              logged
	info, field, value string
}{
	{build(Heartbeat, "'binlog.000007'"), "", "Source file", "binlog.000007"},
	{build(HeartbeatV2, "01 03'b.7' 09 01 ff 02 09 fe 0000000001000000 00"), "", "Source position", "4294967296"},
	{build(AppendBlock, "07000000'abc'"), ";file_id=7;block_len=3", "Block", "abc"},
	{build(Ignorable, "0102"), "# Unrecognized ignorable event", "Unknown data", "0102"},
	{build(99, "0000"), "", "Type", "99 (Unknown_99)"},
	{build(99, "0000"), "", "Unknown data", "0000"},
	{
		build(ViewChange, "'15:2'"+zeros(36)+"0900000000000000 01000000 0200'k1' 01000000 aa"),
		"view_id=15:2", "Key", "k1",
	},
	{
		build(TransactionContext, "02 2a000000 01 30000000 01000000 00000000'id' 0100000000000000"+someUUID+
			"0100000000000000 0100000000000000 0600000000000000 0400'aGk='"),
		"server_uuid=id\tthread_id=42", "Source", "01020304-0506-0708-090a-0b0c0d0e0f10:1-5",
	},
	{ // as MySQL 5.6 logs it, with no logical clock
		build(GTID, "01"+someUUID+"0700000000000000"),
		"SET @@SESSION.GTID_NEXT= '01020304-0506-0708-090a-0b0c0d0e0f10:7'", "Transaction number", "7",
	},
	{
		build(MariaGTID, "0500000000000000 01000000 0e 6300000000000000 11 01 2a000000"),
		"BEGIN GTID 1-0-5 cid=99", "Thread id", "42",
	},
	{build(TransactionPayload, "02 03 fcff00 01 01 02 00 aabb"), "compression='NONE'", FieldPayload, "aabb"},
	{build(PartialRows, "06000000 02000000 00 aabb"), "Fragment 2 of 6", "Chunk", "aabb"},
	{build(WriteRows, "010000000001 0000 0700 00 04 40 aabb 0a 4703 ff"), "table_id: 1099511627777", "NDB data", "aabb"},
	{build(WriteRows, "010000000000 0000 0200 0a 4703 ff"), "table_id: 1", "Columns in after image", "@1-@3, @7, @9-@10"},
	{build(UpdateRowsV0, "010000000000 0000 01 01 ff"), "table_id: 1", FieldRows, "ff"},
	{withStatus("06", "02 03'std'00"), "DO 1", "Catalog", "std"},
	{withStatus("02", "0c fe"), "DO 1", "Length", "254 (too many to list)"},
	{withStatus("03", "63 0102"), "DO 1", "Unknown status variable 99", "630102"},
	{withStatus("03", "01 0102"), "DO 1", "Status variables", "sql_mode at byte 33 is cut short"},
	{
		build(Query, zeros(11)+"0700 04 080008000800 00'DO '27 80 27"),
		"DO '€'", "Statement", "DO '€'",
	},
}

func TestBuiltEvents(t *testing.T) {
	for _, test := range builtEvents {
		e := test.event
		fields, err := Describe(e.format, e.data)
		if err != nil {
			t.Errorf("%v: %v", e, err)
		}
		checkCover(t, fields, 0, len(e.data))
		equal(t, "Info", string(AppendInfo(nil, e.format, e.data, nil)), test.info)
		equal(t, test.field, shown(t, e, test.field), test.value)
	}
}

func TestMalformedEventsNameTheField(t *testing.T) {
	for want, e := range map[string]logged{
		"XID at byte 19 is cut short":                               build(XID, "0102"),
		"Binlog version at byte 19 is 3, not 4":                     build(FormatDescription, "0300"),
		"Fragment number at byte 23 is not between 1 and the total": build(PartialRows, "02000000 03000000 00"),
		"Column bitmap at byte 36 is cut short":                     build(WriteRowsV1, zeros(8)+"fe ffffffffffffffff"),
		"Extra data length at byte 27 does not fit the event":       build(WriteRows, zeros(8)+"0100 01 01"),
		"Server UUID at byte 27 is cut short":                       build(PreviousGTIDs, "ffffffffffffff00"),
		"Number of sources at byte 19 is in an unknown format":      build(PreviousGTIDs, "0200000000000002"),
		"Tag at byte 44 is not a GTID tag":                          build(PreviousGTIDs, "0101000000000001"+someUUID+"04'a;'"),
		"Transaction number at byte 22 is missing":                  build(TaggedGTID, "02 06 00"),
		"Value at byte 34 is not of its type":                       build(UserVar, "01000000'v'00 02 3f000000 01000000 07"),
		"Field value at byte 21 is cut short":                       build(TransactionPayload, "01 09 00"),
	} {
		fields, err := Describe(e.format, e.data)
		if err == nil || err.Error() != want {
			t.Errorf("got error %v, want %s", err, want)
		}
		checkCover(t, fields, 0, len(e.data))
		equal(t, "Info", string(AppendInfo(nil, e.format, e.data, nil)), "# Malformed event: "+want)
	}
}

func TestPayloadNeedsOnlyItsStart(t *testing.T) {
	var p PayloadEvent // from a MySQL 8.4 log
	mustParse(t, &p, build(TransactionPayload, "020100 0303fc2004 0103fce402 00"))
	equal(t, "payload", p, PayloadEvent{Compression: PayloadZstd, UncompressedSize: 1056, Size: 740, Offset: 33})
}

func TestTypes(t *testing.T) {
	for n := range 256 {
		kind := Type(n)
		name, plain := kind.String(), kind.Uncompressed()
		equal(t, name+" is compressed", kind.IsCompressed(), strings.Contains(name, "_compressed"))
		equal(t, name+" inflated", plain.String(), strings.Replace(name, "_compressed", "", 1))
		verb, _, isRows := strings.Cut(strings.ToLower(name), "_rows")
		if !isRows || kind == AnnotateRows || kind == PartialRows {
			verb = ""
		}
		equal(t, name+" operation", kind.Op().String(), strings.Replace(verb, "write", "insert", 1))
	}
	old := Format{Version: 50540}
	equal(t, "name before 5.6", old.TypeName(UpdateRowsV1), "Update_rows")
}
