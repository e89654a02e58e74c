package gtid

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// mariaRange joins the ends of a MariaDB interval, as in 0-1-5..9. The server
// has no notation of its own for one.
const mariaRange = ".."

// String returns the set in the form that ParseSet reads. For MySQL GTIDs that
// is the form of gtid_executed, on one line.
func (s Set) String() string { return string(s.Append(nil, ",")) }

// Append appends the set with separator between its parts.
func (s Set) Append(dst []byte, separator string) []byte {
	var previous GTID
	for i, source := range s.Sources {
		origin := source.Origin
		sameServer := origin.Kind == MySQL && previous.Kind == MySQL && origin.UUID == previous.UUID
		previous = origin
		if i > 0 && !sameServer {
			dst = append(dst, separator...)
		}
		if origin.Kind == MariaDB {
			dst = source.appendMariaDB(dst, separator)
			continue
		}
		if !sameServer {
			dst = AppendUUID(dst, origin.UUID)
		}
		dst = appendTag(dst, origin.Tag)
		for _, v := range source.Intervals {
			dst = v.appendLast(strconv.AppendUint(append(dst, ':'), v.First, 10), "-")
		}
	}
	return dst
}

func (s Source) appendMariaDB(dst []byte, separator string) []byte {
	for i, v := range s.Intervals {
		if i > 0 {
			dst = append(dst, separator...)
		}
		first := s.Origin
		first.Number = v.First
		dst = v.appendLast(first.Append(dst), mariaRange)
	}
	return dst
}

func (v Interval) appendLast(dst []byte, to string) []byte {
	if v.Last == v.First {
		return dst
	}
	return strconv.AppendUint(append(dst, to...), v.Last, 10)
}

// Parse reads one GTID: uuid:number, uuid:tag:number or domain-server-number.
func Parse(s string) (GTID, error) {
	set, err := ParseSet(s)
	if err != nil {
		return GTID{}, err
	}
	if set.Count() != 1 {
		return GTID{}, fmt.Errorf("%q is not a single GTID", s)
	}
	g := set.Sources[0].Origin
	g.Number = set.Sources[0].Intervals[0].First
	return g, nil
}

// ParseSet reads parts with commas between them. A MySQL part is written like
// uuid:1-5:8:tag:1-2. A MariaDB part is one GTID, 0-1-5, or a run, 0-1-5..9.
// Case and white space do not matter, nor does the \n that the mysql client
// prints for a line break.
func ParseSet(s string) (Set, error) {
	var sources []Source
	for part := range strings.SplitSeq(strings.ReplaceAll(s, `\n`, "\n"), ",") {
		part = strings.TrimSpace(part)
		if part == "" {
			continue
		}
		parse := parseMariaDB
		if strings.Contains(part, ":") {
			parse = parseMySQL
		}
		more, err := parse(strings.ToLower(part))
		if err != nil {
			return Set{}, fmt.Errorf("%q is not a GTID or GTID set: %w", part, err)
		}
		sources = append(sources, more...)
	}
	return NewSet(sources), nil
}

func parseMySQL(part string) ([]Source, error) {
	words := strings.Split(part, ":")
	id, err := hex.DecodeString(strings.ReplaceAll(strings.TrimSpace(words[0]), "-", ""))
	if err != nil || len(id) != len(GTID{}.UUID) {
		return nil, errors.New("it does not start with a server UUID")
	}
	origin := GTID{Kind: MySQL, UUID: [16]byte(id)}
	var sources []Source
	afterTag := false
	for i, word := range words[1:] {
		word = strings.TrimSpace(word)
		// A tag needs an interval after it.
		if afterTag = !afterTag && ValidTag(word) && i < len(words)-2; afterTag {
			origin.Tag = word
			continue
		}
		v, err := parseInterval(word, "-")
		if err != nil {
			return nil, err
		}
		if v.First == 0 {
			return nil, errors.New("MySQL numbers transactions from 1")
		}
		sources = append(sources, Source{origin, []Interval{v}})
	}
	return sources, nil
}

func parseMariaDB(part string) ([]Source, error) {
	domainText, rest, _ := strings.Cut(part, "-")
	serverText, numbers, complete := strings.Cut(rest, "-")
	domain, domainErr := strconv.ParseUint(domainText, 10, 32)
	server, serverErr := strconv.ParseUint(serverText, 10, 32)
	if !complete || domainErr != nil || serverErr != nil {
		return nil, errors.New("expected uuid:number or domain-server-number")
	}
	v, err := parseInterval(numbers, mariaRange)
	origin := GTID{Kind: MariaDB, Domain: uint32(domain), Server: uint32(server)}
	return []Source{{origin, []Interval{v}}}, err
}

func parseInterval(s, to string) (Interval, error) {
	firstText, lastText, isRange := strings.Cut(s, to)
	if !isRange {
		lastText = firstText
	}
	first, firstErr := strconv.ParseUint(strings.TrimSpace(firstText), 10, 64)
	last, lastErr := strconv.ParseUint(strings.TrimSpace(lastText), 10, 64)
	if firstErr != nil || lastErr != nil || last < first {
		return Interval{}, fmt.Errorf("%q is not a number or a rising range such as 5%s9", s, to)
	}
	return Interval{first, last}, nil
}
