package undo_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/session"
	"binlens/core/undo"
)

// Plan the undo of a delete, and print the statement of its script.
func ExampleAnalyse() {
	ctx := context.Background()
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: []string{"../../public/samples/shop.000001.gz"}})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = disk.Close() }()

	analysis, err := undo.Analyse(ctx, disk.Log, undo.Request{Filter: filter.Spec{Text: "table:shop.customers op:delete"}})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := analysis.Plan(model.UndoOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var script strings.Builder
	if err := plan.Write(ctx, &script); err != nil {
		log.Fatal(err)
	}
	fmt.Println("complete:", plan.Complete())
	for line := range strings.Lines(script.String()) {
		if strings.HasPrefix(line, "INSERT") {
			fmt.Print(line)
		}
	}
	// Output:
	// complete: true
	// INSERT INTO `shop`.`customers` (`id`, `email`, `country`, `credit`, `newsletter`, `last_order`) SELECT 42, 'customer42@example.com', 'IE', 0.00, 1, NULL FROM DUAL WHERE @ok;
}
