package value_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/core/value"
)

// Package rows tests values against real servers. These tests need none.

func present(c value.Column, raw string) value.Value {
	c.Prepare(80402)
	return value.Value{Col: &c, State: value.Present, Raw: []byte(raw)}
}

func ExampleValue_AppendText() {
	v := value.Value{Col: &value.Column{Type: value.TypeLong}, State: value.Present, Raw: []byte{0x00, 0x28, 0x6b, 0xee}}
	text, reading := v.AppendText(nil)
	_, unsigned := v.Integers()
	fmt.Printf("%s (%s), or %d\n", text, reading, unsigned)
	// Output: -294967296 (sign unknown), or 4000000000
}

func ExampleValue_AppendSQLMatch() {
	column := value.Column{Type: value.TypeVarchar, Length: 20, Charset: charset.Latin1}
	v := value.Value{Col: &column, State: value.Present, Raw: []byte("5 \x80")}
	condition, _ := v.AppendSQLMatch(nil, "`price`", value.MySQL)
	fmt.Println(string(condition))
	// Output: `price` = '5 €' AND CAST(`price` AS BINARY) = X'352080'
}

func ExampleAppendSQLString() {
	fmt.Println(string(value.AppendSQLString(nil, []byte("it's"))))
	fmt.Println(string(value.AppendSQLString(nil, []byte("a\nb"))))
	// Output:
	// 'it''s'
	// CONCAT(_utf8mb4'a',_utf8mb4 X'0A',_utf8mb4'b')
}

func TestEveryByteIsQuotedAtEveryPlace(t *testing.T) {
	for b := range byte(128) {
		for at := range 17 {
			text := strings.Repeat("x", at) + string(rune(b)) + "é" + strings.Repeat("y", 17-at)
			sql := string(value.AppendSQLString(nil, []byte(text)))
			if b < ' ' || b == '\\' || b == 0x7f {
				if strings.IndexByte(sql, b) >= 0 || !strings.Contains(sql, fmt.Sprintf("X'%02X'", b)) {
					t.Fatalf("%q gave %q", text, sql)
				}
			} else if sql != "'"+strings.ReplaceAll(text, "'", "''")+"'" {
				t.Fatalf("%q gave %q", text, sql)
			}
		}
	}
}

func TestTextAndSQL(t *testing.T) {
	for _, c := range []struct {
		column         value.Column
		raw, text, sql string
	}{
		{value.Column{Type: value.TypeInt24, Sign: value.Unsigned}, "\xff\xff\xff", "16777215", "16777215"},
		{value.Column{Type: value.TypeTime2, Scale: 2}, "\x7f\xff\xff\xe7", "-00:00:00.25", "'-00:00:00.25'"},
		{value.Column{Type: value.TypeTimestamp2, Scale: 3}, "\x00\x00\x00\x01\x09\xc4", "1970-01-01 00:00:01.250", "'1970-01-01 00:00:01.250'"},
		{value.Column{Type: value.TypeTimestamp2}, "\xff\xff\xff\xff", "2106-02-07 06:28:15", "'2106-02-07 06:28:15'"},
		{value.Column{Type: value.TypeYear}, "\x00", "0000", "'0000'"},
		{value.Column{Type: value.TypeFloat}, "\xff\xff\x7f\x7f", "3.4028235e38", "3.4028234663852886e38"},
		{value.Column{Type: value.TypeBit, Length: 10}, "\x01\x02", "258", "b'100000010'"},
		{value.Column{Type: value.TypeChar, Length: 4, Charset: charset.Binary}, "a", "0x61000000", "X'61000000'"},
		{value.Column{Type: value.TypeChar, Length: 4, Logical: value.Inet4}, "\x0a", "10.0.0.0", "'10.0.0.0'"},
		{value.Column{Type: value.TypeVarchar}, "é", "é", "_binary'é'"},
		{value.Column{Type: value.TypeVarchar}, "\x00a", "0x0061", "X'0061'"},
		{value.Column{Type: value.TypeEnum, Labels: []string{"2", "1"}}, "\x01", "2", "'2'"},
		{value.Column{Type: value.TypeEnum, Labels: []string{"a", "A"}}, "\x02", "A", "2"},
		{value.Column{Type: value.TypeEnum, Labels: []string{"a"}}, "\x00", "", "0"},
		{value.Column{Type: value.TypeSet, Labels: []string{"a"}}, "\x03", "3", "3"},
		{value.Column{Type: value.TypeJSON}, "", "null", "CAST('null' AS JSON)"},
		{value.Column{Type: value.TypeJSON}, "\x0f\xf6\x04\x03\x02\x81\x32", "1.50", "CAST(1.50 AS JSON)"},
	} {
		v := present(c.column, c.raw)
		text, _ := v.AppendText(nil)
		if sql, err := v.AppendSQL(nil, value.MySQL); string(text) != c.text || string(sql) != c.sql {
			t.Errorf("%s %x: %s and %s (%v), want %s and %s", c.column.TypeName(), c.raw, text, sql, err, c.text, c.sql)
		}
	}
}

func TestValuesWithoutExactSQL(t *testing.T) {
	json := value.Column{Type: value.TypeJSON}
	json.Prepare(80402)
	for _, c := range []struct {
		v    value.Value
		want error
	}{
		{value.Value{Col: &json}, value.ErrNotLogged},
		{value.Value{Col: &json, State: value.Diff}, value.ErrOnlyChanges},
		{present(json, "\x02\x09"), value.ErrUndecodable},
		{present(json, "\x0f\xfe\x01a"), value.ErrNoLiteral},
		{present(json, "\x0f\x0b\x08\x00\x00\x00\x00\x00\x02\x00\x00"), value.ErrNoLiteral}, // TIME'32:00:00'
		{present(value.Column{Type: value.TypeTiny}, "\x80"), value.ErrUnknownSign},
		{present(value.Column{Type: value.TypeDate}, "\xff\xff\xff"), value.ErrUndecodable},
		{present(value.Column{Type: value.TypeFloat}, "\x00\x00\xc0\x7f"), value.ErrNoLiteral},
	} {
		sql, err := c.v.AppendSQL([]byte("kept"), value.MySQL)
		match, matchErr := c.v.AppendSQLMatch([]byte("kept"), "c", value.MySQL)
		if !errors.Is(err, c.want) || !errors.Is(matchErr, c.want) || string(sql) != "kept" || string(match) != "kept" {
			t.Errorf("%s %x: %s (%v) and %s (%v), want %v", c.v.Col.Type, c.v.Raw, sql, err, match, matchErr, c.want)
		}
	}
}

func TestAccessors(t *testing.T) {
	if f, ok := present(value.Column{Type: value.TypeDecimal, Precision: 3, Scale: 2}, "\x81\x32").Float(); f != 1.5 || !ok {
		t.Errorf("DECIMAL 1.50 is %v, %v", f, ok)
	}
	if _, ok := present(value.Column{Type: value.TypeTiny}, "\x80").Float(); ok {
		t.Error("an integer of unknown sign gave a number")
	}
	stamp, _ := present(value.Column{Type: value.TypeTimestamp2, Scale: 2}, "\x00\x00\x00\x02\x19").Time()
	if us, ok := stamp.UnixMicro(); us != 2_250_000 || !ok {
		t.Errorf("%+v is at %d, %v", stamp, us, ok)
	}
	zero, _ := present(value.Column{Type: value.TypeDate}, "\x00\x00\x00").Time()
	if _, ok := zero.UnixMicro(); ok {
		t.Error("the zero date is in the calendar")
	}
	if got, _ := present(value.Column{Type: value.TypeVector}, "\x00\x00\xc0\x3f").Vector(); !slices.Equal(got, []float32{1.5}) {
		t.Errorf("the vector is %v", got)
	}
	if got := present(value.Column{Type: value.TypeChar, Length: 2, Charset: charset.Binary}, "a").AppendBytes(nil); string(got) != "a\x00" {
		t.Errorf("BINARY(2) holds %q", got)
	}
}
