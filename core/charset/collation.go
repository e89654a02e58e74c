package charset

import (
	_ "embed" // for collations.txt
	"strconv"
	"strings"
	"sync"
)

//go:embed collations.txt
var collationList string

// MariaDB numbers its uca1400 collations from uca1400First: 256 ids for each
// character set, in which each language has eight variants.
const uca1400First = 2048

var (
	uca1400Charsets  = [...]string{"utf8mb3", "utf8mb4", "ucs2", "utf16", "utf32"}
	uca1400Languages = [...]string{
		"", "_icelandic", "_latvian", "_romanian", "_slovenian", "_polish", "_estonian", "_spanish",
		"_swedish", "_turkish", "_czech", "_danish", "_lithuanian", "_slovak", "_spanish2", "_roman",
		"_persian", "_esperanto", "_hungarian", "_sinhala", "_german2", 23: "_vietnamese", "_croatian",
	}
	uca1400Variants = [...]string{
		"_ai_ci", "_ai_cs", "_as_ci", "_as_cs", "_nopad_ai_ci", "_nopad_ai_cs", "_nopad_as_ci", "_nopad_as_cs",
	}
)

type collation struct {
	name    string
	charset *Charset
}

// listed holds the collations below uca1400First, by id.
var listed = sync.OnceValue(func() []collation {
	list := make([]collation, uca1400First)
	for line := range strings.Lines(collationList) {
		number, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if id, err := strconv.Atoi(number); err == nil {
			list[id] = collation{name, ByName(name)}
		}
	}
	return list
})

// ByCollationID returns the character set of a collation, or nil for an unknown
// id. Where both vendors use an id, they use it for the same character set.
func ByCollationID(id int) *Charset {
	switch set := (id - uca1400First) / 256; {
	case id < 0 || set >= len(uca1400Charsets):
		return nil
	case id < uca1400First:
		return listed()[id].charset
	default:
		return ByName(uca1400Charsets[set])
	}
}

// CollationName returns the name of a collation, or "" for an unknown id. Ids
// that both vendors use have their MySQL names.
func CollationName(id int) string {
	c := ByCollationID(id)
	if c == nil {
		return ""
	}
	if id < uca1400First {
		return listed()[id].name
	}
	language := id % 256 / 8
	if language >= len(uca1400Languages) || language > 0 && uca1400Languages[language] == "" {
		return ""
	}
	return c.Name + "_uca1400" + uca1400Languages[language] + uca1400Variants[id%8]
}
