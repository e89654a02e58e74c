package source

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// textReader follows a byte order mark, and passes text without one through unchanged.
func textReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func headText(head []byte) []byte {
	text, _ := io.ReadAll(textReader(bytes.NewReader(head))) // a character cut at the end does not matter
	return text
}

// dumpReader is textReader for a file with that head, with LF for line ends that are a lone CR.
// Otherwise its first comment would run to its end.
func dumpReader(r io.Reader, head []byte) io.Reader {
	// An editor may have added one LF at the end.
	if text := bytes.TrimSuffix(headText(head), []byte("\n")); bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		return returnsAsNewlines{textReader(r)}
	}
	return textReader(r)
}

type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(b []byte) (int, error) {
	n, err := r.Reader.Read(b)
	for i := range b[:n] {
		if b[i] == '\r' {
			b[i] = '\n'
		}
	}
	return n, err
}

// sniffText recognises what no magic number did.
func sniffText(head []byte) verdict {
	decoded := headText(head)
	text := string(decoded)
	has := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
	}
	switch start := strings.TrimSpace(text); {
	case isMangledLog(decoded):
		return rejected(mangledLog)
	case hasDumpHeader(start):
		return verdict{format: formatSchema}
	case isBinlogText(start):
		return rejected("This is the text that mysqlbinlog or mariadb-binlog prints, not the binary log it was made from. " + wantLogs +
			" From a remote server, fetch them with mysqlbinlog --read-from-remote-server --raw.")
	case isBinary(decoded):
		return verdict{format: formatHeadless}
	case has("Log_name") && has("Event_type") && has("End_log_pos") && !has("`End_log_pos`"):
		return notALog("the output of SHOW BINLOG EVENTS")
	case strings.HasPrefix(start, "/mJpb"):
		return rejected("This is a binary log encoded in base64. Decode it with base64 -d and use the result.")
	case strings.HasPrefix(start, "version https://git-lfs"):
		return rejected("This is a Git LFS pointer, not the file it stands for. Fetch that with git lfs pull.")
	case has("-- PostgreSQL database dump"):
		return notALog("a PostgreSQL dump")
	case strings.HasPrefix(start, "<"):
		return notALog("an HTML or XML document")
	case !strings.HasPrefix(start, "{") && createsSomething(text):
		return verdict{format: formatSchema}
	case everyLine(start, isLogName):
		return sidecar("an index file, which only lists the names of logs")
	case everyLine(start, isGTIDState):
		return sidecar("a MariaDB .state file, which only lists the latest GTIDs")
	}
	return verdict{format: formatText, message: "This is text, but neither a dump with CREATE TABLE statements nor a key file. " + wantLogs}
}

// isMangledLog finds a magic number whose first byte was recoded as a character.
func isMangledLog(b []byte) bool {
	first, size := utf8.DecodeRune(b)
	recoded := first == '?' || size > 1
	return recoded && bytes.HasPrefix(b[size:], []byte("bin")) && isBinary(b)
}

// isBinary relies on every event header holding a zero byte, which dumps write as \0.
func isBinary(b []byte) bool {
	controls := 0
	for _, c := range b {
		if c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	return bytes.IndexByte(b, 0) >= 0 || controls > len(b)/16
}

// hasDumpHeader looks in the first lines, where a warning from the tool may come first.
func hasDumpHeader(text string) bool {
	const reach = 512
	text = text[:min(len(text), reach)]
	return !strings.Contains(text, "\x00") && (strings.Contains(text, "-- MySQL dump") || strings.Contains(text, "-- MariaDB dump"))
}

// isBinlogText allows binary values further on, which mysqlbinlog prints as they are.
func isBinlogText(text string) bool {
	text, _, _ = strings.Cut(text, "\x00")
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") && strings.Contains(line, " server id ") && strings.Contains(line, " end_log_pos ") {
			return true
		}
		for _, mark := range []string{"DELIMITER /*!*/;", "/*!50530 SET @@SESSION.PSEUDO_", "### INSERT INTO ", "### UPDATE `", "### DELETE FROM "} {
			if strings.HasPrefix(line, mark) {
				return true
			}
		}
	}
	return false
}

// createsSomething looks for CREATE TABLE, DATABASE or SCHEMA in any case and layout.
func createsSomething(text string) bool {
	isSeparator := func(r rune) bool { return (r < 'A' || r > 'Z') && r != '_' }
	creating := false
	for word := range strings.FieldsFuncSeq(strings.ToUpper(text), isSeparator) {
		switch word {
		case "TABLE", "DATABASE", "SCHEMA":
			if creating {
				return true
			}
		case "OR", "REPLACE", "TEMPORARY":
		default:
			creating = word == "CREATE"
		}
	}
	return false
}

// everyLine passes over the last of several lines, which may be cut.
func everyLine(text string, matches func(line string) bool) bool {
	lines := strings.Split(text, "\n")
	lines = lines[:max(1, len(lines)-1)]
	return !slices.ContainsFunc(lines, func(line string) bool { return !matches(strings.TrimSpace(line)) })
}

const digits = "0123456789"

func isLogName(line string) bool {
	const fewestDigits = 6
	stem := strings.TrimRight(line, digits)
	return len(line)-len(stem) >= fewestDigits && strings.HasSuffix(stem, ".") && strings.Trim(stem, digits+".,-\t ") != ""
}

func isGTIDState(line string) bool {
	return strings.Count(line, "-") >= 2 && strings.Trim(line, digits+"-,") == ""
}
