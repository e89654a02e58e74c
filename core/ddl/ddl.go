// Package ddl parses the statements that define MySQL and MariaDB tables.
//
// It reads what a server has already accepted, so it keeps what decides a
// table's columns, keys, triggers and cascades, and passes over the rest:
// expressions, comments, storage options and partitioning. A clause that it
// does not know and that might move a column is an error.
package ddl

import "binlens/core/sqltext"

// MaxClauses limits the columns, keys and changes in one statement.
// Servers allow 4,096 columns.
const MaxClauses = 8192

// Statement is one of the pointer types in this file.
type Statement interface{ statement() }

// CreateTable is CREATE TABLE in any form, or CREATE SEQUENCE.
type CreateTable struct {
	Name                              sqltext.TableName
	Temporary, OrReplace, IfNotExists bool
	Changes                                             // what it adds to an empty table
	Like                              sqltext.TableName // zero without LIKE
	Select                            *Select
}

// AlterTable is ALTER TABLE, CREATE INDEX or DROP INDEX.
type AlterTable struct {
	Name     sqltext.TableName
	IfExists bool
	Changes
	RenameTo sqltext.TableName
	SplitOff sqltext.TableName // made by CONVERT PARTITION ... TO TABLE
	Absorbed sqltext.TableName // removed by CONVERT TABLE ... TO PARTITION
	// MovesRows is set when rows may come or go with a partition or a tablespace.
	MovesRows bool
}

// RenameTables is RENAME TABLE. Its steps apply one after another.
type RenameTables struct {
	IfExists bool
	Steps    []struct{ From, To sqltext.TableName }
}

// DropTables is DROP TABLE or DROP SEQUENCE.
type DropTables struct {
	Names     []sqltext.TableName
	Temporary bool
}

// Database is CREATE, ALTER or DROP DATABASE.
type Database struct {
	Verb                     sqltext.Kind
	Name, Charset, Collation string
	OrReplace, IfNotExists   bool
}

// CreateTrigger is CREATE TRIGGER.
type CreateTrigger struct {
	Name  string
	Table sqltext.TableName
	When  string // such as "AFTER INSERT"
}

// DropTrigger is DROP TRIGGER.
type DropTrigger struct{ DB, Name string }

func (*CreateTable) statement()   {}
func (*AlterTable) statement()    {}
func (*RenameTables) statement()  {}
func (*DropTables) statement()    {}
func (*Database) statement()      {}
func (*CreateTrigger) statement() {}
func (*DropTrigger) statement()   {}

// DefaultCharset stands for CHARACTER SET DEFAULT: that of the enclosing scope.
const DefaultCharset = "default"

// BinaryCollation stands for the BINARY attribute: the _bin collation of any character set.
const BinaryCollation = "bin"

// Changes are the clauses of one statement. A server applies them together,
// not in turn, so they are grouped by kind.
type Changes struct {
	Columns         []ColumnChange // ADD, CHANGE and MODIFY, in order
	DropColumns     []Target
	RenameColumns   []Rename
	Keys            []Key
	DropKeys        []Target
	RenameKeys      []Rename
	ForeignKeys     []ForeignKey
	DropForeignKeys []string
	DropConstraints []string // unique keys, foreign keys or checks
	Visibility      []Visibility
	NotNull         []string // columns of an application-time period

	Charset, Collation, ConvertTo, Engine string // "" when not given
	AddVersioning, DropVersioning         bool
}

// Target names something to drop.
type Target struct {
	Name     string
	IfExists bool
}

// Rename gives a column or key a new name.
type Rename struct {
	From, To string
	IfExists bool
}

// Visibility is ALTER COLUMN ... SET VISIBLE or INVISIBLE.
type Visibility struct {
	Column    string
	Invisible bool
}

// ColumnChange adds a column, or replaces the one named Old.
type ColumnChange struct {
	Column
	Old         string
	First       bool
	After       string
	Conditional bool // IF EXISTS or IF NOT EXISTS
}

// Moves reports whether the change says where the column goes.
func (c *ColumnChange) Moves() bool { return c.First || c.After != "" }

// Nullability is what a definition says about NULL.
type Nullability uint8

// The kinds of nullability.
const (
	NullUnstated Nullability = iota
	Null
	NotNull
)

// Column is a column definition.
type Column struct {
	Name               string
	Type               Type
	Charset, Collation string // "" when left to the table
	Null               Nullability

	HasDefault, OnUpdate, AutoIncrement    bool
	Generated, Invisible, RowStart, RowEnd bool
	Stored                                 bool // of a generated column: not VIRTUAL
}

// PrimaryName is the name of every primary key.
const PrimaryName = "PRIMARY"

// Key is an index definition.
type Key struct {
	Name        string // "" when left to the server
	Parts       []KeyPart
	Unique      bool
	Hash        bool // USING HASH
	Search      bool // FULLTEXT, SPATIAL or VECTOR: of no use for finding a given row
	Implicit    bool // made for a foreign key, unless another index serves
	Overlaps    bool // unique only together with a period
	IfNotExists bool
}

// KeyPart is a column of a key, or an expression when Column is empty.
type KeyPart struct {
	Column string
	Prefix int
}

// ForeignKey is a reference to a parent table.
type ForeignKey struct {
	Name    string // "" when left to the server
	Parent  sqltext.TableName
	Columns []string // of the parent; nil when not given
	Actions string   // those that change child rows, such as "ON DELETE CASCADE"
}

// Select is the query of CREATE TABLE ... SELECT.
type Select struct {
	Items []SelectItem      // nil when the column names cannot be told
	From  sqltext.TableName // zero unless the query reads just one table
}

// SelectItem is one result column, or all those of the table when Name is empty.
type SelectItem struct {
	Name   string
	Source string // the column that it copies; "" for an expression
}
