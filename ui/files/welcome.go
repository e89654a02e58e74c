// Package files is how files get into the page: the empty page, the list of
// open files, and what is said about those that cannot be used.
package files

import (
	"binlens/ui/state"
)

// Welcome is the page while no log is open.
type Welcome struct{ state.Ref }

type sample struct{ file, title, about string }

func samples() []sample {
	return []sample{
		{"shop.000001.gz", "A small shop’s day", "Orders, payments, a migration and one bad mistake"},
		{"fragments.000001.gz", "Row fragments", "Large rows that MariaDB 12.3 cut into pieces"},
	}
}

func (c *Welcome) open(name string) {
	app := c.App
	go func() {
		file, err := app.Host.Sample(name)
		app.Host.Update(func() {
			if err != nil {
				app.Fail("Cannot open the sample", err)
				return
			}
			app.AddFiles(file)
		})
	}()
}
