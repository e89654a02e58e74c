package jsonb_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"binlens/core/value/jsonb"
)

// price is JSON_OBJECT('d', 1.50) as MySQL 8.4 logs it.
const price = "\x00\x01\x00\x12\x00\x0b\x00\x01\x00\x0f\x0c\x00d\xf6\x04\x03\x02\x81\x32"

const (
	one        = "\x05\x01\x00"
	emptyArray = "\x02\x00\x00\x04\x00"
)

func change(op jsonb.Op, path, value string) string {
	logged := string([]byte{byte(op), byte(len(path))}) + path
	if op != jsonb.Remove {
		logged += string([]byte{byte(len(value))}) + value
	}
	return logged
}

func ExampleApply() {
	changes := change(jsonb.Insert, "$.a", emptyArray) + change(jsonb.Insert, "$.a[0]", one)
	patched, _ := jsonb.Apply(nil, []byte(price), []byte(changes))
	doc, _ := jsonb.Parse(patched)
	fmt.Println(string(doc.AppendText(nil, jsonb.MySQL8)))
	// Output: {"a": [1], "d": 1.50}
}

func ExampleAppendDiffs() {
	diffs, _ := jsonb.ParseDiffs([]byte(change(jsonb.Replace, "$.a", one) + change(jsonb.Remove, "$.b", "")))
	fmt.Println(string(jsonb.AppendDiffs(nil, diffs)))
	// Output: [{"op": "replace", "path": "$.a", "value": 1}, {"op": "remove", "path": "$.b"}]
}

// nested wraps an empty array in arrays whose members all share the same bytes.
func nested(depth, members int) []byte {
	inner := []byte(emptyArray[1:])
	for range depth - 1 {
		header := 4 + 3*members
		outer := binary.LittleEndian.AppendUint16([]byte{byte(members), 0}, uint16(header+len(inner)))
		for range members {
			outer = append(outer, emptyArray[0], byte(header), 0)
		}
		inner = append(outer, inner...)
	}
	return append([]byte{emptyArray[0]}, inner...)
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		doc  []byte
		want error
	}{
		"deepest":        {nested(jsonb.MaxDepth, 1), nil},
		"too deep":       {nested(jsonb.MaxDepth+1, 1), jsonb.ErrTooDeep},
		"shared members": {nested(80, 2), jsonb.ErrMalformed},
		"holds itself":   {[]byte("\x02\x01\x00\x07\x00\x02\x00\x00"), jsonb.ErrMalformed},
		"huge count":     {[]byte("\x03\xff\xff\xff\xff\x08\x00\x00\x00"), jsonb.ErrMalformed},
		"cut":            {[]byte(price[:len(price)-1]), jsonb.ErrMalformed},
	} {
		if _, err := jsonb.Parse(c.doc); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestChangesThatDoNotApply(t *testing.T) {
	for _, changes := range []string{
		change(jsonb.Replace, "$.x", one), change(jsonb.Remove, "$", ""), change(jsonb.Insert, "$.d.e", one),
		change(jsonb.Insert, "$[0]", one), change(jsonb.Remove, `$."d`, ""), change(jsonb.Remove, "d", ""),
	} {
		if out, err := jsonb.Apply([]byte("kept"), []byte(price), []byte(changes)); !errors.Is(err, jsonb.ErrNoSuchPath) || string(out) != "kept" {
			t.Errorf("%q gave %q, %v", changes, out, err)
		}
	}
	endless := strings.Repeat(change(jsonb.Insert, "$[0]", one), 30000)
	if _, err := jsonb.Apply(nil, []byte(emptyArray), []byte(endless)); !errors.Is(err, jsonb.ErrTooManyMoves) {
		t.Errorf("got %v, want %v", err, jsonb.ErrTooManyMoves)
	}
}

func TestEqualIgnoresLayout(t *testing.T) {
	before, _ := jsonb.Parse([]byte(price))
	for value, want := range map[string]bool{
		"\x0f\xf6\x07\x0b\x02\x80\x00\x00\x01\x32": true,  // 1.50 with more leading zeros
		"\x0f\xf6\x04\x02\x01\x81\x05":             false, // 1.5
		"\x0b\x00\x00\x00\x00\x00\x00\xf8\x3f":     false, // the double 1.5
	} {
		patched, _ := jsonb.Apply(nil, []byte(price), []byte(change(jsonb.Replace, "$.d", value)))
		if after, err := jsonb.Parse(patched); err != nil || before.Equal(after) != want {
			t.Errorf("%x: Equal is not %v (%v)", value, want, err)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(price), []byte(change(jsonb.Insert, `$."é"`, price)+change(jsonb.Remove, "$.d", "")))
	f.Add(nested(3, 1), []byte(change(jsonb.Insert, "$[0][last-1]", "\x0c\x02\"\n")+change(jsonb.Replace, "$[last]", one)))
	f.Add([]byte("\x0f\x0c\x08\x00\x00\x00\x19\x76\x1f\x95\x19"), []byte{})
	f.Fuzz(func(t *testing.T, doc, changes []byte) {
		patched, err := jsonb.Apply(nil, doc, changes)
		if err != nil {
			return
		}
		node, err := jsonb.Parse(patched)
		if errors.Is(err, jsonb.ErrTooDeep) {
			return
		}
		if text := node.AppendText(nil, jsonb.MySQL8); err != nil || !json.Valid(text) || !node.Equal(node) {
			t.Errorf("the result is %q, %v", text, err)
		}
	})
}
