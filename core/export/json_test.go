package export

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONStringsReadBack(t *testing.T) {
	for r := range rune(0x100) {
		for at := range 17 {
			want := strings.Repeat("a", at) + string(r) + strings.Repeat("é", 8)
			var got string
			if err := json.Unmarshal(appendJSONString(nil, want), &got); err != nil || got != want {
				t.Fatalf("%q reads back as %q: %v", want, got, err)
			}
		}
	}
}
