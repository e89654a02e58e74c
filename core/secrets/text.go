package secrets

import "bytes"

// InText reports whether a value holds a hash, a URL with a password, or a password after its name.
func InText(text []byte) bool {
	if !Suspect(text) {
		return false
	}
	return startsHash(text) || len(inText(text, false)) > 0
}

// inText finds secrets in text that has no grammar: a comment, or the inside of
// a string, such as a connection string or SQL to be prepared. Since it cannot
// tell where a named password ends, it takes all that follows.
func inText(text []byte, clipped bool) (spans []span) {
	lastQuote := bytes.LastIndexAny(text, `'"`)
	for i := 0; i < len(text); {
		end := i
		for end < len(text) && isNameByte(text[end]) {
			end++
		}
		switch {
		case end > i && introduces(text[i:end], text[end:], clipped || end < lastQuote):
			return append(spans, span{len(text) - len(bytes.TrimLeft(text[end:], " =:")), len(text)})
		case startsHash(text[i:]):
			return append(spans, span{i, len(text)})
		case hasPrefix(text[i:], "://"):
			password, next := urlPassword(text, i+len("://"), clipped)
			if end = next; password.start < password.end {
				spans = append(spans, password)
			}
		}
		i = max(end, i+1)
	}
	return spans
}

// introduces reports whether a word announces a secret in the rest of the text.
func introduces(word, rest []byte, quotes bool) bool {
	next := bytes.TrimLeft(rest, " \t\r\n")
	if hasSuffix(word, "identified") {
		return quotes && (hasPrefix(next, "by") || hasPrefix(next, "with") || hasPrefix(next, "via"))
	}
	if len(next) < 2 || !isSecretName(word) {
		return false
	}
	spaced := len(next) < len(rest)
	return next[0] == '=' || next[0] == ':' || spaced && isQuote(next[0]) ||
		next[0] == '(' && isQuote(next[1]) || quotes && hasPrefix(next, "for ")
}

// urlPassword returns the password of the URL whose user starts at an offset, and how far it has looked.
func urlPassword(text []byte, from int, clipped bool) (password span, next int) {
	user := bytes.IndexAny(text[from:], ":/@ ")
	if user < 0 || text[from+user] != ':' {
		return span{}, from
	}
	start := from + user + 1
	const longest = 512
	rest := text[start:min(start+longest, len(text))]
	if after := bytes.TrimLeft(rest, "0123456789"); hasPrefix(after, "/") || len(after) < len(rest) && hasPrefix(after, "?") {
		return span{}, start // a port
	}
	if end := bytes.IndexAny(rest, " \t\r\n"); end >= 0 && bytes.IndexByte(rest[:end], '@') >= 0 {
		rest = rest[:end]
	} else if clipped && start+len(rest) == len(text) {
		return span{start, len(text)}, len(text)
	}
	end := start + max(bytes.LastIndexByte(rest, '@'), 0)
	return span{start, end}, end
}

// startsHash recognises the hashes of mysql_native_password and caching_sha2_password, or a good part of one.
func startsHash(text []byte) bool {
	const enough = 16
	if len(text) > enough && text[0] == '*' {
		return len(bytes.TrimLeft(text[1:1+enough], "0123456789ABCDEFabcdef")) == 0
	}
	return hasPrefix(text, "$a$0")
}

func isNameByte(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// isQuote also takes the backslash before a quote inside a string.
func isQuote(c byte) bool { return c == '\'' || c == '"' || c == '\\' }
