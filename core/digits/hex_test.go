package digits_test

import (
	"fmt"
	"testing"

	"binlens/core/digits"
)

func TestHexOfEveryByteInEveryPlace(t *testing.T) {
	for size := range 12 {
		for first := range 256 {
			b := make([]byte, size)
			for i := range b {
				b[i] = byte(first + 37*i)
			}
			if got, want := string(digits.AppendHex([]byte("0x"), b)), fmt.Sprintf("0x%X", b); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}
