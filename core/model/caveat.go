package model

// CaveatKind is a way in which the open logs can make an answer incomplete or misleading.
type CaveatKind string

// The kinds of caveat.
const (
	CaveatDamage      CaveatKind = "damage"      // damage, gaps, or indexing that was stopped
	CaveatServers     CaveatKind = "servers"     // several servers may have logged the same change
	CaveatStatements  CaveatKind = "statements"  // writes logged without their rows
	CaveatUncommitted CaveatKind = "uncommitted" // logged changes that did not commit
	CaveatSchema      CaveatKind = "schema"      // unknown column names
	CaveatPartial     CaveatKind = "partial"     // row images that leave out columns
)

// Caveat is one reason not to take an answer as the whole truth.
type Caveat struct {
	Kind  CaveatKind `json:"kind"`
	Label string     `json:"label"` // a few words
	Text  string     `json:"text"`  // whole sentences
	// Filter selects the events concerned, if a filter can.
	Filter string `json:"filter,omitempty"`
}
