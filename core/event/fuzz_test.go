package event

import (
	"testing"
	"unicode/utf8"

	"binlens/core/wire"
)

// checkAnyBytes checks what must hold for any input at all.
func checkAnyBytes(t *testing.T, f *Format, data []byte) {
	fields, tracedErr := Describe(f, data)
	checkCover(t, fields, 0, len(data))
	walk(fields, func(field wire.Field) {
		if !utf8.ValidString(field.Value) {
			t.Fatalf("%s is not UTF-8: %q", field.Name, field.Value)
		}
	})
	if info := AppendInfo(nil, f, data, nil); !utf8.Valid(info) {
		t.Fatalf("Info is not UTF-8: %q", info)
	}
	if b := newBody(typeOf(data)); b != nil {
		if err := b.Parse(f, data, nil); (err == nil) != (tracedErr == nil) {
			t.Fatalf("error %v, but with a trace %v", err, tracedErr)
		}
	}
}

// samples returns one small event of each type from each source.
func samples(t testing.TB) []logged {
	var events []logged
	for _, test := range builtEvents {
		events = append(events, test.event)
	}
	for _, server := range []string{"mariadb-10.11", "mysql-8.4"} {
		var byType [256]*logged
		for _, e := range ownEvents(t, server) {
			byType[typeOf(e.data)] = &e
		}
		for _, e := range byType {
			if e != nil && len(e.data) < 1000 {
				events = append(events, *e)
			}
		}
	}
	return events
}

func TestCutAndDamagedEvents(t *testing.T) {
	for _, e := range samples(t) {
		for i, original := range e.data {
			checkAnyBytes(t, e.format, e.data[:i:i])
			for _, e.data[i] = range []byte{0, 0xFE, original} {
				checkAnyBytes(t, e.format, e.data)
			}
		}
	}
}

func FuzzEvent(f *testing.F) {
	for _, e := range samples(f) {
		f.Add(e.data, e.format.MariaDB, e.format.PostHeader[typeOf(e.data)])
	}
	f.Fuzz(func(t *testing.T, data []byte, mariaDB bool, postHeader uint8) {
		format := AssumedFormat(mariaDB, false)
		format.PostHeader[typeOf(data)] = postHeader
		checkAnyBytes(t, &format, data)
	})
}
