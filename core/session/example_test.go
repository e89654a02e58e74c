package session_test

import (
	"context"
	"fmt"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/session"
)

// Open a log, and print the first column of the first row deleted from a table.
func ExampleOpenPaths() {
	ctx := context.Background()
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: []string{"../../public/samples/shop.000001.gz"}})
	defer func() { _ = disk.Close() }()
	if err != nil {
		fmt.Println(err)
		return
	}
	var each rows.Iterator
	err = disk.Log.Walk(ctx, 0, disk.Log.Events, func(e *decode.Event) error {
		if e.RowCount == 0 || e.Table.Name != "customers" || e.Rows.After != nil {
			return nil
		}
		each.Reset(e.Table, &e.Rows)
		each.Next()
		text, _ := each.Row.Before[0].AppendText(nil)
		fmt.Printf("%v %s = %s, %v\n", e.Op, e.Table.ColumnName(0), text, e.Outcome)
		return index.ErrStop
	})
	if err != nil {
		fmt.Println(err)
	}
	// Output: delete id = 42, committed
}
