package model

import (
	"strconv"
	"testing"
)

func TestFindingsAreListedOnceAndAllCounted(t *testing.T) {
	const texts = MaxFindings + 20
	var list []UndoFinding
	for seq := range 2 * texts {
		list = AddFindings(list, UndoFinding{Text: strconv.Itoa(seq % texts), Count: 1, Seq: int64(seq)})
	}
	if len(list) != MaxFindings+1 {
		t.Fatalf("%d findings are listed", len(list))
	}
	if want := (UndoFinding{Text: "7", Count: 2, Seq: 7}); list[7] != want {
		t.Errorf("got %+v, want %+v", list[7], want)
	}
	if rest := list[MaxFindings]; rest.Count != 40 || rest.Seq != MaxFindings {
		t.Errorf("the rest is %+v", rest)
	}
}
