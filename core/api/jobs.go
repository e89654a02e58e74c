package api

import (
	"slices"

	"binlens/core/analysis/compare"
	"binlens/core/analysis/history"
	"binlens/core/analysis/hotspots"
	"binlens/core/analysis/lag"
	"binlens/core/analysis/overview"
	"binlens/core/analysis/sensitive"
	"binlens/core/analysis/size"
	"binlens/core/analysis/transactions"
	"binlens/core/decode"
	"binlens/core/export"
	"binlens/core/filter"
	"binlens/core/filter/search"
	"binlens/core/pool"
	"binlens/core/replay"
	"binlens/core/undo"
)

// jobs lists the work that this engine does for another one.
func jobs() []pool.Servable[decode.Catalog] {
	return slices.Concat(
		compare.Jobs(),
		export.Jobs(),
		replay.Jobs(),
		filter.Jobs(),
		history.Jobs(),
		size.Jobs(),
		undo.Jobs(),
		search.Jobs(),
		sensitive.Jobs(),
		overview.Jobs(), hotspots.Jobs(), transactions.Jobs(), lag.Jobs(),
	)
}
