package inspect

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// checkTiling fails unless fields cover a range in order, each byte once, at every level.
func checkTiling(t *testing.T, name string, fields []model.Field, start, end int64) {
	t.Helper()
	for _, f := range fields {
		if f.Start != start || f.End < f.Start {
			t.Fatalf("%s: %q covers %d to %d, after a field that ends at %d", name, f.Name, f.Start, f.End, start)
		}
		if start = f.End; len(f.Children) > 0 {
			checkTiling(t, name+"/"+f.Name, f.Children, f.Start, f.End)
		}
	}
	if start != end {
		t.Fatalf("%s: the fields end at %d, not %d", name, start, end)
	}
}

func TestFieldsCoverEveryByteOnce(t *testing.T) {
	for _, pattern := range []string{"*/types-full", "*/compressed", "*/partial-json", "*/statement", "*/no-checksum", "*/image-*", "*/crash", "*/frag-c*", "*/frag-exact-multiple", "*/ibb-basic"} {
		fixture.Each(t, pattern, func(t *testing.T, s fixture.Scenario) {
			p := open(t, s)
			for seq := range p.Log.Events {
				for _, b := range p.detail(seq).Buffers {
					checkTiling(t, fmt.Sprint("event ", seq, " ", b.Kind), p.fields(b, b.Size*2/3), 0, b.Size)
				}
			}
		})
	}
}

func TestLoggedBytesAreThoseOfTheFile(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/compressed")
	p, got := open(t, s), []byte("\xfebin")
	for seq := range p.Log.Files[0].EndSeq {
		if b := p.detail(seq).Buffers[0]; b.Position >= 0 {
			got = append(got[:b.Position], p.bytes(b)...)
		}
	}
	if !bytes.Equal(got, fixture.Read(t, s.Logs[0])) {
		t.Error("the events' bytes do not add up to the file")
	}
}

func TestDecryptedBytesMatchTheirChecksum(t *testing.T) {
	fixture.Each(t, "*/encrypted*", func(t *testing.T, s fixture.Scenario) {
		p := open(t, s)
		for seq := range p.Log.Events {
			d := p.detail(seq)
			data := p.bytes(d.Buffers[0])
			body := len(data) - crc32.Size
			if int(binary.LittleEndian.Uint32(data[9:])) != len(data) || d.Event.Type != "Format_desc" && crc32.ChecksumIEEE(data[:body]) != binary.LittleEndian.Uint32(data[body:]) {
				t.Fatalf("the %s at %d is not a sound event", d.Event.Type, d.Event.Position)
			}
		}
	})
}

func TestAByteLeadsToItsColumnAmongManyRows(t *testing.T) {
	p := open(t, fixture.Scenario{Logs: []string{fixture.Shop(t)}})
	// This event of the sample has 104 rows, which are those of the customers in order.
	b := p.detail(p.at(258307)).Buffers[0]
	at := int64(bytes.Index(p.bytes(b), []byte("customer103@")))
	var path []string
	for fields := p.fields(b, at); fields != nil; {
		f := fields[slices.IndexFunc(fields, func(f model.Field) bool { return f.Start <= at && at < f.End })]
		path, fields = append(path, f.Name), f.Children
	}
	if got, want := strings.Join(path, "/"), "Row data/Rows 101–104/Row 103/Before image/email"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDamagedEventsCanBeInspected(t *testing.T) {
	// With no checksums, damage reaches the decoders.
	for _, pattern := range []string{"mysql-5.7/no-checksum", "*/frag-nochecksum"} {
		fixture.Each(t, pattern, func(t *testing.T, s fixture.Scenario) {
			const formatEnd = 260
			file, random := fixture.Read(t, s.Logs[0]), rand.New(rand.NewPCG(1, 2))
			for range 4 {
				damaged := slices.Clone(file)
				for range 30 {
					damaged[formatEnd+random.IntN(len(file)-formatEnd)] = byte(random.Uint32())
				}
				log, _ := opened.Bytes(t, map[string][]byte{"binlog.000001": damaged})
				p := probe{Inspector{Log: log, Cache: new(Cache)}, t}
				p.everything()
				for seq := range log.Events {
					for _, b := range p.detail(seq).Buffers {
						if fields := p.fields(b, 0); fields[len(fields)-1].End != b.Size {
							t.Fatalf("event %d: the fields %+v do not reach byte %d", seq, fields, b.Size)
						}
					}
				}
			}
		})
	}
}
