package inspect

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/fixture"
)

// everything returns all that can be learnt about the events, errors included.
func (p probe) everything() []byte {
	var out bytes.Buffer
	ctx, encoder := p.t.Context(), json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for seq := range p.Log.Events {
		d := p.detail(seq)
		lines, _ := p.Rows(ctx, seq, 0, model.MaxPageRows)
		copied, _ := p.RowJSON(ctx, seq, 0)
		statement, _ := p.WholeContent(ctx, Target{Seq: seq}, model.FormText)
		out.WriteString(copied + string(statement))
		p.check(seq, errors.Join(encoder.Encode(d), encoder.Encode(lines)))
		for _, b := range d.Buffers {
			out.Write(p.bytes(b))
			p.check(seq, encoder.Encode(p.fields(b, b.Size/2)))
		}
		for _, kind := range d.Pictures {
			p.check(seq, encoder.Encode(p.picture(seq, kind, -1)))
		}
		for i := 0; d.Rows != nil && i < len(d.Rows.First.Columns); i++ {
			value, _ := p.WholeContent(ctx, Target{Seq: seq, Image: "after", Column: i}, model.FormBytes)
			out.Write(value)
		}
	}
	return out.Bytes()
}

func TestMaskingHidesValuesEverywhere(t *testing.T) {
	for name, secrets := range map[string][]string{
		"mysql-8.4/statement":      {"ridge larch cabin", "tide é", "2086378403", "606062.2708", "from function", "INSERT_ID=1"},
		"mysql-8.4/types-full":     {"walnut12", "two words"},
		"mariadb-10.11/compressed": {"umber valley pearl", "paid"},
		"mariadb-12.3/frag-crc32":  {"Grüße", "é日😀é日😀", "2026-05-02"},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, fixture.Get(t, name))
			plain := p.everything()
			p.Show.Masked = true
			masked := p.everything()
			for _, secret := range secrets {
				if !bytes.Contains(plain, []byte(secret)) {
					t.Errorf("%q is not in the logs", secret)
				}
				if i := bytes.Index(masked, []byte(secret)); i >= 0 {
					t.Errorf("%q shows in %q", secret, masked[max(i-120, 0):i+len(secret)])
				}
			}
		})
	}
}

func TestMaskingLeavesOnlyTheHeadersOfRows(t *testing.T) {
	for _, pattern := range []string{"*/compressed", "*/frag-compress", "*/frag-exact-multiple"} {
		fixture.Each(t, pattern, func(t *testing.T, s fixture.Scenario) {
			p := open(t, s)
			p.Show.Masked = true
			for seq := range p.Log.Events {
				d := p.detail(seq)
				if d.Rows == nil && d.Event.Type != "Transaction_payload" {
					continue
				}
				for _, b := range d.Buffers {
					const headers = 48
					if data := p.bytes(b); slices.ContainsFunc(data[min(headers, len(data)):], func(c byte) bool { return c != 0 }) {
						t.Fatalf("the %s at %d shows %x", d.Event.Type, d.Event.Position, data)
					}
				}
			}
		})
	}
}

func TestServerMemoryAfterAFragmentIsNeverShown(t *testing.T) {
	// The fragment at 4030 has 28 bytes of headers and a chunk of 992, and is 1979 bytes long.
	p := open(t, fixture.Get(t, "mariadb-12.3/frag-exact-multiple"))
	d := p.detail(p.at(4030))
	data := p.bytes(d.Buffers[0])
	if len(data) != 1979 || strings.Trim(string(data[28+992:1975]), "\x00") != "" || d.Warning == "" {
		t.Errorf("got %d bytes, with the warning %q", len(data), d.Warning)
	}
}
