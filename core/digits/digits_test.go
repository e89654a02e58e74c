package digits_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"binlens/core/digits"
)

func TestAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []uint64{math.MaxUint64, 1e8 - 1, 1e8, 1e16 - 1, 1e16}
	for n := range uint64(1e4) {
		numbers = append(numbers, n, n*1e4+n, random.Uint64()>>(n%64))
	}
	for i, n := range numbers {
		if got := digits.Append([]byte("x"), n); string(got) != "x"+strconv.FormatUint(n, 10) {
			t.Fatalf("%d gave %s", n, got)
		}
		width := 1 + i%9
		n %= uint64(math.Pow10(width))
		if got := digits.AppendPadded([]byte("x"), n, width); string(got) != fmt.Sprintf("x%0*d", width, n) {
			t.Fatalf("%d in %d digits gave %s", n, width, got)
		}
	}
}
