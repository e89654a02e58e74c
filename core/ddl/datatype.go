package ddl

import (
	"strings"

	"binlens/core/charset"
	"binlens/core/sqltext"
)

// dataType reads the name and arguments of a column's type.
func (p *parser) dataType(col *Column) {
	mode := p.ctx.Mode
	if p.Peek().Is(".") {
		mode = schemaMode(p.Take().Value(), mode)
		p.Take()
	}
	start := p.Cursor
	name := p.typeName(col)
	t, cs := namedType(modeSynonym(name, mode, p.Token.Is("(")))
	if t.Family == Unknown {
		p.Cursor = start
		p.fail("a column type")
	}
	if cs != nil {
		col.Charset = cs.Name
	}
	if name == "serial" {
		col.Null, col.AutoIncrement = NotNull, true
	}
	if p.Token.Is("(") {
		p.typeArguments(&t, name)
	}
	col.Type = t
}

// schemaMode returns the sql_mode that a qualifier such as mariadb_schema.date selects.
func schemaMode(qualifier string, mode sqltext.Mode) sqltext.Mode {
	mode &^= sqltext.Oracle | sqltext.MaxDB
	switch strings.ToLower(qualifier) {
	case "oracle_schema":
		mode |= sqltext.Oracle
	case "maxdb_schema":
		mode |= sqltext.MaxDB
	}
	return mode
}

// typeName reads a type's name of one or more words, and returns it as one.
func (p *parser) typeName(col *Column) string {
	if p.Accept("NATIONAL") || p.Token.IsAny("NCHAR", "NVARCHAR") {
		col.Charset = charset.UTF8MB3.Name
	}
	name := strings.ToLower(p.Take().Value())
	switch name {
	case "char", "character", "nchar":
		if p.AcceptAny("VARYING", "VARCHAR", "VARCHARACTER") {
			return "varchar"
		}
	case "double":
		p.Accept("PRECISION")
	case "long":
		if p.Accept("VARBINARY") {
			return "mediumblob"
		}
		if !p.Accept("CHAR", "VARYING") && !p.Accept("CHARACTER", "VARYING") {
			p.AcceptAny("VARCHAR", "VARCHARACTER")
		}
	}
	return name
}

// modeSynonym replaces a name whose meaning depends on sql_mode or on having arguments.
func modeSynonym(name string, mode sqltext.Mode, arguments bool) string {
	oracle := mode&sqltext.Oracle != 0
	switch {
	case name == "real" && mode&sqltext.RealAsFloat != 0:
		return "float"
	case name == "number" && !arguments:
		return "double"
	case name == "blob" && oracle && !arguments:
		return "longblob"
	case name == "date" && oracle, name == "timestamp" && mode&sqltext.MaxDB != 0:
		return "datetime"
	}
	return name
}

// namedType returns a type with its default arguments, and the character set that its name implies.
func namedType(name string) (Type, *charset.Charset) {
	switch name {
	case "char", "character", "nchar":
		return Type{Family: Char, Length: 1}, nil
	case "binary":
		return Type{Family: Char, Length: 1}, charset.Binary
	case "varchar", "varcharacter", "nvarchar", "varchar2":
		return Type{Family: Varchar}, nil
	case "varbinary", "raw":
		return Type{Family: Varchar}, charset.Binary
	case "tinytext":
		return Type{Family: Text, Size: 1}, nil
	case "text":
		return Type{Family: Text, Size: 2}, nil
	case "mediumtext", "long":
		return Type{Family: Text, Size: 3}, nil
	case "longtext", "clob":
		return Type{Family: Text, Size: 4}, nil
	case "tinyblob", "blob", "mediumblob", "longblob":
		t, _ := namedType(strings.TrimSuffix(name, "blob") + "text")
		return t, charset.Binary
	case "json":
		return Type{Family: Text, Size: 4, JSON: true}, charset.UTF8MB4
	case "geometry", "point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon",
		"geometrycollection", "geomcollection":
		return Type{Family: Geometry, Shape: name}, nil
	}
	return scalarType(name), nil
}

func scalarType(name string) Type {
	switch name {
	case "tinyint", "int1", "bool", "boolean":
		return Type{Family: Integer, Size: 1}
	case "smallint", "int2":
		return Type{Family: Integer, Size: 2}
	case "mediumint", "int3", "middleint":
		return Type{Family: Integer, Size: 3}
	case "int", "integer", "int4":
		return Type{Family: Integer, Size: 4}
	case "bigint", "int8", "serial":
		return Type{Family: Integer, Size: 8, Unsigned: name == "serial"}
	case "decimal", "dec", "numeric", "fixed", "number":
		return Type{Family: Decimal, Length: 10}
	case "float", "float4":
		return Type{Family: Float, Size: 4}
	case "double", "float8", "real":
		return Type{Family: Float, Size: 8}
	case "bit":
		return Type{Family: Bit, Length: 1}
	case "vector":
		return Type{Family: Vector, Length: 2048}
	}
	return Type{Family: plainFamily(name)}
}

func plainFamily(name string) Family {
	if name == "sql_tsi_year" {
		return Year
	}
	for _, f := range [...]Family{Year, Date, Time, Datetime, Timestamp, Enum, Set, UUID, Inet4, Inet6} {
		if t := (Type{Family: f}); t.name(false) == name {
			return f
		}
	}
	return Unknown
}

// maxFloatBits is the largest p for which FLOAT(p) is not a DOUBLE.
const maxFloatBits = 24

func (p *parser) typeArguments(t *Type, name string) {
	p.expect("(")
	defer p.expect(")")
	if t.Family == Enum || t.Family == Set {
		p.labels(t)
		return
	}
	n := p.number()
	switch {
	case p.Accept(","):
		t.Length, t.Scale = n, p.number()
		if t.Family == Decimal && n == 0 {
			t.Length = 10
		}
	case t.Family == Time, t.Family == Datetime, t.Family == Timestamp:
		t.Scale = n
	case t.Family == Float:
		if n > maxFloatBits {
			t.Size = 8
		}
	case t.Family == Char, t.Family == Varchar:
		t.Length = n
	case t.Family == Integer, t.Family == Year && n == shortYearWidth:
		t.Width = min(n, maxWidth)
	case n == 0, t.Family == Year: // a default
	case name == "text" || name == "blob":
		t.Size, t.Length = 0, n
	default:
		t.Length = n
	}
}

func (p *parser) labels(t *Type) {
	for more := true; more; more = p.Accept(",") {
		if p.Token.Type != sqltext.String && p.Token.Type != sqltext.Binary {
			p.fail("a label")
		}
		label := p.Take()
		t.Labels = append(t.Labels, Label{Text: label.Value(), Raw: label.Type == sqltext.Binary})
	}
}
