package sensitive

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/model"
	"binlens/internal/markers"
	"binlens/internal/opened"
)

// The card numbers are those that the networks publish for tests.
func TestPatterns(t *testing.T) {
	for want, texts := range map[kinds][]string{
		emails: {"a@example.com", "write to first.last+tag@mail.example.co.uk.", `{"to":"ANN@EXAMPLE.ORG"}`, "mailto:a@example.com"},
		cards: {
			"4111111111111111", "4222222222222", "paid with 5555 5555 5555 4444.", "(2223-0031-2200-3222)", "3782 822463 10005",
			"'6011111111111117'", "3530111333300000,12", "30569309025904", "4111 1111 1111 1111 12/29",
		},
		emails | cards: {"a@example.com\t4111111111111111"},
		0: {
			"", "@", "a@", "@example.com", "root@localhost", "a@10.0.0.1", "'a'@'example.com'", "@@session.sql_mode", "mysql://u:p@db.example.com/d",
			"4111111111111112", "1111111111111117", "411111111111111", "41111111111111111111", "0.4111111111111111", "x4111111111111111",
			"41111111-1111-1111-1111-111111111111", "4111 1111 1111", "4111",
		},
	} {
		for _, text := range texts {
			if got := personalData([]byte(text)); got != want {
				t.Errorf("%q: got %03b, want %03b", text, got, want)
			}
		}
	}
}

func TestRandomBytesHoldNothing(t *testing.T) {
	data := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it cannot fail
	if found := inText(data); found != 0 {
		t.Errorf("found %03b", found)
	}
}

func TestLongNumbersAreCardsOnlyIfMostOfTheColumnIs(t *testing.T) {
	s := searched{Places: map[model.SensitivePlace]*tally{}}
	for column, others := range map[string]int64{"order_id": 9, "pan": 0} {
		found := s.at(model.SensitivePlace{Column: column})
		found.add(cards, 1)
		found.Others = others
	}
	if got := s.list().Findings; len(got) != 1 || got[0].Column != "pan" {
		t.Errorf("got %+v", got)
	}
}

// The counts are those of the workload's statements.
func TestTheMarkerLogs(t *testing.T) {
	for name, serverPassword := range map[string]string{markers.MariaDB: "@5", markers.MySQL: "Password"} {
		log := opened.Paths(t, markers.Path(t, name))
		found, err := Find(t.Context(), log, filter.Spec{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range found.Findings {
			got = append(got, fmt.Sprintf("%v: %s %s %d", f.Kind, f.Table, f.Where(), f.Count))
			selected := 0
			err := filter.Spec{Text: f.Filter}.Walk(t.Context(), log.Part(log.BlocksBetween(0, log.Events)...), func(*decode.Event, filter.Rows) error {
				selected++
				return nil
			})
			if err != nil || selected == 0 || f.Source != "" && selected != f.Listed || f.First.File != name {
				t.Errorf("%s: %+v selects %d events: %v", name, f, selected, err)
			}
		}
		for _, want := range []string{
			"Passwords and hashes: mkname_people Column password 8",
			"Passwords and hashes: servers Column " + serverPassword + " 2",
			"Passwords and hashes: mkname_remote CREATE statements 2",
			"Passwords and hashes: mkname_people UPDATE statements 3",
			"Card numbers: mkname_people Column card 8",
			"Card numbers: mkname_people Column number 5",
			"Card numbers: mkname_people INSERT statements 1",
			"E-mail addresses: mkname_people Column mkname_email 8",
			"E-mail addresses: mkname_people Column doc 5",
			"E-mail addresses:  DELETE statements, logged with their rows 1",
		} {
			if !slices.Contains(got, want) {
				t.Errorf("%s: %q is not among %q", name, want, got)
			}
		}
	}
}
