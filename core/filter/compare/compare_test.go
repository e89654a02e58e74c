package compare

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"testing"

	"binlens/core/value"
)

func TestNeedleEqualsLoweredSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune("aAbB@`[{ \x00éÉяЯßẞ中")
	text := func(length int) string {
		runes := make([]rune, length)
		for i := range runes {
			runes[i] = letters[random.IntN(len(letters))]
		}
		return string(runes)
	}
	for range 20_000 {
		needle, hay := text(1+random.IntN(3)), text(random.IntN(40))
		if got := NewNeedle(needle).In([]byte(hay)); got != strings.Contains(strings.ToLower(hay), strings.ToLower(needle)) {
			t.Fatalf("%q in %q in any case: %v", needle, hay, got)
		}
		if got := exactNeedle([]byte(needle)).In([]byte(hay)); got != bytes.Contains([]byte(hay), []byte(needle)) {
			t.Fatalf("%q in %q: %v", needle, hay, got)
		}
	}
}

func TestIntegersCompareExactly(t *testing.T) {
	const allOnes = 1<<64 - 1
	for _, test := range []struct {
		held    uint64
		sign    value.Sign
		op      Operator
		literal string
		want    Truth
	}{
		{1<<53 + 1, value.Signed, Equal, "9007199254740992", No},
		{1<<53 + 1, value.Signed, Greater, "9007199254740992.5", Yes},
		{0, value.Signed, Equal, "-0", Yes},
		{0, value.Signed, Greater, "-0.1", Yes},
		{1 << 63, value.Signed, Equal, "-9223372036854775808", Yes},
		{allOnes, value.Signed, Less, "-0.5", Yes},
		{allOnes, value.Signed, Equal, "18446744073709551615", No},
		{allOnes, value.Unsigned, Equal, "18446744073709551615", Yes},
		{allOnes, value.Unsigned, Less, "18446744073709551616", Yes},
		{allOnes, value.SignUnknown, Equal, "-1", Yes},
		{allOnes, value.SignUnknown, NotEqual, "18446744073709551615", No},
		{allOnes, value.SignUnknown, Less, "0", Unknown},
		{allOnes, value.SignUnknown, Greater, "-2", Yes},
	} {
		column := &value.Column{Type: value.TypeLongLong, Sign: test.sign}
		v := &value.Value{Col: column, State: value.Present, Raw: binary.LittleEndian.AppendUint64(nil, test.held)}
		compared, _ := NewLiteral(test.literal, false).Test(column, test.op)
		if got := compared.Of(v); got != test.want || got == Yes && compared.Clue != nil && !compared.Clue.In(v.Raw) {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}
