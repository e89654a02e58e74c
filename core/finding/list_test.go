package finding

import (
	"strconv"
	"testing"

	"binlens/core/model"
)

func TestFindingsAreListedOnceAndAllCounted(t *testing.T) {
	const texts = Max + 20
	var list List
	for seq := range 2 * texts {
		list.Add(Place{Seq: int64(seq)}, 1, strconv.Itoa(seq%texts), "")
	}
	if len(list) != Max+1 {
		t.Fatalf("%d findings are listed", len(list))
	}
	if want := (model.UndoFinding{Text: "7", Count: 2, Seq: 7}); list[7] != want {
		t.Errorf("got %+v, want %+v", list[7], want)
	}
	if rest := list[Max]; rest.Count != 40 || rest.Seq != Max {
		t.Errorf("the rest is %+v", rest)
	}
}
