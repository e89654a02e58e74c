package summary_test

import (
	"context"
	"fmt"
	"log"

	"binlens/core/analysis/summary"
	"binlens/core/model"
	"binlens/core/session"
)

// List the mass changes of a log.
func ExampleOf() {
	ctx := context.Background()
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: []string{"../../../public/samples/shop.000001.gz"}})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = disk.Close() }()

	s, err := summary.Of(ctx, disk.Log, summary.Options{Top: 10, Quick: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range s.Callouts {
		fmt.Println(c.Rows, "rows:", c.SQL)
	}
	// Output:
	// 720 rows: UPDATE page_views SET archived = TRUE WHERE day < CURDATE() - INTERVAL 30 DAY
	// 150 rows: UPDATE customers SET credit = 0
}
