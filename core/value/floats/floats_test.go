package floats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"binlens/core/value/floats"
)

func ExampleAppend() {
	for _, f := range []float64{1e14, 1e15, 1.5e-10, 1e-16} {
		fmt.Println(string(floats.Append(nil, f, 64)))
	}
	// Output:
	// 100000000000000
	// 1e15
	// 0.00000000015
	// 1e-16
}

func TestAmountsAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		amount := float64(1+random.Int64N(1e16)>>random.IntN(50)) / math.Pow10(2+random.IntN(6))
		for _, f := range []float64{amount, math.Nextafter(amount, 0)} {
			if got, want := floats.Append(nil, f, 64), strconv.FormatFloat(f, 'f', -1, 64); string(got) != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}
