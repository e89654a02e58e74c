package main

import (
	"encoding/binary"
	"flag"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/event"
	"binlens/internal/fixture"
)

var mutations = flag.Uint64("mutations", 2, "how many altered copies of each log every command is run on")

// alter changes a few bytes of a few events and mends their checksums, so that the changes reach the decoders.
func alter(log []byte, random *rand.Rand) []byte {
	log = slices.Clone(log)
	var events [][]byte
	for rest := log[4:]; len(rest) > 0; {
		size := event.ParseHeader(rest).Size
		events, rest = append(events, rest[:size]), rest[size:]
	}
	for range 1 + len(events)/20 {
		e := events[1+random.IntN(len(events)-1)]
		body := e[:len(e)-event.ChecksumSize]
		at := random.IntN(min(len(body), 40<<random.IntN(6)))
		if at >= event.SizeOffset && at < event.FlagsOffset {
			at = event.TypeOffset
		}
		if random.IntN(3) == 0 && at > event.FlagsOffset {
			copy(body[at:], "\xfe\xff\xff\xff\x7f\xff\xff\xff\x7f"[random.IntN(2):]) // a huge size, packed or plain
		} else {
			body[at] ^= 1 << random.IntN(8)
		}
		binary.LittleEndian.PutUint32(e[len(body):], crc32.ChecksumIEEE(body))
	}
	return log
}

func TestEveryCommandGetsThroughNonsenseWithRightChecksums(t *testing.T) {
	for _, name := range []string{
		"mysql-8.4/types-full", "mysql-8.4/partial-json", "mysql-8.4/compressed", "mysql-8.4/statement", "mysql-8.4/transactions",
		"mysql-5.7/ddl-drift", "mariadb-10.11/compressed", "mariadb-10.11/old-temporal", "mariadb-11.8/transactions", "mariadb-12.3/frag-crc32",
	} {
		t.Run(name, func(t *testing.T) {
			sound := fixture.Read(t, fixture.Get(t, name).Logs[0])
			for seed := range *mutations {
				path := fixture.Save(t, "binlog.000001", alter(sound, rand.New(rand.NewPCG(seed, 1))))
				for _, args := range [][]string{
					{"events"}, {"rows"}, {"verify"}, {"summary"}, {"size"}, {"report"}, {"csv", "--events"},
					{"sql", "--partial"}, {"extract", "--partial"}, {"undo", "--partial", "--restore", "all", "--filter", "op:update,delete"},
				} {
					var stderr strings.Builder
					code := run(t.Context(), append(args, path), io.Discard, &stderr)
					// Undo meets a value that no server stores only as it writes the script, and stops there.
					if said := stderr.String(); code == exitFailed && !strings.Contains(said, ": a row of ") {
						t.Errorf("seed %d: %q gave up: %s", seed, args, said[max(len(said)-300, 0):])
					}
				}
			}
		})
	}
}
