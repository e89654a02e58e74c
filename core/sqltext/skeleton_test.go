package sqltext_test

import (
	"math/rand/v2"
	"testing"

	"binlens/core/sqltext"
)

func TestEqualSkeletonsHaveEqualShapes(t *testing.T) {
	pieces := []string{"1", "23", "0", "4.5", ".", "e", "x", "t", "N", "_utf8", " ", " ", ",", "(", ")", "-", "+", "=", "@", "'", "''", "'a'", "'1`'", "`", "`1'`", "/", "*", "é"}
	r, seen, repeats := rand.New(rand.NewPCG(1, 2)), map[string][2]string{}, 0
	for range 200_000 {
		var sql []byte
		for range 1 + r.IntN(6) {
			sql = append(sql, pieces[r.IntN(len(pieces))]...)
		}
		skeleton, ok := sqltext.AppendSkeleton(nil, sql)
		if !ok {
			continue
		}
		shape := string(sqltext.AppendShape(nil, sql))
		if other, known := seen[string(skeleton)]; known && other[1] != shape {
			t.Fatalf("%s and %s share a skeleton, but have the shapes %s and %s", sql, other[0], shape, other[1])
		} else if known && other[0] != string(sql) {
			repeats++
		}
		seen[string(skeleton)] = [2]string{string(sql), shape}
	}
	if repeats == 0 {
		t.Error("no two statements share a skeleton")
	}
}
