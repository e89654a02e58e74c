package sensitive

import (
	"bytes"

	"binlens/core/model"
)

// kinds has a bit for each model.SensitiveKind.
type kinds uint8

const (
	credentials kinds = 1 << model.Credentials
	cards       kinds = 1 << model.CardNumbers
	emails      kinds = 1 << model.EmailAddresses
)

const minCardDigits, maxCardDigits = 13, 19

// personalData looks for e-mail addresses and card numbers.
func personalData(text []byte) (found kinds) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '@':
			if found&emails == 0 && isEmail(text, i) {
				found |= emails
			}
		case isDigit(c):
			start := i
			for i+1 < len(text) && isDigit(text[i+1]) {
				i++
			}
			if n := i + 1 - start; (n == 4 || n >= minCardDigits) && startsCard(text, start) {
				found |= cards
			}
		}
	}
	return found
}

// isEmail reports whether the @ at an offset is that of an address.
func isEmail(text []byte, at int) bool {
	end := at + 1
	for end < len(text) && (isAlphanumeric(text[end]) || text[end] == '-' || text[end] == '.') {
		end++
	}
	domain := bytes.TrimRight(text[at+1:end], ".-")
	dot := bytes.LastIndexByte(domain, '.')
	if at == 0 || !isAlphanumeric(text[at-1]) || at > 1 && !isPrintable(text[at-2]) || dot < 2 {
		return false
	}
	// user@host in a URL goes on with a path or a port.
	inURL := end < len(text) && (text[end] == '/' || text[end] == ':' && end+1 < len(text) && isDigit(text[end+1]))
	return !inURL && isTopLevel(domain[dot+1:])
}

// isTopLevel wants one case throughout, which random bytes seldom have.
func isTopLevel(label []byte) bool {
	for _, c := range label {
		if !isAlphanumeric(c) || isDigit(c) || c&0x20 != label[0]&0x20 {
			return false
		}
	}
	return len(label) >= 2
}

// startsCard reports whether a card number, whole or in groups, starts at an offset and stands alone.
func startsCard(text []byte, start int) bool {
	if start > 0 && joins(text, start-1, -1) {
		return false
	}
	var buffer [maxCardDigits]byte
	digits, group := buffer[:0], 0
	for i := start; i < len(text) && isDigit(text[i]) && len(digits) < maxCardDigits; i++ {
		digits, group = append(digits, text[i]), group+1
		if i+1 < len(text) && isDigit(text[i+1]) {
			continue
		}
		if (i+1 == len(text) || !joins(text, i+1, 1)) && isCard(digits) {
			return true
		}
		if group < 4 || group > 6 || i+1 == len(text) || text[i+1] != ' ' && text[i+1] != '-' {
			return false
		}
		i, group = i+1, 0
	}
	return false
}

// joins reports whether the byte at an offset, beside digits, makes them part of a word, a fraction or a UUID.
func joins(text []byte, at, outward int) bool {
	next := at + outward
	return isAlphanumeric(text[at]) || text[at] == '_' ||
		(text[at] == '.' || text[at] == '-') && next >= 0 && next < len(text) && isAlphanumeric(text[next])
}

func isCard(digits []byte) bool { return hasIssuer(digits) && passesLuhn(digits) }

// hasIssuer checks the first digits and the length against the large card networks.
func hasIssuer(digits []byte) bool {
	n := len(digits)
	if n < minCardDigits {
		return false
	}
	first := 0
	for _, c := range digits[:4] {
		first = first*10 + int(c-'0')
	}
	switch two := first / 100; {
	case two/10 == 4: // Visa
		return n == 13 || n == 16 || n == 19
	case two == 34 || two == 37: // American Express
		return n == 15
	case two == 36 || two == 38 || 3000 <= first && first <= 3059: // Diners Club
		return n == 14
	case two == 62: // UnionPay
		return n >= 16
	case 51 <= two && two <= 55 || 2221 <= first && first <= 2720: // Mastercard
		return n == 16
	}
	// JCB and Discover
	return n == 16 && (3528 <= first && first <= 3589 || first == 6011 || 6440 <= first && first <= 6599)
}

func passesLuhn(digits []byte) bool {
	sum := 0
	for i, c := range digits {
		d := int(c - '0')
		if (len(digits)-i)%2 == 0 {
			d = d*2%10 + d/5
		}
		sum += d
	}
	return sum%10 == 0
}

func isDigit(c byte) bool        { return c-'0' < 10 }
func isAlphanumeric(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 26 }
func isPrintable(c byte) bool    { return ' ' <= c && c <= '~' }
