package index

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"binlens/core/event"
)

// order sorts files into one chain for each server, and leaves out copies.
func order(files []*probed) (chains [][]*probed, skipped []Skipped) {
	// Any order of picking must give the same history.
	slices.SortStableFunc(files, func(a, b *probed) int {
		return cmp.Or(cmp.Compare(b.Log.Size, a.Log.Size), compareBools(a.InUse, b.InUse),
			compareBools(NumberOf(a.Name) < 0, NumberOf(b.Name) < 0), cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	for _, f := range files {
		i := slices.IndexFunc(chains, func(chain []*probed) bool { return sameWriter(chain[0], f) })
		if i < 0 {
			chains = append(chains, []*probed{f})
		} else if j := slices.IndexFunc(chains[i], func(kept *probed) bool { return isCopy(f, kept) }); j >= 0 {
			skipped = append(skipped, Skipped{Input: f.Log.Input, Copy: true,
				Message: fmt.Sprintf("Everything in it is also in %s, so it was left out.", chains[i][j].Name)})
		} else {
			chains[i] = append(chains[i], f)
		}
	}
	byID := chains
	chains = nil
	for _, files := range byID {
		numberByName(files)
		for _, chain := range separateTwins(files) {
			chains = append(chains, sortChain(chain))
		}
	}
	slices.SortStableFunc(chains, func(a, b []*probed) int {
		return cmp.Or(compareBools(a[0].Relay, b[0].Relay), cmp.Compare(a[0].Created, b[0].Created), cmp.Compare(a[0].ServerID, b[0].ServerID))
	})
	return chains, skipped
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func sameWriter(a, b *probed) bool {
	// An .ibb file may begin with another server's transaction, or hold none.
	if a.Log.Paged != nil || b.Log.Paged != nil {
		return a.Log.Paged != nil && b.Log.Paged != nil
	}
	return a.ServerID == b.ServerID && a.Relay == b.Relay
}

// isCopy reports whether f is the kept file again, perhaps copied earlier or packed differently.
func isCopy(f, kept *probed) bool {
	// Two files with no transaction can start with the same bytes.
	whole := f.Log.Size == kept.Log.Size && f.Number == kept.Number
	if f.Created != kept.Created || !f.hasTxn && !whole || f.certain && kept.certain && f.Number != kept.Number {
		return false
	}
	// The in-use flag in the first header is all that a server rewrites.
	const step = 1 << 20
	a, b := make([]byte, min(step, f.Log.Size)), make([]byte, min(step, f.Log.Size))
	for at := f.Log.Start + event.HeaderSize; at < f.Log.Size; at += step {
		n := min(step, f.Log.Size-at)
		if !readFull(f.Log.Data, a[:n], at) || !readFull(kept.Log.Data, b[:n], at) || !bytes.Equal(a[:n], b[:n]) {
			return false
		}
	}
	return true
}

// readFull leaves a failure for the scan to report.
func readFull(r io.ReaderAt, b []byte, offset int64) bool {
	n, _ := r.ReadAt(b, offset)
	return n == len(b)
}

// numberByName numbers the files that do not end in a Rotate by their names,
// unless the others show that the files were renamed.
func numberByName(chain []*probed) {
	if slices.ContainsFunc(chain, func(f *probed) bool { return f.certain && NumberOf(f.Name) != f.Number }) {
		return
	}
	for _, f := range chain {
		if !f.certain {
			f.Number = NumberOf(f.Name)
		}
	}
}

// sortChain keeps files with consecutive numbers together, whatever the clock
// did, and orders those runs by what their first files say. Numbers alone will
// not do: they can be unknown, and RESET MASTER starts them again.
func sortChain(chain []*probed) []*probed {
	if chain[0].Log.Paged != nil {
		slices.SortStableFunc(chain, func(a, b *probed) int { return cmp.Compare(a.Number, b.Number) })
		return chain
	}
	var runs [][]*probed
	for _, linked := range linkRuns(chain) {
		for i, f := range linked {
			if i > 0 && continues(linked[i-1], f) {
				runs[len(runs)-1] = append(runs[len(runs)-1], f)
			} else {
				runs = append(runs, []*probed{f})
			}
		}
	}
	slices.SortStableFunc(runs, func(a, b []*probed) int { return compareStarts(a[0], b[0]) })
	return slices.Concat(runs...)
}

func continues(a, b *probed) bool {
	// A number from a name needs the content to agree. Clocks can go back, so a later time is only one way to.
	opensAtRotate := a.Next != "" && !b.Startup && b.Created >= a.closedAt && b.Created <= a.closedAt+rotationSeconds
	agrees := a.certain && b.certain || a.Created <= b.Created || opensAtRotate || a.progress() < b.progress()
	return a.Number >= 0 && b.Number == a.Number+1 && agrees
}

func compareStarts(a, b *probed) int {
	byNumber := 0
	if a.Number >= 0 && b.Number >= 0 {
		byNumber = cmp.Compare(a.Number, b.Number)
	}
	return cmp.Or(cmp.Compare(a.Created, b.Created), byNumber, cmp.Compare(a.progress(), b.progress()),
		compareBools(b.Startup, a.Startup), compareBools(b.certain, a.certain), compareBools(a.InUse, b.InUse))
}

// progress grows with the transactions that came before the file.
func (f *File) progress() (sum uint64) {
	for _, s := range f.Previous.Sources {
		sum += s.Span().Last
	}
	return sum
}
