package event

import (
	"binlens/core/gtid"
	"binlens/core/wire"
)

// GTIDEvent opens a transaction. Fields that its server does not log are zero.
type GTIDEvent struct {
	GTID  gtid.GTID
	Flags uint8 // each vendor has its own bits

	// MySQL logs these.
	LastCommitted, SequenceNumber     int64  // the logical clock, from 5.7
	ImmediateCommit, OriginalCommit   uint64 // µs since 1970, from 8.0
	TransactionLength                 uint64 // bytes, this event included
	ImmediateVersion, OriginalVersion uint32 // as Format.Version
	CommitGroupTicket                 uint64

	// MariaDB logs these.
	CommitID                uint64 // shared by a group commit
	Standalone              bool   // one statement with no COMMIT
	PreparedXA, CompletedXA bool   // ends in XA PREPARE; is XA COMMIT or XA ROLLBACK
	XA                      XAID   // with either of those
	Alter                   Alter
	ThreadID                uint32 // from 11.5

	// lastTag outlives untagged events, so that a repeated tag is not allocated again.
	lastTag string
}

// Bits of a MariaDB GTIDEvent's Flags.
const (
	MariaStandalone    = 1 << iota // no COMMIT follows
	MariaGroupCommit               // has a commit id
	MariaTransactional             // can be rolled back safely
	MariaAllowParallel             // a replica may apply it optimistically
	MariaWaited                    // met a lock wait on the source
	MariaDDL                       // holds DDL
	MariaPreparedXA                // ends in XA PREPARE
	MariaCompletedXA               // is XA COMMIT or XA ROLLBACK
)

// MariaDB's second byte of GTID flags.
const (
	extraMultiEngine = 1 << iota
	extraStartAlter
	extraCommitAlter
	extraRollbackAlter
	extraThreadID
)

const (
	mySQLGTIDFlagNames nameList = "MAY_HAVE_STATEMENTS"
	mariaGTIDFlagNames nameList = "STANDALONE GROUP_COMMIT_ID TRANSACTIONAL ALLOW_PARALLEL WAITED DDL PREPARED_XA COMPLETED_XA"
	extraFlagNames     nameList = "MULTI_ENGINE START_ALTER COMMIT_ALTER ROLLBACK_ALTER THREAD_ID"

	logicalClockCode = 2

	// The top bit of an immediate value says that a different original one follows.
	originalCommitFollows  = 1 << 55
	originalVersionFollows = 1 << 31
)

// Alter marks a phase of an ALTER that MariaDB logged twice, under
// binlog_alter_two_phase. Only the Commit phase changes the table.
type Alter struct {
	Start, Commit, Rollback bool
	StartNumber             uint64 // in the later phase, the GTID number of the first
}

func (a *Alter) read(c *wire.Cursor, flags uint8) {
	a.Start = flags&extraStartAlter != 0
	a.Commit = flags&extraCommitAlter != 0
	a.Rollback = flags&extraRollbackAlter != 0
	if a.Commit || a.Rollback {
		a.StartNumber = c.U64("Sequence number of START ALTER")
	}
}

// Parse decodes a GTID event of either vendor. It allocates only for a tag
// that differs from the last one it saw.
func (e *GTIDEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	tag := e.lastTag
	*e = GTIDEvent{}
	e.lastTag = tag
	var c wire.Cursor
	c.Reset(data, HeaderSize, tr)
	switch typeOf(data) {
	case MariaGTID:
		e.GTID.Kind, e.GTID.Server = gtid.MariaDB, le.Uint32(data[serverIDOffset:])
		e.readMariaDB(&c)
	case TaggedGTID:
		e.GTID.Kind = gtid.MySQL
		e.readTagged(&c)
	case AnonymousGTID:
		e.readMySQL(&c)
		e.GTID.Kind, e.GTID.UUID, e.GTID.Number = gtid.Anonymous, [16]byte{}, 0
	default:
		e.GTID.Kind = gtid.MySQL
		e.readMySQL(&c)
	}
	return c.Err()
}

func (e *GTIDEvent) readMySQL(c *wire.Cursor) {
	e.Flags = c.U8("GTID flags")
	if c.Tracing() {
		c.Show(flagsText(uint64(e.Flags), mySQLGTIDFlagNames))
	}
	readUUID(c, &e.GTID.UUID)
	e.GTID.Number = le.Uint64(c.Number("Transaction number", 8))
	if c.Left() == 0 || c.Peek() != logicalClockCode {
		return
	}
	c.U8("Logical clock code")
	e.LastCommitted = int64(le.Uint64(c.Number("Last committed", 8)))
	e.SequenceNumber = int64(le.Uint64(c.Number("Sequence number", 8)))
	if c.Left() > 0 {
		e.readCommitTimes(c)
	}
	if c.Left() > 0 {
		e.TransactionLength = c.Packed("Transaction length")
	}
	if c.Left() > 0 {
		e.readVersions(c)
	}
	if c.Left() >= 8 {
		e.CommitGroupTicket = c.U64("Commit group ticket")
	}
}

func readUUID(c *wire.Cursor, id *[16]byte) {
	if b := c.Bytes("Server UUID", len(id)); len(b) == len(id) {
		*id = [16]byte(b)
	}
	if c.Tracing() {
		c.Show(string(gtid.AppendUUID(nil, *id)))
	}
}

func (e *GTIDEvent) readCommitTimes(c *wire.Cursor) {
	b := c.Number("Immediate commit time", 7)
	immediate := uint64(le.Uint32(b)) | uint64(le.Uint32(b[3:]))<<24
	e.ImmediateCommit = immediate &^ originalCommitFollows
	e.OriginalCommit = e.ImmediateCommit
	if c.Tracing() {
		c.Show(microsText(e.ImmediateCommit))
	}
	if immediate&originalCommitFollows != 0 {
		e.OriginalCommit = c.Uint("Original commit time", 7)
		if c.Tracing() {
			c.Show(microsText(e.OriginalCommit))
		}
	}
}

func (e *GTIDEvent) readVersions(c *wire.Cursor) {
	immediate := le.Uint32(c.Number("Immediate server version", 4))
	e.ImmediateVersion = immediate &^ originalVersionFollows
	e.OriginalVersion = e.ImmediateVersion
	if c.Tracing() {
		c.Show(versionText(e.ImmediateVersion))
	}
	if immediate&originalVersionFollows != 0 {
		e.OriginalVersion = c.U32("Original server version")
		if c.Tracing() {
			c.Show(versionText(e.OriginalVersion))
		}
	}
}

func (e *GTIDEvent) readMariaDB(c *wire.Cursor) {
	e.GTID.Number = le.Uint64(c.Number("Sequence number", 8))
	e.GTID.Domain = le.Uint32(c.Number("Domain id", 4))
	e.Flags = c.U8("GTID flags")
	if c.Tracing() {
		c.Show(flagsText(uint64(e.Flags), mariaGTIDFlagNames))
	}
	e.Standalone = e.Flags&MariaStandalone != 0
	e.PreparedXA = e.Flags&MariaPreparedXA != 0
	e.CompletedXA = e.Flags&MariaCompletedXA != 0
	if e.Flags&MariaGroupCommit != 0 {
		e.CommitID = le.Uint64(c.Number("Commit id", 8))
	}
	if e.PreparedXA || e.CompletedXA {
		e.XA.read(c, 1)
	}
	// Zeros pad the body to its fixed size, and read as no extra flags.
	if c.Left() > 0 && c.Peek() != 0 {
		e.readMariaExtras(c)
	}
}

func (e *GTIDEvent) readMariaExtras(c *wire.Cursor) {
	flags := uint8(readFlags(c, "Extra flags", 1, extraFlagNames))
	if flags&extraMultiEngine != 0 {
		c.U8("Extra engines")
	}
	e.Alter.read(c, flags)
	if flags&extraThreadID != 0 && c.Left() >= 4 {
		e.ThreadID = le.Uint32(c.Number("Thread id", 4))
	}
}
