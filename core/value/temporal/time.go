// Package temporal reads every format in which servers store dates and times.
// It does not use time.Time, which cannot hold zero dates, invalid dates or a
// TIME of 838 hours.
package temporal

import "time"

// MaxDigits is the most fractional digits that a time has.
const MaxDigits = 6

// Kind says which parts of a Time are in use.
type Kind uint8

// The kinds.
const (
	Date      Kind = iota
	Clock          // a TIME, which may be negative and longer than a day
	Datetime       // in no particular time zone
	Timestamp      // in UTC
)

// Time is a date, a time or both, as stored: any part of a date may be zero.
type Time struct {
	Kind                       Kind
	Negative                   bool
	Digits                     uint8 // of the fraction
	Month, Day, Minute, Second uint8
	Year, Hour                 uint16
	Micro                      uint32
}

// perDigit gives the microseconds in the last digit of a fraction of n digits.
var perDigit = [MaxDigits + 1]uint64{1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// UnixMicro returns the microseconds since 1970, taking the time as UTC. It
// returns false for a TIME, and for a date that is not in the calendar.
func (t Time) UnixMicro() (int64, bool) {
	at := time.Date(int(t.Year), time.Month(t.Month), int(t.Day), int(t.Hour), int(t.Minute), int(t.Second), 0, time.UTC)
	if t.Kind == Clock || t.Month == 0 || at.Day() != int(t.Day) {
		return 0, false
	}
	return at.UnixMicro() + int64(t.Micro), true
}

// Append appends the time as a server prints it.
func (t Time) Append(dst []byte) []byte {
	if t.Kind != Clock {
		year, month, day := uint(t.Year), t.Month, t.Day
		dst = append(dst, digit(year/1000), digit(year/100), digit(year/10), digit(year),
			'-', '0'+month/10, '0'+month%10, '-', '0'+day/10, '0'+day%10)
		if t.Kind == Date {
			return dst
		}
		dst = append(dst, ' ')
	}
	if t.Negative {
		dst = append(dst, '-')
	}
	hour := uint(t.Hour)
	if hour >= 100 {
		dst = append(dst, digit(hour/100))
	}
	dst = append(dst, digit(hour/10), digit(hour),
		':', '0'+t.Minute/10, '0'+t.Minute%10, ':', '0'+t.Second/10, '0'+t.Second%10)
	if t.Digits == 0 {
		return dst
	}
	us := uint(t.Micro)
	dst = append(dst, '.', digit(us/1e5), digit(us/1e4), digit(us/1e3), digit(us/100), digit(us/10), digit(us))
	return dst[:len(dst)-int(MaxDigits-t.Digits)]
}

func digit(n uint) byte { return '0' + byte(n%10) }

// parts is a time before it is known to be in range.
type parts struct{ year, month, day, hour, minute, second, micro uint64 }

func (p *parts) time(kind Kind, digits int, negative bool) (Time, bool) {
	lastHour := uint64(23)
	if kind == Clock {
		lastHour = 838
	}
	if p.year > 9999 || p.month > 12 || p.day > 31 || p.hour > lastHour || p.minute > 59 || p.second > 59 ||
		p.micro > 999999 || negative && kind != Clock {
		return Time{}, false
	}
	return Time{
		Kind: kind, Negative: negative, Digits: uint8(digits),
		Year: uint16(p.year), Month: uint8(p.month), Day: uint8(p.day),
		Hour: uint16(p.hour), Minute: uint8(p.minute), Second: uint8(p.second), Micro: uint32(p.micro),
	}, true
}

// fromUnix reads 0 as the zero timestamp, which is not the start of 1970.
func fromUnix(seconds, micro uint64, digits int) (Time, bool) {
	p := parts{hour: seconds / 3600 % 24, minute: seconds / 60 % 60, second: seconds % 60, micro: micro}
	if seconds != 0 || micro != 0 {
		year, month, day := time.Unix(int64(seconds), 0).UTC().Date()
		p.year, p.month, p.day = uint64(year), uint64(month), uint64(day)
	}
	return p.time(Timestamp, digits, false)
}
