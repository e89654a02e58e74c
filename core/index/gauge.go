package index

import (
	"context"
	"sync/atomic"
)

// Gauge tells how far the latest pass under a context has come. A nil one measures nothing.
type Gauge struct{ thousandths atomic.Int64 }

type gaugeKey struct{}

// WithGauge makes every Job under the context report to the gauge.
func WithGauge(ctx context.Context, g *Gauge) context.Context {
	return context.WithValue(ctx, gaugeKey{}, g)
}

// GaugeOf returns the gauge of a context, or nil.
func GaugeOf(ctx context.Context) *Gauge {
	g, _ := ctx.Value(gaugeKey{}).(*Gauge)
	return g
}

// Set records the work done, in any unit.
func (g *Gauge) Set(done, total int64) {
	if g != nil && total > 0 {
		g.thousandths.Store(done * 1000 / total)
	}
}

// Thousandths returns the share of the pass that is done.
func (g *Gauge) Thousandths() int64 {
	if g == nil {
		return 0
	}
	return g.thousandths.Load()
}
