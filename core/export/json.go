package export

// plainJSONPrefix returns how many bytes of UTF-8 text need no escape in a JSON string.
func plainJSONPrefix[T string | []byte](text T) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Subtracting sets the top bit of each byte that is below ' ', or that the XOR made 0.
		if ((w-ones*' ')|(w^(ones*'"')-ones)|(w^(ones*'\\')-ones))&^w&tops != 0 {
			break
		}
	}
	for ; i < len(text); i++ {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			return i
		}
	}
	return len(text)
}

// appendJSONString quotes UTF-8 text. The standard library has no way to append one without allocating.
func appendJSONString[T string | []byte](dst []byte, text T) []byte {
	const digits = "0123456789abcdef"
	dst = append(dst, '"')
	for {
		n := plainJSONPrefix(text)
		if dst = append(dst, text[:n]...); n == len(text) {
			return append(dst, '"')
		}
		switch c := text[n]; c {
		case '"', '\\':
			dst = append(dst, '\\', c)
		case '\n':
			dst = append(dst, `\n`...)
		default:
			dst = append(dst, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		}
		text = text[n+1:]
	}
}
