package event_test

import (
	"fmt"

	"binlens/core/event"
)

func Example() {
	format := event.AssumedFormat(true, false)
	data := []byte("\x00\xf1\x53\x65\x10\x01\x00\x00\x00\x1b\x00\x00\x00\x00\x10\x00\x00\x00\x00" +
		"\x2a\x00\x00\x00\x00\x00\x00\x00")

	header := event.ParseHeader(data)
	fmt.Printf("%s: %s\n", header.Type, event.AppendInfo(nil, &format, data, nil))

	fields, err := event.Describe(&format, data)
	if err != nil {
		fmt.Println(err)
	}
	for _, field := range append(fields[0].Children[:2:2], fields[1]) {
		fmt.Printf("bytes %d-%d: %s = %s\n", field.Start, field.End, field.Name, field.Value)
	}
	// Output:
	// Xid: COMMIT /* xid=42 */
	// bytes 0-4: Timestamp = 1700000000 (2023-11-14 22:13:20 UTC)
	// bytes 4-5: Type = 16 (Xid)
	// bytes 19-27: XID = 42
}
