// Package event decodes single binary log events of MySQL and MariaDB.
//
// Throughout, data is one event: its header and body without the trailing
// checksum. A Parse method fills a reusable struct with views into data. Given
// a trace, it also records each field after the header. Without one it
// allocates nothing, unless its comment says so.
package event

import "strconv"

// Type is the type code in an event's header.
type Type uint8

// The types of MySQL. MariaDB shares those up to Heartbeat, and XAPrepare.
const (
	StartV3            Type = 1
	Query              Type = 2
	Stop               Type = 3
	Rotate             Type = 4
	Intvar             Type = 5
	Load               Type = 6
	Slave              Type = 7
	CreateFile         Type = 8
	AppendBlock        Type = 9
	ExecLoad           Type = 10
	DeleteFile         Type = 11
	NewLoad            Type = 12
	Rand               Type = 13
	UserVar            Type = 14
	FormatDescription  Type = 15
	XID                Type = 16
	BeginLoadQuery     Type = 17
	ExecuteLoadQuery   Type = 18
	TableMap           Type = 19
	WriteRowsV0        Type = 20
	UpdateRowsV0       Type = 21
	DeleteRowsV0       Type = 22
	WriteRowsV1        Type = 23
	UpdateRowsV1       Type = 24
	DeleteRowsV1       Type = 25
	Incident           Type = 26
	Heartbeat          Type = 27
	Ignorable          Type = 28
	RowsQuery          Type = 29
	WriteRows          Type = 30
	UpdateRows         Type = 31
	DeleteRows         Type = 32
	GTID               Type = 33
	AnonymousGTID      Type = 34
	PreviousGTIDs      Type = 35
	TransactionContext Type = 36
	ViewChange         Type = 37
	XAPrepare          Type = 38
	PartialUpdateRows  Type = 39
	TransactionPayload Type = 40
	HeartbeatV2        Type = 41
	TaggedGTID         Type = 42
)

// The types of MariaDB alone.
const (
	AnnotateRows           Type = 160
	BinlogCheckpoint       Type = 161
	MariaGTID              Type = 162
	GTIDList               Type = 163
	StartEncryption        Type = 164
	QueryCompressed        Type = 165
	WriteRowsCompressedV1  Type = 166
	UpdateRowsCompressedV1 Type = 167
	DeleteRowsCompressedV1 Type = 168
	WriteRowsCompressed    Type = 169
	UpdateRowsCompressed   Type = 170
	DeleteRowsCompressed   Type = 171
	PartialRows            Type = 172
)

var typeNames = [256]string{
	StartV3:                "Start_v3",
	Query:                  "Query",
	Stop:                   "Stop",
	Rotate:                 "Rotate",
	Intvar:                 "Intvar",
	Load:                   "Load",
	Slave:                  "Slave",
	CreateFile:             "Create_file",
	AppendBlock:            "Append_block",
	ExecLoad:               "Exec_load",
	DeleteFile:             "Delete_file",
	NewLoad:                "New_load",
	Rand:                   "RAND",
	UserVar:                "User var",
	FormatDescription:      "Format_desc",
	XID:                    "Xid",
	BeginLoadQuery:         "Begin_load_query",
	ExecuteLoadQuery:       "Execute_load_query",
	TableMap:               "Table_map",
	WriteRowsV0:            "Write_rows_event_old",
	UpdateRowsV0:           "Update_rows_event_old",
	DeleteRowsV0:           "Delete_rows_event_old",
	WriteRowsV1:            "Write_rows_v1",
	UpdateRowsV1:           "Update_rows_v1",
	DeleteRowsV1:           "Delete_rows_v1",
	Incident:               "Incident",
	Heartbeat:              "Heartbeat",
	Ignorable:              "Ignorable",
	RowsQuery:              "Rows_query",
	WriteRows:              "Write_rows",
	UpdateRows:             "Update_rows",
	DeleteRows:             "Delete_rows",
	GTID:                   "Gtid",
	AnonymousGTID:          "Anonymous_Gtid",
	PreviousGTIDs:          "Previous_gtids",
	TransactionContext:     "Transaction_context",
	ViewChange:             "View_change",
	XAPrepare:              "XA_prepare",
	PartialUpdateRows:      "Update_rows_partial",
	TransactionPayload:     "Transaction_payload",
	HeartbeatV2:            "Heartbeat_v2",
	TaggedGTID:             "Gtid_tagged_log_event",
	AnnotateRows:           "Annotate_rows",
	BinlogCheckpoint:       "Binlog_checkpoint",
	MariaGTID:              "Gtid",
	GTIDList:               "Gtid_list",
	StartEncryption:        "Start_encryption",
	QueryCompressed:        "Query_compressed",
	WriteRowsCompressedV1:  "Write_rows_compressed_v1",
	UpdateRowsCompressedV1: "Update_rows_compressed_v1",
	DeleteRowsCompressedV1: "Delete_rows_compressed_v1",
	WriteRowsCompressed:    "Write_rows_compressed",
	UpdateRowsCompressed:   "Update_rows_compressed",
	DeleteRowsCompressed:   "Delete_rows_compressed",
	PartialRows:            "Partial_rows",
}

// String returns the name that SHOW BINLOG EVENTS uses, or Unknown_N.
func (t Type) String() string {
	if t.Known() {
		return typeNames[t]
	}
	return "Unknown_" + strconv.Itoa(int(t))
}

// Known reports whether either vendor defines the type.
func (t Type) Known() bool { return typeNames[t] != "" }

// IsGTID reports whether the type is one that GTIDEvent parses.
func (t Type) IsGTID() bool {
	return t == GTID || t == AnonymousGTID || t == TaggedGTID || t == MariaGTID
}

// IsQuery reports whether the type is one that QueryEvent parses.
func (t Type) IsQuery() bool {
	return t == Query || t == ExecuteLoadQuery || t == QueryCompressed
}

// IsCompressed reports whether the type is one of MariaDB's deflated ones.
func (t Type) IsCompressed() bool { return QueryCompressed <= t && t <= DeleteRowsCompressed }

// Uncompressed returns the type that has the same layout once inflated, or t.
func (t Type) Uncompressed() Type {
	switch {
	case !t.IsCompressed():
		return t
	case t == QueryCompressed:
		return Query
	case t < WriteRowsCompressed:
		return t - WriteRowsCompressedV1 + WriteRowsV1
	}
	return t - WriteRowsCompressed + WriteRows
}

// Op is what a rows event does to its rows.
type Op uint8

// The operations.
const (
	NoOp Op = iota
	Insert
	Update
	Delete
)

var typeOps = [256]Op{
	WriteRowsV0: Insert, UpdateRowsV0: Update, DeleteRowsV0: Delete,
	WriteRowsV1: Insert, UpdateRowsV1: Update, DeleteRowsV1: Delete,
	WriteRows: Insert, UpdateRows: Update, DeleteRows: Delete, PartialUpdateRows: Update,
	WriteRowsCompressedV1: Insert, UpdateRowsCompressedV1: Update, DeleteRowsCompressedV1: Delete,
	WriteRowsCompressed: Insert, UpdateRowsCompressed: Update, DeleteRowsCompressed: Delete,
}

// Op returns the operation of a rows type, and NoOp for any other.
func (t Type) Op() Op { return typeOps[t] }

// String returns "insert", "update", "delete" or, for NoOp, nothing.
func (o Op) String() string {
	switch o {
	case Insert:
		return "insert"
	case Update:
		return "update"
	case Delete:
		return "delete"
	}
	return ""
}
