package event

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"binlens/core/charset"
	"binlens/core/gtid"
)

// AppendInfo appends the Info column of SHOW BINLOG EVENTS as the server that
// wrote the event words it, but in UTF-8. For a malformed event it appends why.
//
// An event of a MariaDB compressed type must be inflated, with its type left
// as it is. Rows_query and Annotate_rows do not log their character set: client
// gives it, and may be nil.
func AppendInfo(dst []byte, f *Format, data []byte, client *charset.Charset) []byte {
	t := typeOf(data)
	switch {
	case t == RowsQuery:
		return client.AppendDisplay(append(dst, "# "...), StatementText(f, data))
	case t == AnnotateRows:
		return client.AppendDisplay(dst, StatementText(f, data))
	case t == FormatDescription:
		own, err := ParseFormat(data, nil)
		if err != nil {
			return appendMalformed(dst, err)
		}
		return append(dst, "Server ver: "+own.ServerVersion+", Binlog ver: 4"...)
	case t == Ignorable, !t.Known() && t != 0 && ParseHeader(data).Flags&FlagIgnorable != 0:
		return append(dst, "# Unrecognized ignorable event"...)
	}
	b := newBody(t)
	if b == nil {
		return dst
	}
	if err := b.Parse(f, data, nil); err != nil {
		return appendMalformed(dst, err)
	}
	if b, ok := b.(informer); ok {
		return b.appendInfo(dst, f, ParseHeader(data))
	}
	return dst
}

// informer is a body whose Info column is not empty.
type informer interface {
	appendInfo(dst []byte, f *Format, h Header) []byte
}

func appendMalformed(dst []byte, err error) []byte {
	return append(append(dst, "# Malformed event: "...), err.Error()...)
}

func appendNumber(dst []byte, label string, n uint64) []byte {
	return strconv.AppendUint(append(dst, label...), n, 10)
}

func appendQuoted(dst, name []byte) []byte {
	dst = append(dst, '`')
	return append(appendName(dst, bytes.ReplaceAll(name, []byte("`"), []byte("``"))), '`')
}

func (e *QueryEvent) appendInfo(dst []byte, f *Format, h Header) []byte {
	vars, _ := e.Vars() // the statement is worth showing with whichever could be read
	isLoad := h.Type == ExecuteLoadQuery
	if len(e.DB) > 0 && (isLoad || h.Flags&FlagSuppressUse == 0) {
		dst = append(appendQuoted(append(dst, "use "...), e.DB), "; "...)
	}
	if f.MariaDB && f.Version >= 101100 && !isLoad {
		dst = appendOptions(dst, vars.Flags2)
	}
	dst = vars.Client().AppendDisplay(dst, e.SQL)
	if isLoad {
		return appendNumber(dst, " ;file_id=", uint64(e.Load.FileID))
	}
	if vars.Has(VarDDLXID) {
		dst = append(appendNumber(dst, " /* xid=", vars.XID), " */"...)
	}
	return dst
}

// listedOptions are the session options that MariaDB puts before a statement.
var listedOptions = [...]struct {
	bit     uint32
	setting string
}{
	{OptionNoForeignKeyChecks, "foreign_key_checks=0"},
	{OptionAutoIsNull, "sql_auto_is_null=1"},
	{OptionRelaxedUniqueChecks, "unique_checks=0"},
	{OptionNoCheckConstraints, "check_constraint_checks=0"},
	{OptionIfExists, "@@sql_if_exists=1"},
	{OptionInsertHistory, "@@system_versioning_insert_history=1"},
}

func appendOptions(dst []byte, flags2 uint32) []byte {
	var settings []string
	for _, option := range listedOptions {
		if flags2&option.bit != 0 {
			settings = append(settings, option.setting)
		}
	}
	if settings == nil {
		return dst
	}
	return append(dst, "set "+strings.Join(settings, ", ")+"; "...)
}

func (e *GTIDEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	switch {
	case e.GTID.Kind != gtid.MariaDB:
		return append(e.GTID.Append(append(dst, "SET @@SESSION.GTID_NEXT= '"...)), '\'')
	case e.PreparedXA:
		dst = append(e.XA.Append(append(dst, "XA START "...)), ' ')
	case !e.Standalone:
		dst = append(dst, "BEGIN "...)
	}
	dst = e.GTID.Append(append(dst, "GTID "...))
	if e.Flags&MariaGroupCommit != 0 {
		dst = appendNumber(dst, " cid=", e.CommitID)
	}
	switch {
	case e.Alter.Start:
		dst = append(dst, " START ALTER"...)
	case e.Alter.Commit:
		dst = appendNumber(dst, " COMMIT ALTER id=", e.Alter.StartNumber)
	case e.Alter.Rollback:
		dst = appendNumber(dst, " ROLLBACK ALTER id=", e.Alter.StartNumber)
	}
	return dst
}

func (e *GTIDListEvent) appendInfo(dst []byte, _ *Format, h Header) []byte {
	if h.Type == PreviousGTIDs {
		return e.Set.Append(dst, ",\n")
	}
	slices.SortStableFunc(e.List, func(a, b gtid.GTID) int {
		return cmp.Or(cmp.Compare(a.Domain, b.Domain), cmp.Compare(a.Number, b.Number))
	})
	dst = append(dst, '[')
	for i, g := range e.List {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = g.Append(dst)
	}
	return append(dst, ']')
}

func (e *RowsEvent) appendInfo(dst []byte, f *Format, _ Header) []byte {
	dst = appendNumber(dst, "table_id: ", e.TableID)
	shown := e.Flags
	if f.MariaDB || f.Version < 80100 {
		shown &= RowsStatementEnd
	}
	if shown != 0 {
		dst = append(dst, " flags:"...)
	}
	for _, name := range rowsFlagNames.of(f).bits(uint64(shown)) {
		dst = append(append(dst, ' '), name...)
	}
	return dst
}

func (e *TableMapEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	dst = append(appendNumber(dst, "table_id: ", e.TableID), " ("...)
	return append(appendName(append(appendName(dst, e.DB), '.'), e.Name), ')')
}

func (e *XIDEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return append(appendNumber(dst, "COMMIT /* xid=", e.XID), " */"...)
}

func (e *XAPrepareEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	if e.OnePhase {
		return append(e.XA.Append(append(dst, "XA COMMIT "...)), " ONE PHASE"...)
	}
	return e.XA.Append(append(dst, "XA PREPARE "...))
}

func (e *RotateEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return appendNumber(appendName(dst, e.File), ";pos=", e.Position)
}

func (e *CheckpointEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return appendName(dst, e.File)
}

func (e *IntvarEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return appendNumber(append(dst, e.Name()...), "=", e.Value)
}

func (e *RandEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return appendNumber(appendNumber(dst, "rand_seed1=", e.Seed1), ",rand_seed2=", e.Seed2)
}

func (e *UserVarEvent) appendInfo(dst []byte, f *Format, _ Header) []byte {
	dst = append(appendQuoted(append(dst, '@'), e.Name), '=')
	if len(e.DataType) > 0 {
		dst = append(appendName(append(dst, "/*"...), e.DataType), "*/"...)
	}
	return e.AppendValue(dst, f)
}

func (e *LoadBlockEvent) appendInfo(dst []byte, _ *Format, h Header) []byte {
	dst = appendNumber(dst, ";file_id=", uint64(e.FileID))
	if h.Type == DeleteFile || h.Type == ExecLoad {
		return dst
	}
	return appendNumber(dst, ";block_len=", uint64(len(e.Block)))
}

func (e *IncidentEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return append(append(dst, '#'), named(uint64(e.Kind), incidentNames.at(uint64(e.Kind)))...)
}

func (e *ViewChangeEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return appendName(append(dst, "view_id="...), e.ViewID)
}

func (e *TransactionContextEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	dst = appendName(append(dst, "server_uuid="...), e.ServerUUID)
	return appendNumber(dst, "\tthread_id=", uint64(e.ThreadID))
}

func (e *PayloadEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	dst = append(append(append(dst, "compression='"...), e.Compression.String()...), '\'')
	if e.Compression == PayloadNone {
		return dst
	}
	return append(appendNumber(dst, ", decompressed_size=", e.UncompressedSize), " bytes"...)
}

func (e *FragmentEvent) appendInfo(dst []byte, _ *Format, _ Header) []byte {
	return appendNumber(appendNumber(dst, "Fragment ", uint64(e.Number)), " of ", uint64(e.Total))
}
