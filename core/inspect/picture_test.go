package inspect

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func number(t *testing.T, text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestGroupsAreThoseOfASeparateDecoder(t *testing.T) {
	fixture.Each(t, "*/frag-*", func(t *testing.T, s fixture.Scenario) {
		p, file := open(t, s), fixture.Read(t, s.Logs[0])
		for _, want := range fixture.ParseTSV(t, fixture.Read(t, s.Path("groups.tsv"))) {
			position := number(t, want["pos"])
			seq := p.at(position) + 1
			pieces := p.allPieces(seq, model.PictureFragments)
			if got := fmt.Sprint(len(pieces), pieces[len(pieces)-1].End); got != want["fragments"]+" "+want["original_size"] || !pieces[1].Current {
				t.Errorf("got %s, want %v", got, want)
			}
			for _, piece := range pieces {
				position += piece.Size
				sum := fmt.Sprintf("0x%08x", binary.LittleEndian.Uint32(file[position-crc32.Size:]))
				if piece.Position+piece.Size != position || piece.Fault != "" || (piece.Checksum == sum) == (s.Name == "frag-nochecksum") {
					t.Errorf("the group at %s has the piece %+v", want["pos"], piece)
				}
			}
			if got := fmt.Sprintf("%x", sha256.Sum256(p.bytes(p.detail(seq).Buffers[1]))); got != want["sha256"] {
				t.Errorf("the group at %s joins to %s", want["pos"], got)
			}
		}
	})
}

// The first group of frag-crc32 has six fragments, of 1024 bytes but for the last.
const groupStart, fragmentSize = 1392, 1024

func TestABoundaryNamesTheColumnThatItCuts(t *testing.T) {
	p := open(t, fixture.Get(t, "mariadb-12.3/frag-crc32"))
	picture := p.picture(p.at(groupStart), model.PictureFragments, -1)
	var crossing []string
	for _, part := range picture.Lanes[1].Parts {
		if part.Crosses {
			crossing = append(crossing, part.Label)
		}
	}
	if len(crossing) == 0 || !strings.Contains(picture.Pieces[0].Note, "row 1, "+crossing[0]) || picture.Pieces[5].Note != "" {
		t.Errorf("the columns %q cross, and the pieces are %+v", crossing, picture.Pieces)
	}
}

func TestFaultsAreDrawnWhereTheyBelong(t *testing.T) {
	file := fixture.Read(t, fixture.Get(t, "mariadb-12.3/frag-crc32").Logs[0])
	head, piece := file[:groupStart], func(n int) []byte { return file[groupStart+(n-1)*fragmentSize:][:fragmentSize] }
	from := func(n int) []byte { return file[groupStart+(n-1)*fragmentSize:] }
	bad := func(n int) []byte {
		b := slices.Clone(piece(n))
		b[500]++
		return b
	}
	for want, parts := range map[string][][]byte{
		"1, 2, 3 missing, 4, 5, 6":              {piece(1), piece(2), from(4)},
		"1–2 missing, 3, 4, 5, 6":               {from(3)},
		"1, 2, 3–6 missing":                     {piece(1), piece(2)},
		"1, 2, 2 repeated, 3, 4, 5, 6":          {piece(1), piece(2), from(2)},
		"1, 1 repeated, 2, 3, 4, 5, 6":          {piece(1), from(1)},
		"1, 3, 2 out of order, 4, 5, 6":         {piece(1), piece(3), piece(2), from(4)},
		"1, 2, 3 damaged, 4, 5, 6":              {piece(1), piece(2), bad(3), from(4)},
		"1 damaged, 2, 3, 4, 5, 6":              {bad(1), from(2)},
		"1, 2, 3 damaged, 4–6 missing":          {piece(1), piece(2), piece(3)[:100]},
		"1, 2 missing, 4, 3 out of order, 5, 6": {piece(1), piece(4), piece(3), from(5)},
	} {
		log, _ := opened.Bytes(t, map[string][]byte{"binlog.000001": slices.Concat(head, slices.Concat(parts...))})
		p := probe{Inspector{Log: log}, t}
		var got []string
		picture := p.picture(p.at(groupStart+fragmentSize), model.PictureFragments, -1)
		for _, piece := range picture.Pieces {
			got = append(got, strings.TrimSpace(piece.Label+" "+string(piece.Fault)))
		}
		if strings.Join(got, ", ") != want || len(picture.Faults) == 0 {
			t.Errorf("got %q, want %s", got, want)
		}
		p.everything()
	}
}

func TestThousandsOfFragmentsGiveASmallPicture(t *testing.T) {
	// The same event is cut again, into one byte for each fragment.
	s := fixture.Get(t, "mariadb-12.3/frag-crc32")
	p, file := open(t, s), fixture.Read(t, s.Logs[0])
	joined, le := p.bytes(p.detail(p.at(groupStart)).Buffers[1]), binary.LittleEndian
	recut := slices.Clone(file[:groupStart])
	for i, b := range joined {
		e := le.AppendUint32(le.AppendUint32(slices.Clone(file[groupStart:groupStart+19]), uint32(len(joined))), uint32(i+1))
		if i == 0 {
			e = append(le.AppendUint64(append(e, 1), uint64(len(joined))), b)
		} else {
			e = append(e, 0, b)
		}
		le.PutUint32(e[9:], uint32(len(e)+crc32.Size))
		recut = append(recut, le.AppendUint32(e, crc32.ChecksumIEEE(e))...)
	}
	p.Log, _ = opened.Bytes(t, map[string][]byte{"binlog.000001": recut})
	picture := p.picture(p.at(groupStart)+3010, model.PictureFragments, -1)
	if picture.Total != len(joined) || len(picture.Pieces) != model.PicturePieces || picture.From != 3000 || !picture.Pieces[10].Current || len(picture.Lanes[0].Parts) != 1 {
		t.Errorf("got %+v", picture)
	}
}

func TestASplitStatementRunsToItsLastEvent(t *testing.T) {
	fixture.Each(t, "*/split-rows", func(t *testing.T, s fixture.Scenario) {
		p, events, longest := open(t, s), s.Events(t), 0
		var want []int64
		for seq, e := range events {
			if !strings.Contains(e.Type, "_rows") || e.Type == "Annotate_rows" {
				continue
			}
			if want = append(want, e.Pos); !strings.Contains(e.Info, "STMT_END_F") {
				continue
			}
			if split := slices.Contains(p.detail(int64(seq)).Pictures, model.PictureSplit); split != (len(want) > 1) {
				t.Fatalf("the statement at %d is in %d events", e.Pos, len(want))
			}
			if len(want) > 1 {
				got := p.allPieces(int64(seq-len(want)/2), model.PictureSplit)
				if !slices.EqualFunc(got, want, func(piece model.Piece, position int64) bool { return piece.Position == position }) {
					t.Errorf("got %+v, want pieces at %d", got, want)
				}
			}
			longest, want = max(longest, len(want)), nil
		}
		if longest < 2 {
			t.Error("no statement is split")
		}
	})
}

func TestCompressedContentFillsItsWhole(t *testing.T) {
	fixture.Each(t, "*/compressed", func(t *testing.T, s fixture.Scenario) {
		p, drawn := open(t, s), 0
		for seq := range p.Log.Events {
			for _, kind := range p.detail(seq).Pictures {
				picture, at := p.picture(seq, kind, 0), int64(0)
				for _, part := range picture.Lanes[0].Parts {
					if part.Start == at {
						at = part.End
					}
				}
				if drawn++; at != picture.Pieces[len(picture.Pieces)-1].End {
					t.Fatalf("event %d: the parts stop at %d in %+v", seq, at, picture)
				}
			}
		}
		if drawn == 0 {
			t.Error("nothing was drawn")
		}
	})
}

func TestPagesAreThoseOfTheRecords(t *testing.T) {
	for _, pattern := range []string{"*/ibb-basic", "*/ibb-oob", "*/ibb-page-edges", "*/ibb-spanning"} {
		fixture.Each(t, pattern, func(t *testing.T, s fixture.Scenario) {
			want, got := map[bool]int{}, map[bool]int{} // chunks, by whether they are of a commit record
			for _, record := range fixture.ParseTSV(t, fixture.Read(t, s.Path("records.tsv"))) {
				if record["type"] == "commit" || record["type"] == "oob" && strings.HasSuffix(record["detail"], " used") {
					want[record["type"] == "commit"] += int(number(t, record["chunks"]))
				}
			}
			p, previous := open(t, s), model.EventRow{}
			for seq := range p.Log.Events {
				e := p.detail(seq).Event
				if e.File == previous.File && e.Position == previous.Position {
					continue
				}
				at := int64(0)
				for _, piece := range p.allPieces(seq, model.PicturePages) {
					if got[piece.Label == "C"]++; piece.Start != at {
						t.Fatalf("the piece %+v follows one that ends at %d", piece, at)
					}
					at = piece.End
				}
				previous = e
			}
			if !maps.Equal(got, want) {
				t.Errorf("got chunks %v, want %v", got, want)
			}
		})
	}
}
