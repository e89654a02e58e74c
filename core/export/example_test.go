package export_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"

	"binlens/core/export"
	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/session"
)

// Follow one column of a row through its JSON lines.
func ExampleRows() {
	ctx := context.Background()
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: []string{"../../public/samples/shop.000001.gz"}})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = disk.Close() }()

	var lines bytes.Buffer
	if err := export.Rows(ctx, &lines, disk.Log, export.Options{Filter: filter.Spec{Text: "table:customers id = 42"}}); err != nil {
		log.Fatal(err)
	}
	for line := range bytes.Lines(lines.Bytes()) {
		var row struct {
			Op, Time      string
			Before, After struct{ Credit string }
		}
		if err := json.Unmarshal(line, &row); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %s %q -> %q\n", row.Time, row.Op, row.Before.Credit, row.After.Credit)
	}
	// Output:
	// 2026-11-17T00:06:31Z insert "" -> "31.50"
	// 2026-11-17T14:32:18Z update "31.50" -> "0.00"
	// 2026-11-17T16:03:29Z delete "0.00" -> ""
}
