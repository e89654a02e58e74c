package geometry_test

import (
	"fmt"
	"strings"
	"testing"

	"binlens/core/value/geometry"
)

const (
	noSRID = "\x00\x00\x00\x00"
	point  = "\x01\x01\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\xf8\x3f" + "\x00\x00\x00\x00\x00\x00\x00\xc0"
)

func ExampleAppendWKT() {
	text, srid, _ := geometry.AppendWKT(nil, []byte("\xe6\x10\x00\x00"+point))
	fmt.Println(string(text), srid)
	// Output: POINT(1.5 -2) 4326
}

func TestAppendWKT(t *testing.T) {
	const collectionOfOne = "\x01\x07\x00\x00\x00\x01\x00\x00\x00"
	for wkb, want := range map[string]string{
		"\x01\x07\x00\x00\x00\x00\x00\x00\x00":                 "GEOMETRYCOLLECTION EMPTY",
		"\x00\x00\x00\x00\x04\x00\x00\x00\x02" + point + point: "MULTIPOINT((1.5 -2),(1.5 -2))",
		"\x01\x02\x00\x00\x00\xff\xff\xff\xff":                 "x at byte 13 is cut short",
		"\x01\x05\x00\x00\x00\x01\x00\x00\x00" + point:         "is an unexpected 1",
		point + "\x00": "has bytes left over",
		strings.Repeat(collectionOfOne, geometry.MaxDepth+1) + point: "nests deeper than 256",
	} {
		text, _, err := geometry.AppendWKT(nil, []byte(noSRID+wkb))
		if err != nil {
			text = []byte(err.Error())
		}
		if !strings.HasSuffix(string(text), want) {
			t.Errorf("%.40x gave %s, want %s", wkb, text, want)
		}
	}
}
