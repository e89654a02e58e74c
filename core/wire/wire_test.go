package wire_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"binlens/core/wire"
)

func Example() {
	var trace wire.Trace
	c := wire.NewCursor([]byte("\x2a\x00\x04shop\x01"), 0, &trace)
	c.U16("Id")
	c.Text("Name", int(c.Packed("Name length")))
	c.U32("Flags")
	for _, f := range trace.Fields {
		fmt.Printf("%d-%d %s = %s\n", f.Start, f.End, f.Name, f.Value)
	}
	fmt.Println(c.Err())
	// Output:
	// 0-2 Id = 42
	// 2-3 Name length = 4
	// 3-7 Name = shop
	// Flags at byte 7 is cut short
}

// bothWays runs a test with and without a trace, which take different paths.
func bothWays(t *testing.T, buf string, test func(t *testing.T, c *wire.Cursor)) {
	for name, trace := range map[string]*wire.Trace{"plain": nil, "traced": {}} {
		t.Run(name, func(t *testing.T) {
			c := wire.NewCursor([]byte(buf), 0, trace)
			test(t, &c)
		})
	}
}

func TestIntegers(t *testing.T) {
	const buf = "\x01" + "\x01\x02" + "\x01\x02\x03" + "\x01\x02\x03\x04" + "\x01\x02\x03\x04\x05\x06\x07\xff" +
		"\xfc\x01\x02" + "\xfd\x01\x02\x03" + "\xfe\x01\x02\x03\x04\x05\x06\x07\x08" + "\xfa"
	want := [...]uint64{1, 0x0201, 0x030201, 0x04030201, 0xff07060504030201, 0x0201, 0x030201, 0x0807060504030201, 250}
	bothWays(t, buf, func(t *testing.T, c *wire.Cursor) {
		got := [...]uint64{
			uint64(c.U8("")), uint64(c.U16("")), c.Uint("", 3), uint64(c.U32("")), c.U64(""),
			c.Packed(""), c.Packed(""), c.Packed(""), c.Packed(""),
		}
		if got != want || c.Err() != nil || c.Left() != 0 {
			t.Errorf("got %x, %v, with %d bytes left", got, c.Err(), c.Left())
		}
	})
	if got := wire.BigUint([]byte{1, 2, 3}); got != 0x010203 {
		t.Errorf("BigUint gives %x", got)
	}
}

func TestTheFirstFailureStays(t *testing.T) {
	for name, read := range map[string]func(*wire.Cursor){
		"too long":     func(c *wire.Cursor) { c.U32("bad") },
		"negative":     func(c *wire.Cursor) { c.Bytes("bad", -1) },
		"overflowing":  func(c *wire.Cursor) { c.Text("bad", math.MaxInt) },
		"not packed":   func(c *wire.Cursor) { c.Packed("bad") },
		"unterminated": func(c *wire.Cursor) { c.Terminated("bad") },
		"rejected":     func(c *wire.Cursor) { c.U16("bad"); c.Reject("bad", 2, "is wrong") },
	} {
		bothWays(t, "\x01\xfb\x03\x04", func(t *testing.T, c *wire.Cursor) {
			c.U8("good")
			read(c)
			if c.U8("later") != 0 || c.U64("later") != 0 || c.Packed("later") != 0 || c.Peek() != 0 || c.Left() != 0 {
				t.Errorf("%s: reads go on after a failure", name)
			}
			if e, ok := errors.AsType[*wire.Error](c.Err()); !ok || e.Field != "bad" || e.Offset != 1 {
				t.Errorf("%s: got %v", name, c.Err())
			}
		})
	}
}

func TestViewsCannotGrowIntoTheNextField(t *testing.T) {
	bothWays(t, "abcd", func(t *testing.T, c *wire.Cursor) {
		if b := c.Bytes("", 2); cap(b) != 2 {
			t.Errorf("capacity %d", cap(b))
		}
	})
}

func TestStartPastTheEnd(t *testing.T) {
	c := wire.NewCursor([]byte("ab"), 19, nil)
	if c.Left() != 0 || c.U8("first") != 0 || c.Err() == nil {
		t.Errorf("%d bytes left, error %v", c.Left(), c.Err())
	}
}

func TestGroups(t *testing.T) {
	var trace wire.Trace
	c := wire.NewCursor([]byte("\x07ab\x00\x01\xff"), 0, &trace)
	c.Begin("Group")
	c.U8("Code")
	c.Terminated("Name")
	c.U8("On")
	c.Show("yes")
	c.EndSummary("Code")
	c.Text("Not text", 1)
	want := []wire.Field{
		{Name: "Group", Value: "ab, yes", End: 5, Children: []wire.Field{
			{Name: "Code", Value: "7", End: 1},
			{Name: "Name", Value: "ab", Start: 1, End: 4},
			{Name: "On", Value: "yes", Start: 4, End: 5},
		}},
		{Name: "Not text", Value: "ff", Start: 5, End: 6},
	}
	if !reflect.DeepEqual(trace.Fields, want) {
		t.Errorf("got %+v", trace.Fields)
	}
}

func TestGroupsEndWhereReadingFailed(t *testing.T) {
	var trace wire.Trace
	c := wire.NewCursor([]byte("abc"), 0, &trace)
	for _, group := range []string{"Cut", "Not reached"} {
		c.Begin(group)
		c.U8("Short")
		c.U32("Long")
		c.End()
	}
	want := []wire.Field{{Name: "Cut", End: 1, Children: []wire.Field{{Name: "Short", Value: "97", End: 1}}}}
	if !reflect.DeepEqual(trace.Fields, want) {
		t.Errorf("got %+v", trace.Fields)
	}
}

func TestLongValuesAreCut(t *testing.T) {
	var trace wire.Trace
	c := wire.NewCursor([]byte(strings.Repeat("€", 500)), 0, &trace)
	c.Bytes("Bytes", 300)
	c.Text("Text", 1200)
	for i, want := range []string{
		strings.Repeat("e282ac", 10) + "e282… (268 more bytes)",
		strings.Repeat("€", 341) + "… (177 more bytes)",
	} {
		if got := trace.Fields[i].Value; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
