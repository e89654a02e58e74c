package source

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

// soundEvents reads each event on its own, and lists the positions of those whose checksum holds.
func soundEvents(t *testing.T, log *Log) (positions []string) {
	t.Helper()
	data := contents(t, log)
	for at := log.Start; at < log.Size; {
		event := make([]byte, len(eventAt(data, int(at))))
		if _, err := log.Data.ReadAt(event, at); err != nil || len(event) == 0 {
			t.Fatalf("no event at %d: %v", at, err)
		}
		if log.Cipher != nil && at >= log.Cipher.From {
			log.Cipher.Decrypt(event, at)
		}
		if event[eventTypeOffset] == typeFormat {
			event[17] &^= 1 // the checksum leaves out the in-use flag
		}
		if body := len(event) - crc32.Size; crc32.ChecksumIEEE(event[:body]) == binary.LittleEndian.Uint32(event[body:]) {
			positions = append(positions, fmt.Sprint(log.Name, ":", at))
		}
		at += int64(len(event))
	}
	return positions
}

func TestEncryptedLogsEqualTheServersListing(t *testing.T) {
	var allKeys []File
	for _, s := range fixture.Find(t, "*/encrypted*") {
		allKeys = append(allKeys, inMemory("key", fixture.Read(t, s.Keys[0])))
	}
	var wire bytes.Buffer
	var ring Keys
	if err := gob.NewEncoder(&wire).Encode(mustOpen(t, allKeys...).Keys); err != nil || gob.NewDecoder(&wire).Decode(&ring) != nil {
		t.Fatal("keys do not travel", err)
	}
	fixture.Each(t, "*/encrypted*", func(t *testing.T, s fixture.Scenario) {
		var got, want []string
		for _, e := range s.Events(t) {
			want = append(want, fmt.Sprint(e.File, ":", e.Pos))
		}
		for _, path := range s.Logs {
			log, err := Reopen(inMemory(filepath.Base(path), fixture.Read(t, path)), ring)
			if err != nil || !log.Encrypted || !log.Portable {
				t.Fatalf("%+v, %v", log, err)
			}
			got = append(got, soundEvents(t, log)...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	})
}

func TestPluginKeyring(t *testing.T) {
	set := mustOpen(t, inMemory("log", fixture.Read(t, "testdata/keyring-plugin.000002")), inMemory("key", fixture.Read(t, "testdata/keyring")))
	if len(set.Logs) != 1 || len(soundEvents(t, set.Logs[0])) < 10 {
		t.Errorf("got %+v", set.Inputs)
	}
}

func TestKeyFilesWorkHoweverSaved(t *testing.T) {
	for _, s := range fixture.Find(t, "mysql-8.4/encrypted", "mariadb-11.8/encrypted-ctr") {
		for form, key := range asSaved(fixture.Read(t, s.Keys[0])) {
			if set := mustOpen(t, inMemory("log", fixture.Read(t, s.Logs[0])), inMemory("key", key)); len(set.Logs) != 1 {
				t.Errorf("%s, %s: %+v", s, form, set.Inputs)
			}
		}
	}
}

func TestMissingOrWrongKeySaysWhatToBring(t *testing.T) {
	maria, mysql := sample(t, "mariadb-10.11/encrypted-cbc/binlog.000001"), sample(t, "mysql-8.4/encrypted/binlog.000001")
	keyring := sample(t, "mysql-8.4/encrypted/keyring.json")
	const keyID = "MySQLReplicationKey_5563f0c5-d5ca-40a7-b8a6-50320a11a053_1"
	for _, c := range []struct {
		log, key []byte
		want     []string
	}{
		{maria, keyring, []string{"is encrypted. Add", "file_key_management_filename"}},
		{maria, sample(t, "mariadb-11.8/encrypted-ctr/keys.txt"), []string{"does not decrypt", "file_key_management_filename"}},
		{mysql, nil, []string{keyID, "keyring_file_data"}},
		{mysql, fixture.Read(t, "testdata/keyring"), []string{keyID, "not among"}},
		{mysql, bytes.Replace(keyring, []byte("BF1D"), []byte("0000"), 1), []string{keyID, "does not decrypt"}},
		{mysql[:300], keyring, []string{"cut short"}},
		{slices.Concat(mysql[:5], []byte{9}, mysql[6:]), nil, []string{"header", "damaged"}},
	} {
		in := mustOpen(t, inMemory("log", c.log), inMemory("key", c.key)).Inputs[0]
		for _, want := range c.want {
			if in.Kind != KindRejected || !strings.Contains(in.Message, want) {
				t.Errorf("got %+v, want %q", in, want)
			}
		}
	}
}

func TestPasswordUnlocksKeyFile(t *testing.T) {
	files := []File{inMemory("key", fixture.Read(t, "testdata/keys.enc")), inMemory("log", sample(t, "mariadb-10.11/encrypted-cbc/binlog.000001"))}
	for password, opens := range map[string]bool{"": false, "wrong": false, "open sesame": true} {
		set, err := Open(files, Options{KeyPassword: password})
		if err != nil || set.Inputs[0].NeedsPassword == opens || (len(set.Logs) == 1) != opens {
			t.Errorf("%q: %+v, %v", password, set.Inputs, err)
		}
	}
}

func TestKeyIsFoundPastDamage(t *testing.T) {
	log, key := sample(t, "mariadb-11.8/encrypted-ctr/binlog.000001"), inMemory("key", sample(t, "mariadb-11.8/encrypted-ctr/keys.txt"))
	_, from := startEncryption(log)
	clear(log[from : from+200])
	if set := mustOpen(t, inMemory("log", log), key); len(set.Logs) != 1 || !set.Logs[0].Cipher.ctr {
		t.Errorf("got %+v", set.Inputs)
	}
}

func BenchmarkDecrypt(b *testing.B) {
	for _, s := range fixture.Find(b, "mariadb-10.11/encrypted-cbc", "mariadb-11.8/encrypted-ctr")[:2] {
		c := mustOpen(b, inMemory("log", fixture.Read(b, s.Logs[0])), inMemory("key", fixture.Read(b, s.Keys[0]))).Logs[0].Cipher
		b.Run(s.Name, func(b *testing.B) {
			event := make([]byte, 100)
			b.SetBytes(int64(len(event)))
			b.ReportAllocs()
			for b.Loop() {
				c.Decrypt(event, 1000)
			}
		})
	}
}
