package model

// Lag says what could make a replica of these logs fall behind.
type Lag struct {
	Suspects []LagSuspect `json:"suspects"`
	// Cost is that of all transactions together.
	Cost int64 `json:"cost"`
	// Keyless counts the updates and deletes of tables that a replica must scan,
	// most first. Many small ones can cost more than any suspect.
	Keyless     []TableActivity `json:"keyless"`
	Parallelism LagParallelism  `json:"parallelism"`
	Delay       LagDelay        `json:"delay"`
}

// LagCause is the main reason for a transaction's replay cost.
type LagCause string

// The causes.
const (
	LagNoKey      LagCause = "no key"
	LagWeakKey    LagCause = "no primary key"
	LagUnknownKey LagCause = "key unknown"
	LagRows       LagCause = "rows"
	LagBytes      LagCause = "size"
	LagDDL        LagCause = "DDL"
	LagStatement  LagCause = "statement"
)

// LagSuspect is a transaction that is likely to be slow to replay.
type LagSuspect struct {
	Transaction
	// Cost is an estimate for ranking, in which inserting one small row is 1.
	Cost   int64    `json:"cost"`
	Cause  LagCause `json:"cause"`
	Reason string   `json:"reason"`
}

// LagParallelism is how many transactions the log lets a replica apply at once.
// A round is a run of transactions of which none waits for another.
type LagParallelism struct {
	// Basis is LogicalClock or GroupCommit, or empty if the logs have neither.
	Basis        string     `json:"basis"`
	Transactions int64      `json:"transactions"`
	Rounds       int64      `json:"rounds"`
	Widest       int64      `json:"widest"`
	Widths       []LagWidth `json:"widths"`
}

// The bases of parallelism: MySQL's and MariaDB's.
const (
	LogicalClock = "logical clock"
	GroupCommit  = "group commit"
)

// LagWidth counts the transactions in rounds of Min to Max transactions.
type LagWidth struct {
	Min          int64 `json:"min"`
	Max          int64 `json:"max"`
	Transactions int64 `json:"transactions"`
	Seq          int64 `json:"seq"` // begins the widest such round
}

// LagDelay is how long after their first commit transactions committed on the
// server that wrote these logs. Lengths are in microseconds.
type LagDelay struct {
	Stamped int64 `json:"stamped"` // transactions with both commit timestamps
	// Replicated counts those whose timestamps differ. Of them, Early ones
	// committed here first, which shows that the clocks disagree.
	Replicated int64    `json:"replicated"`
	Early      int64    `json:"early"`
	Mean       int64    `json:"mean"`
	Worst      LagPoint `json:"worst"`
	// Points holds the worst delay in each Step seconds from Start, by the transactions' own times.
	Start  int64      `json:"start"`
	Step   int64      `json:"step"`
	Points []LagPoint `json:"points"`
}

// LagPoint is the delay of one transaction.
type LagPoint struct {
	Seq   int64 `json:"seq"`
	Delay int64 `json:"delay"`
}
