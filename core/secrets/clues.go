package secrets

import "bytes"

// clues are in lower case. Every statement with a secret holds one of them.
var clues = [...]string{
	"passw", "pwd", "identified", "authentication_string", "://", "$a$", "244124303",
	"mysql.", "mysql`", `mysql"`, "mysql .", "global_priv", "master_info", "servers", "'n','n'", "'y','y'",
}

// clueStarts has, for each of the first three places and each byte, a bit for every clue with that byte there.
var clueStarts = func() (starts [3][256]uint32) {
	for bit, clue := range clues {
		for place := range starts {
			starts[place][clue[place]] |= 1 << bit
			starts[place][bytes.ToUpper([]byte(clue))[place]] |= 1 << bit
		}
	}
	return starts
}()

// Suspect reports whether bytes of any kind may hold a secret. It is quick, and
// the only test there is for bytes that cannot be decoded.
func Suspect(data []byte) bool {
	for i := 0; i+2 < len(data); i++ {
		if data[i] == '*' && startsHash(data[i:]) {
			return true
		}
		bits := clueStarts[0][data[i]] & clueStarts[1][data[i+1]] & clueStarts[2][data[i+2]]
		for n := 0; bits != 0; n, bits = n+1, bits>>1 {
			if bits&1 != 0 && hasPrefix(data[i:], clues[n]) {
				return true
			}
		}
	}
	return false
}

// hasPrefix reports whether text starts with a lower-case ASCII word, in any case.
func hasPrefix[T string | []byte](text T, word string) bool {
	if len(text) < len(word) {
		return false
	}
	for i := range len(word) {
		if c := text[i]; c != word[i] && (c < 'A' || c > 'Z' || c|0x20 != word[i]) {
			return false
		}
	}
	return true
}

func hasSuffix[T string | []byte](text T, word string) bool {
	return len(text) >= len(word) && hasPrefix(text[len(text)-len(word):], word)
}

// isSecretName reports whether a column, option, function or variable is named after a password.
func isSecretName[T string | []byte](name T) bool {
	for _, ending := range [...]string{"password", "passwd", "pwd", "password_hash", "passwordhash", "password_digest", "authentication_string"} {
		if hasSuffix(name, ending) {
			return true
		}
	}
	return false
}
