package filter_test

import (
	"context"
	"fmt"
	"log"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/session"
)

// Count the rows that match a filter, reading only the blocks that may hold one.
func ExampleSpec_Walk() {
	ctx := context.Background()
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: []string{"../../public/samples/shop.000001.gz"}})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = disk.Close() }()

	spec := filter.Spec{Text: "table:customers sql:'SET credit = 0' id <= 10"}
	blocks, err := spec.Blocks(disk.Log)
	if err != nil {
		log.Fatal(err)
	}
	matches := 0
	err = spec.Walk(ctx, disk.Log.Part(blocks...), func(_ *decode.Event, picked filter.Rows) error {
		matches += picked.Count
		return nil
	})
	fmt.Println(matches, err)
	// Output:
	// 10 <nil>
}
