package export

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
)

const (
	// byteOrderMark makes spreadsheets read UTF-8.
	byteOrderMark = "\uFEFF"
	recordEnd     = "\r\n"

	// The cells of values that are absent. The same as text get an apostrophe.
	nullCell      = "NULL"
	notLoggedCell = "(not logged)"
)

// appendCell quotes UTF-8 text. An apostrophe goes before text that a spreadsheet
// would run as a formula, that looks like an absent value, or that starts with
// one, so that taking one off always gives the text back.
func appendCell(dst, text []byte) []byte {
	dst = append(dst, '"')
	first, _ := utf8.DecodeRune(text)
	letter := 'a' <= first|0x20 && first|0x20 <= 'z' || '0' <= first && first <= '9'
	risky := !letter && len(text) > 0 && (strings.ContainsRune("=+-@'＝＋－＠", first) || unicode.IsSpace(first) || unicode.IsControl(first))
	if risky || string(text) == nullCell || string(text) == notLoggedCell {
		dst = append(dst, '\'')
	}
	for quote := bytes.IndexByte(text, '"'); quote >= 0; quote = bytes.IndexByte(text, '"') {
		dst, text = append(append(dst, text[:quote+1]...), '"'), text[quote+1:]
	}
	return append(append(dst, text...), '"')
}

// places formats the cells that say where and when an event was logged.
type places struct {
	file               *decode.File
	time               uint32
	fileCell, timeCell []byte
}

func (p *places) append(dst []byte, e *decode.Event, position int64) []byte {
	if e.File != p.file {
		p.file, p.fileCell = e.File, appendCell(p.fileCell[:0], []byte(strings.ToValidUTF8(e.File.Name, "\uFFFD")))
	}
	if e.Time != p.time {
		if p.time, p.timeCell = e.Time, p.timeCell[:0]; e.Time != 0 {
			p.timeCell = time.Unix(int64(e.Time), 0).UTC().AppendFormat(p.timeCell, time.RFC3339)
		}
	}
	dst = strconv.AppendInt(append(append(dst, p.fileCell...), ','), position, 10)
	dst = append(append(append(dst, ','), p.timeCell...), ',')
	if hasGTID(e) {
		var text [128]byte
		dst = appendCell(dst, e.Txn.GTID.Append(text[:0]))
	}
	if dst = append(dst, ','); e.Txn != nil {
		dst = append(dst, e.Outcome.String()...)
	}
	return append(dst, ',')
}

// EventsCSV writes a record for each event, and for each gap.
func EventsCSV(ctx context.Context, w io.Writer, log *index.Log, opts Options) error {
	const header = "file,position,time,gtid,status,type,server_id,size,database,table,rows,info,problem"
	if _, err := io.WriteString(w, byteOrderMark+header+recordEnd); err != nil {
		return err
	}
	return write(ctx, w, log, eventRecords(), task{Options: opts})
}

func eventRecords() lines {
	return newLines("events-csv", func(task) appender {
		var place places
		var text []byte
		return func(dst []byte, e *decode.Event, picked filter.Rows) ([]byte, error) {
			if dst = place.append(dst, e, e.Position()); e.Gap {
				dst = strconv.AppendInt(append(dst, "Gap,,"...), e.Length, 10)
			} else {
				dst = strconv.AppendUint(append(append(dst, e.Format.TypeName(e.Type)...), ','), uint64(e.ServerID), 10)
				dst = strconv.AppendUint(append(dst, ','), uint64(e.Size), 10)
			}
			switch dst = append(dst, ','); {
			case e.Table != nil:
				dst = appendCell(append(appendCell(dst, []byte(e.Table.DB)), ','), []byte(e.Table.Name))
			case e.IsQuery():
				dst = append(appendCell(dst, bytes.ToValidUTF8(e.Query.DB, []byte("\uFFFD"))), ',')
			default:
				dst = append(dst, ',')
			}
			if dst = append(dst, ','); e.RowCount > 0 {
				dst = strconv.AppendInt(dst, int64(picked.Count), 10)
			}
			text = e.AppendInfo(text[:0])
			if dst = append(appendCell(append(dst, ','), text), ','); e.Problem != "" {
				dst = appendCell(dst, []byte(e.Problem))
			}
			return append(dst, recordEnd...), nil
		}
	})
}
