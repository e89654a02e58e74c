package decimal_test

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"binlens/core/decimal"
)

func Example() {
	raw := []byte{0x7E, 0xF2, 0x04, 0xC7, 0x2D, 0xFB, 0x2D}
	text, ok := decimal.Append(nil, raw, 14, 4)
	fmt.Println(decimal.Size(14, 4), string(text), ok)
	// Output: 7 -1234567890.1234 true
}

func TestAppend(t *testing.T) {
	for _, test := range []struct {
		raw              string
		precision, scale int
		want             string // empty if raw must be refused
	}{
		{"810dfb38d204d2", 14, 4, "1234567890.1234"},
		{"800000", 5, 0, "0"},
		{"7fffff", 5, 2, "0.00"},
		{"7ffffe", 5, 2, "-0.01"},
		{"85", 1, 1, "0.5"},
		{"80000001", 9, 9, "0.000000001"},
		{"bb9ac9ff", 9, 0, "999999999"},
		{"bb9aca00", 9, 0, ""},
		{"8a", 1, 0, ""},
		{"8000", 5, 0, ""},
		{"80", 1, 2, ""},
		{"80", 1, -1, ""},
		{"", 0, 0, ""},
		{"80", 255, 0, ""},
	} {
		raw, _ := hex.DecodeString(test.raw)
		got, ok := decimal.Append([]byte("="), raw, test.precision, test.scale)
		if string(got) != "="+test.want || ok != (test.want != "") {
			t.Errorf("%+v gives %q, %v", test, got, ok)
		}
	}
}

// pack encodes groups of digits as a positive number.
func pack(groups []string) []byte {
	var raw []byte
	for _, group := range groups {
		n, _ := strconv.Atoi(group)
		for i := []int{0, 1, 1, 2, 2, 3, 3, 4, 4, 4}[len(group)] - 1; i >= 0; i-- {
			raw = append(raw, byte(n>>(8*i)))
		}
	}
	raw[0] |= 0x80
	return raw
}

// randomGroups returns groups of nine digits, and a shorter one at the end.
func randomGroups(r *rand.Rand, digits int) []string {
	var groups []string
	for ; digits > 0; digits -= 9 {
		groups = append(groups, strconv.Itoa(1e8 + r.IntN(9e8))[:min(digits, 9)])
	}
	return groups
}

func TestEveryPrecisionAndScale(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for precision := 1; precision <= decimal.MaxPrecision; precision++ {
		for scale := range precision {
			whole, fraction := randomGroups(r, precision-scale), randomGroups(r, scale)
			slices.Reverse(whole)
			raw := pack(append(whole, fraction...))
			want := strings.TrimSuffix(strings.Join(whole, "")+"."+strings.Join(fraction, ""), ".")
			for _, sign := range []string{"", "-"} {
				if got, _ := decimal.Append(nil, raw, precision, scale); string(got) != sign+want {
					t.Fatalf("DECIMAL(%d,%d) %x gives %s, want %s", precision, scale, raw, got, sign+want)
				}
				for i := range raw {
					raw[i] ^= 0xFF
				}
			}
		}
	}
}
