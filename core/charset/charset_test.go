package charset_test

import (
	"fmt"
	"testing"

	"binlens/core/charset"
)

func TestAppendUTF8(t *testing.T) {
	for _, c := range []struct{ charset, bytes, want string }{
		{"latin1", "\x80 caf\xe9 \x81", "€ café \u0081"},
		{"latin1", "caf\xc3\xa9", "cafÃ©"},
		{"swe7", "[a]", "ÄaÅ"},
		{"sjis", "\x95\x5c\x81\x60\xb6", "表〜ｶ"},
		{"cp932", "\x81\x60\x87\x40\xf0\x40", "～①\ue000"},
		{"ujis", "\x8e\xb6\x8f\xb0\xa1", "ｶ丂"},
		{"gb18030", "\xd6\xd0\x94\x39\xfc\x36", "中😀"},
		{"utf16", "\x00a\xd8\x3d\xde\x00\xff\xfd", "a😀\ufffd"},
		{"utf16le", "a\x00", "a"},
		{"utf32", "\x00\x01\xf6\x00", "😀"},
	} {
		got, ok := charset.ByName(c.charset).AppendUTF8(nil, []byte(c.bytes))
		if !ok || string(got) != c.want {
			t.Errorf("%s %x = %q, %v; want %q", c.charset, c.bytes, got, ok, c.want)
		}
	}
}

func TestBytesThatDoNotDecode(t *testing.T) {
	for _, c := range []struct{ charset, bytes, display string }{
		{"utf8mb4", "a\xffé\xc3", `a\xFFé\xC3`},
		{"ascii", "a\xe9", `a\xE9`},
		{"sjis", "a\x95", `a\x95`},
		{"ujis", "\x8f\xb0", `\x8F\xB0`},
		{"ucs2", "\xd8\x3d\x00a\x00", `\xD8\x3Da\x00`},
		{"utf32", "\x00\x11\x00\x00", `\x00\x11\x00\x00`},
	} {
		set := charset.ByName(c.charset)
		if got, ok := set.AppendUTF8([]byte("kept"), []byte(c.bytes)); ok || string(got) != "kept" {
			t.Errorf("%s %x decoded to %q", c.charset, c.bytes, got)
		}
		if got := set.AppendDisplay(nil, []byte(c.bytes)); string(got) != c.display {
			t.Errorf("%s %x is displayed as %s, want %s", c.charset, c.bytes, got, c.display)
		}
	}
}

func TestCollations(t *testing.T) {
	for id, want := range map[int]string{
		-1: "", 0: "", 8: "latin1_swedish_ci", 63: "binary", 255: "utf8mb4_0900_ai_ci", 2000: "",
		1248: "utf8mb4_unicode_nopad_ci", 2304: "utf8mb4_uca1400_ai_ci",
		3271: "utf32_uca1400_croatian_nopad_as_cs", 1 << 20: "",
	} {
		if got := charset.CollationName(id); got != want || charset.ByCollationID(id) != charset.ByName(want) {
			t.Errorf("collation %d is %q of %v, want %q", id, got, charset.ByCollationID(id), want)
		}
	}
	if charset.ByName("UTF8_General_CI") != charset.UTF8MB3 {
		t.Error("utf8 is not utf8mb3")
	}
}

func ExampleCharset_AppendUTF8() {
	text, ok := charset.ByCollationID(8).AppendUTF8(nil, []byte("5 \x80"))
	fmt.Println(string(text), ok)
	// Output: 5 € true
}
