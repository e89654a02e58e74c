package ibb

import (
	"errors"
	"fmt"
)

const progressStep = 1 << 20

// scanner reads one file from end to end to build its stream's map and list its problems.
type scanner struct {
	*Stream
	history *history
	records *walker
	nodes   *walker

	runOpen  bool  // the last segment can take more commit records
	lost     bool  // the record that continuation chunks belong to has no known start
	gap      gap   // the unreadable stretch that the scan is in
	reported int64 // position up to which progress was reported
	budget   int64 // bytes of out-of-band records still to be referenced, since each is used once
}

// gap is a run of pages that cannot be read for one cause. The zero value is none.
type gap struct {
	cause      error
	start, end int64
}

func scan(stream *Stream, h *history) error {
	s := &scanner{
		Stream: stream, history: h, lost: true, budget: h.size,
		records: stream.set.walk(stream.file, PageSize), nodes: stream.set.walk(stream.file, 0),
	}
	if s.file.allocated == 0 {
		s.damage(0, "The file's header is damaged. It was taken to be %s.", fileName(s.Number))
	} else if s.file.Size <= PageSize {
		s.damage(s.file.Size, "The file is cut short before its first page of data.")
	}
	for s.records.file == s.file && s.records.position < s.file.Size {
		if err := s.step(); err != nil {
			return err
		}
		if position := s.records.homePosition(); position-s.reported >= progressStep {
			if err := s.progress(min(position, s.file.Size)); err != nil {
				return err
			}
		}
	}
	if !errors.Is(s.gap.cause, errUnwritten) || s.nextFileHasData() {
		s.closeGap()
	}
	return s.progress(s.file.Size)
}

func (s *scanner) progress(position int64) error {
	s.history.aborted = s.history.advance(position - s.reported)
	s.reported = position
	return s.history.aborted
}

func (s *scanner) damage(position int64, format string, args ...any) {
	s.report(Problem{Offset: s.Size, Position: position, Damage: true, Message: fmt.Sprintf(format, args...)})
}

func (s *scanner) note(position int64, message string) {
	s.report(Problem{Offset: s.Size, Position: position, Message: message})
}

// step handles the next chunk, and the rest of its record if it starts one.
func (s *scanner) step() error {
	c, err := s.records.next()
	if err != nil {
		return s.widenGap(c.position, err)
	}
	s.closeGap()
	switch {
	case c.aside():
		return nil
	case !c.first():
		s.stray(c)
		return nil
	}
	data, err := s.records.join(c)
	if s.lost = err != nil; s.lost {
		return s.cutRecord(c, data, err)
	}
	switch c.kind() {
	case typeCommit:
		err = s.addCommit(c.position, data)
	case typeXAPrepare, typeXAComplete:
		err = s.trackXA(c, data)
	case typeNode: // only a commit record can tell whether it counts
	default:
		s.note(c.position, fmt.Sprintf("A record of unknown type %d was passed over, as MariaDB's own reader does.", c.kind()))
	}
	if err != nil && isFault(err) {
		s.runOpen = false
		s.damage(c.position, "A record cannot be read: %v.", err)
		return nil
	}
	return err
}

func (s *scanner) widenGap(position int64, cause error) error {
	switch {
	case errors.Is(cause, errFileEnd):
		return nil
	case !isFault(cause):
		return cause
	case !errors.Is(cause, s.gap.cause):
		s.closeGap()
		s.gap = gap{cause: cause, start: position}
	}
	s.gap.end = min(s.records.position, s.file.Size)
	s.lost, s.runOpen = true, false
	return nil
}

func (s *scanner) closeGap() {
	if s.gap.cause == nil {
		return
	}
	cause := s.gap.cause.Error()
	if errors.Is(s.gap.cause, errUnwritten) {
		cause = "they are blank, though the log goes on after them"
	}
	s.damage(s.gap.start, "Bytes %d to %d cannot be read: %s. Transactions written there are missing.", s.gap.start, s.gap.end, cause)
	s.gap = gap{}
}

func (s *scanner) nextFileHasData() bool {
	next := s.set.find(s.file, s.Number+1)
	if next == nil {
		return false
	}
	w := s.set.walk(next, PageSize)
	c, err := w.next()
	for err == nil && c.aside() {
		c, err = w.next()
	}
	return err == nil
}

// stray handles a continuation chunk outside any record.
func (s *scanner) stray(c chunk) {
	switch {
	case !s.lost:
		s.runOpen = false
		s.damage(c.position, "A record's start is missing.")
	case c.position < 2*PageSize && c.kind() == typeCommit && s.Number > 0 && s.set.find(s.file, s.Number-1) == nil:
		s.note(c.position, "The file begins with the end of a transaction from "+fileName(s.Number-1)+". Add that file to see it.")
	}
	s.lost = !c.last()
}

// cutRecord keeps the whole events of a commit record that does not end.
func (s *scanner) cutRecord(first chunk, data []byte, cause error) error {
	if !isFault(cause) {
		return cause
	}
	isCommit := first.kind() == typeCommit
	if c, err := parseCommit(data); isCommit && err == nil {
		s.addInline(first.position, len(wholeEvents(c.inline)))
	}
	s.runOpen = false
	switch {
	case isCommit && errors.Is(cause, errUnwritten):
		s.note(first.position, "The written data ends inside a transaction, as in a copy taken while the server was writing.")
	case isCommit:
		s.damage(first.position, "A transaction is incomplete: %v.", cause)
	case errors.Is(cause, errInterrupted), errors.Is(cause, errTooLarge), errors.Is(cause, errCutFile):
		s.damage(first.position, "A record is incomplete: %v.", cause)
	}
	return nil
}

func (s *scanner) trackXA(c chunk, data []byte) error {
	xid, err := parseXID(data)
	if err != nil {
		return err
	}
	delete(s.history.prepared, xid)
	if c.kind() == typeXAPrepare {
		s.history.prepared[xid] = pendingXA{PreparedXA{xid, c.position}, s.Stream, s.Size}
	}
	return nil
}
