package replay_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/replay"
	"binlens/core/session"
)

// Write a script that deletes a row again, and print its statement.
func ExampleSurvey() {
	ctx := context.Background()
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: []string{"../../public/samples/shop.000001.gz"}})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = disk.Close() }()

	plan, err := replay.Survey(ctx, disk.Log, replay.Options{Filter: filter.Spec{Text: "table:shop.customers op:delete"}})
	if err != nil {
		log.Fatal(err)
	}
	var script strings.Builder
	if err := plan.Write(ctx, &script); err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(script.String()) {
		if strings.HasPrefix(line, "DELETE") {
			fmt.Print(line)
		}
	}
	// Output:
	// DELETE FROM `shop`.`customers` WHERE `id` = 42;
}
