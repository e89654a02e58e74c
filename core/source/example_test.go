package source_test

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"binlens/core/source"
)

func pick(path string) source.File {
	data, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return source.File{Name: path, Size: int64(len(data)), Data: bytes.NewReader(data)}
}

func ExampleOpen() {
	set, err := source.Open([]source.File{pick("testdata/keyring-plugin.000002"), pick("testdata/keyring")}, source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, input := range set.Inputs {
		fmt.Println(input.Name, "is a", input.Kind)
	}
	version := make([]byte, 6)
	if _, err := set.Logs[0].Data.ReadAt(version, 25); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("encrypted: %t, written by %s\n", set.Logs[0].Encrypted, version)
	// Output:
	// testdata/keyring-plugin.000002 is a log
	// testdata/keyring is a key
	// encrypted: true, written by 8.0.33
}

func ExampleOpen_paged() {
	set, err := source.Open([]source.File{pick("ibb/testdata/ibb-xa/binlog-000000.ibb.gz")}, source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	stream := set.Logs[0].Paged
	assembly, err := stream.Assembly(stream.OffsetOf(17220))
	if err != nil {
		log.Fatal(err)
	}
	for _, part := range assembly.Parts {
		fmt.Printf("%d bytes from position %d, out of band: %t\n", part.Size, part.Position, part.Tree > 0)
	}
	// Output:
	// 38 bytes from position 17220, out of band: false
	// 226 bytes from position 16943, out of band: true
}
