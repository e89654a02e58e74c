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

func TestNumbersAreFoundInJSON(t *testing.T) {
	column := &value.Column{Type: value.TypeJSON}
	for text, document := range map[string]string{
		"42": "\x05\x2a\x00", "-2": "\x05\xfe\xff", "70000": "\x07\x70\x11\x01\x00", "1.5": "\x0b\x00\x00\x00\x00\x00\x00\xf8\x3f",
		"12.5": "\x0f\xf6\x04\x04\x02\x8c\x32", "77": "\x0c\x04a77b",
	} {
		v := &value.Value{Col: column, State: value.Present, Raw: []byte(document)}
		for needle, want := range map[string]Truth{text: Yes, text + "1": No} {
			if test, _ := Search(column, NewNeedle(needle)); test.Of(v) != want {
				t.Errorf("%s in the document for %s: want %d", needle, text, want)
			}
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
