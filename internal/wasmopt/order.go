package wasmopt

import (
	"cmp"
	"slices"
)

// similarTogether returns an order of the functions in which each is followed by
// the most similar one left. Instances of a generic function are nearly equal but
// far apart, and gzip looks back only 32 KiB. Any order would be correct.
func similarTogether(prints [][]uint32, first []int) []int {
	// A print that many functions share says little about any two.
	const tooCommon = 100
	holders := map[uint32][]int32{}
	for f, own := range prints {
		for _, p := range own {
			holders[p] = append(holders[p], int32(f))
		}
	}
	order, placed := slices.Clone(first), make([]bool, len(prints))
	for _, f := range first {
		placed[f] = true
	}
	shared, unplaced := make([]int, len(prints)), 0
	for len(order) < len(prints) {
		var candidates []int32
		last := prints[order[len(order)-1]]
		for _, p := range last {
			others := holders[p]
			if len(others) > tooCommon {
				continue
			}
			for _, f := range others {
				if placed[f] {
					continue
				}
				if shared[f]++; shared[f] == 1 {
					candidates = append(candidates, f)
				}
			}
		}
		for placed[unplaced] {
			unplaced++
		}
		best, bestScore := unplaced, 0
		for _, f := range candidates {
			if score := shared[f] << 16 / (len(last) + len(prints[f])); score > bestScore {
				best, bestScore = int(f), score
			}
			shared[f] = 0
		}
		order, placed[best] = append(order, best), true
	}
	return order
}

// fingerprints returns the hashes of a sample of the runs of bytes in the code, chosen by their content.
func fingerprints(code []byte) []uint32 {
	const bitsPerByte, sampleBelow = 2, 1 << 29 // runs of 16 bytes, one in eight
	var prints []uint32
	var hash uint32
	for _, b := range code {
		hash = hash<<bitsPerByte + (uint32(b)+1)*0x9e3779b1
		if hash*0x85ebca6b < sampleBelow {
			prints = append(prints, hash)
		}
	}
	slices.Sort(prints)
	return slices.Compact(prints)
}

// mostCalled returns the n functions with the most calls.
func mostCalled(calls []int, n int) []int {
	order := make([]int, len(calls))
	for f := range order {
		order[f] = f
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(calls[b], calls[a]) })
	return order[:min(n, len(order))]
}
