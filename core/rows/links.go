package rows

import (
	"slices"
	"strings"

	"binlens/core/event"
	"binlens/core/value"
)

// Flags of table maps.
const (
	mapReferred    = 1 << 1  // MySQL: a foreign key refers to a table of the statement
	mapHasTriggers = 1 << 14 // MariaDB
)

// Trigger is one that a table has at an event, or at the end of the logs.
type Trigger struct {
	Name    string
	When    string // such as "AFTER INSERT"
	Dropped bool   // by the end of the logs
}

func (t Trigger) String() string { return t.Name + " (" + t.When + ")" }

// FiresOn reports whether an operation sets the trigger off.
func (t Trigger) FiresOn(op event.Op) bool {
	return strings.Contains(t.When, strings.ToUpper(op.String()))
}

// Cascade is a foreign key that changes the rows of a child table along with their parent.
type Cascade struct {
	DB, Child string
	Columns   []string // of the parent; nil if unknown
	Actions   string   // such as "ON DELETE CASCADE ON UPDATE SET NULL"
	// Later says that it was made after the event, and Dropped that it is gone by the end of the logs.
	Later, Dropped bool
}

func (c Cascade) String() string { return c.DB + "." + c.Child + " (" + c.Actions + ")" }

// OnDelete reports whether deleting a parent deletes or alters its children.
func (c Cascade) OnDelete() bool { return strings.Contains(c.Actions, "ON DELETE") }

// ClearsOnUpdate reports whether children lose their parent when its key changes.
func (c Cascade) ClearsOnUpdate() bool { return strings.Contains(c.Actions, "ON UPDATE SET") }

// FollowsUpdate reports whether children take their parent's new key.
func (c Cascade) FollowsUpdate() bool { return strings.Contains(c.Actions, "ON UPDATE CASCADE") }

// HasTriggers reports whether a definition or the table map shows a trigger.
func (t *Table) HasTriggers() bool { return len(t.Triggers) > 0 || t.HasUnknownTriggers() }

// HasUnknownTriggers reports whether the table map shows triggers that nothing defines.
func (t *Table) HasUnknownTriggers() bool {
	return t.MariaDB && t.Flags&mapHasTriggers != 0 && len(t.Triggers) == 0
}

// MayBeParent reports whether the table map says that a foreign key refers to
// the table, or to another one in the same statement.
func (t *Table) MayBeParent() bool { return !t.MariaDB && t.Flags&mapReferred != 0 }

// Defined reports whether a definition describes the table, beyond what its table map does.
func (t *Table) Defined() bool {
	return slices.ContainsFunc(t.Columns, func(c value.Column) bool { return c.Declared != "" })
}
