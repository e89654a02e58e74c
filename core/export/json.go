package export

// plainJSONPrefix returns how many bytes of UTF-8 text need no escape in a JSON string.
func plainJSONPrefix[T string | []byte](text T) int {
	for i := range len(text) {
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
