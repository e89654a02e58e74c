package filterbar

import (
	"testing"

	"binlens/core/filter"
)

func TestExamplesAreFilters(t *testing.T) {
	for _, topic := range topics() {
		for _, example := range topic.examples {
			if err := (filter.Spec{Text: example}).Check(); err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}
