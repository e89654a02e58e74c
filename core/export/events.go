package export

import (
	"context"
	"io"
	"strconv"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
)

// Events writes what `mysql -B -e 'SHOW BINLOG EVENTS'` prints, but in UTF-8.
// A gap has no line, since it is no event.
func Events(ctx context.Context, w io.Writer, log *index.Log, opts Options) error {
	if _, err := io.WriteString(w, "Log_name\tPos\tEvent_type\tServer_id\tEnd_log_pos\tInfo\n"); err != nil {
		return err
	}
	return write(ctx, w, log, eventLines(), task{Options: opts})
}

func eventLines() lines {
	return newLines("events", func(task) appender {
		var info []byte
		return func(dst []byte, e *decode.Event, _ filter.Rows) ([]byte, error) {
			if e.Gap {
				return dst, nil
			}
			position, end := shownPositions(e)
			dst = append(appendBatchText(dst, e.File.Name), '\t')
			dst = append(strconv.AppendInt(dst, position, 10), '\t')
			dst = append(append(dst, e.Format.TypeName(e.Type)...), '\t')
			dst = append(strconv.AppendUint(dst, uint64(e.ServerID), 10), '\t')
			dst = append(strconv.AppendInt(dst, end, 10), '\t')
			info = e.AppendInfo(info[:0])
			return append(appendBatchText(dst, info), '\n'), nil
		}
	})
}

// shownPositions returns the Pos and End_log_pos columns. The latter is the
// header's field, whatever it holds. MySQL shows inner events at the end of their payload.
func shownPositions(e *decode.Event) (position, end int64) {
	if e.Inner {
		return e.PayloadEnd, e.PayloadEnd
	}
	return e.Position(), int64(e.EndPos)
}

// appendBatchText escapes text as the mysql client does in batch mode.
func appendBatchText[T string | []byte](dst []byte, text T) []byte {
	start := 0
	for i := range len(text) {
		escape := text[i]
		if escape > '\n' && escape != '\\' {
			continue
		}
		switch escape {
		case 0:
			escape = '0'
		case '\t':
			escape = 't'
		case '\n':
			escape = 'n'
		case '\\':
		default:
			continue
		}
		dst = append(append(dst, text[start:i]...), '\\', escape)
		start = i + 1
	}
	return append(dst, text[start:]...)
}
