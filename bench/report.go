package main

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"binlens/bench/logs"
)

func heading(runs int) string {
	return fmt.Sprintf("%s/%s, %d cores, %s, median of %d.\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), runs) +
		row("Server", "Workload", "Size", "Work", "Time", "Memory", "Fastest peer", "Its time", "Ratio", "Notes") +
		"|---|---|--:|---|--:|--:|---|--:|--:|---|\n"
}

func (c comparison) line(set logs.Set, f feature) string {
	ours, peerTime, ratio := "failed", "", ""
	if c.ours.err == nil {
		ours = duration(c.ours.time)
	}
	if c.peerName != "" {
		peerTime = duration(c.peer.time)
		if c.ours.err == nil {
			ratio = fmt.Sprintf("%.1fx", c.peer.time.Seconds()/c.ours.time.Seconds())
		}
	}
	return row(set.Server.Name, set.Workload.Name, megabytes(set.Bytes), f.title, ours, megabytes(c.ours.memory), c.peerName, peerTime, ratio, c.ours.note)
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
