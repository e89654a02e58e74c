package jsontext

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func checkReadsBack(t *testing.T, want string) {
	t.Helper()
	quoted := AppendString(nil, []byte(want))
	var got string
	if err := json.Unmarshal(quoted, &got); err != nil || got != want {
		t.Fatalf("%q reads back as %q: %v", want, got, err)
	}
	for _, room := range []int{0, 20, 1000} {
		inPlace := append(EscapeTail(slices.Grow([]byte(`"`+want), room), 1), '"')
		if string(inPlace) != string(quoted) {
			t.Fatalf("%q is escaped in place as %s, and else as %s", want, inPlace, quoted)
		}
	}
}

func TestEveryCharacterReadsBackFromEveryPlace(t *testing.T) {
	for r := range rune(0x100) {
		for at := range 17 {
			checkReadsBack(t, strings.Repeat("a", at)+string(r)+strings.Repeat("é", 8))
			checkReadsBack(t, strings.Repeat(string(r), at))
		}
	}
}

func TestRandomTextReadsBack(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 1)), []rune("ab \"\\!#]é\U0001F600\x7f\n\x00")
	for range 5000 {
		var text []rune
		kinds := 1 + random.IntN(len(alphabet))
		for range random.IntN(70) {
			text = append(text, alphabet[random.IntN(kinds)])
		}
		checkReadsBack(t, string(text))
	}
}
