package undo

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"slices"
)

// contest groups the key values that selected changes use: two are in one group
// if a change has both. A group is contested once a later change that stays has
// one of them. Outside such groups, changes can be undone without regard to any
// other. Values are kept as hashes, whose collisions only make groups larger.
type contest struct {
	final map[tableID]bool // tables whose every row counts as contested
	seed  maphash.Seed
	// nodes numbers the values in order of appearance, and parent makes them a union-find forest.
	nodes     map[uint64]int32
	parent    []int32
	contested []bool // by root
	any       bool

	// replayed is how many nodes existed at the change that covers last saw.
	replayed      int32
	hashes        []uint64
	before, after []byte
}

func newContest(final map[tableID]bool) *contest {
	return &contest{final: final, seed: maphash.MakeSeed(), nodes: map[uint64]int32{}}
}

// hash lists a change's row keys, and the unique values that it takes or frees.
func (k *contest) hash(c *change) []uint64 {
	k.hashes = k.hashes[:0]
	var had, has bool
	k.before, had = c.shape.appendIdentity(k.before[:0], c.before)
	k.after, has = c.shape.appendIdentity(k.after[:0], c.result)
	k.addHashes(had, has && !bytes.Equal(k.before, k.after))
	for key := range c.shape.keys {
		if key == 0 && !c.shape.keys[0].Folds() {
			continue
		}
		k.before, had = c.shape.appendUnique(k.before[:0], key, c.before)
		k.after, has = c.shape.appendUnique(k.after[:0], key, c.result)
		if !bytes.Equal(k.before, k.after) {
			k.addHashes(had, has)
		}
	}
	return k.hashes
}

func (k *contest) addHashes(before, after bool) {
	if before {
		k.hashes = append(k.hashes, maphash.Bytes(k.seed, k.before))
	}
	if after {
		k.hashes = append(k.hashes, maphash.Bytes(k.seed, k.after))
	}
}

// usesAny reports whether one of the values is among the first nodes.
func (k *contest) usesAny(hashes []uint64, nodes int32) bool {
	return slices.ContainsFunc(hashes, func(h uint64) bool {
		n, known := k.nodes[h]
		return known && n < nodes
	})
}

func (k *contest) add(c *change) error {
	hashes := k.hash(c)
	if !c.undone && !k.usesAny(hashes, int32(len(k.parent))) {
		return nil
	}
	contested, group := !c.undone || k.final[c.shape.id], int32(-1)
	for _, h := range hashes {
		n, known := k.nodes[h]
		if !known {
			if n = int32(len(k.parent)); n == MaxKeys {
				return limitError(fmt.Sprintf("over %d key values in tables that were written again", MaxKeys))
			}
			k.nodes[h], k.parent, k.contested = n, append(k.parent, n), append(k.contested, false)
		}
		if n = k.root(n); group < 0 {
			group = n
		}
		contested = contested || k.contested[n]
		k.parent[n], k.contested[group] = group, contested
	}
	k.any = k.any || contested
	return nil
}

func (k *contest) root(n int32) int32 {
	for k.parent[n] != n {
		k.parent[n] = k.parent[k.parent[n]]
		n = k.parent[n]
	}
	return n
}

// covers reports whether a change is in a contested group. It must be given the
// changes that add was, in the same order.
func (k *contest) covers(c *change) bool {
	hashes := k.hash(c)
	if len(hashes) == 0 || !c.undone && !k.usesAny(hashes, k.replayed) {
		return false
	}
	for _, h := range hashes {
		k.replayed = max(k.replayed, k.nodes[h]+1)
	}
	return k.contested[k.root(k.nodes[hashes[0]])]
}
