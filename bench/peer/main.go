// Command peer reads binary logs with go-mysql at its best: native, buffered,
// decoding every row and verifying checksums. It prints how many row images it
// saw. It is a module of its own, so that Binlens does not depend on go-mysql.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"

	"github.com/go-mysql-org/go-mysql/replication"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: peer mysql|mariadb FILE...")
	}
	var images counter
	for _, path := range os.Args[2:] {
		if err := read(os.Args[1], path, images.add); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
	fmt.Println(images)
}

func read(flavor, path string, visit replication.OnEventFunc) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	reader := bufio.NewReaderSize(file, 1<<20)
	if _, err := reader.Discard(len(replication.BinLogFileHeader)); err != nil {
		return err
	}
	parser := replication.NewBinlogParser()
	parser.SetFlavor(flavor)
	parser.SetVerifyChecksum(true)
	return parser.ParseReader(reader, visit)
}

type counter int

func (c *counter) add(event *replication.BinlogEvent) error {
	switch body := event.Event.(type) {
	case *replication.RowsEvent:
		*c += counter(len(body.Rows))
	case *replication.TransactionPayloadEvent:
		for _, inner := range body.Events {
			if err := c.add(inner); err != nil {
				return err
			}
		}
	}
	return nil
}
