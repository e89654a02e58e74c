package gtid_test

import (
	"fmt"

	"binlens/core/gtid"
)

func Example() {
	const server = "3e11fa47-71ca-11e1-9e33-c80aa9429562"
	executed, _ := gtid.ParseSet(server + ":1-100:fix:1-2")
	logged, _ := gtid.ParseSet(server + ":1-40:51-100")
	missing := executed.Minus(logged)
	fmt.Println(missing.Count(), missing)
	// Output: 12 3e11fa47-71ca-11e1-9e33-c80aa9429562:41-50:fix:1-2
}
