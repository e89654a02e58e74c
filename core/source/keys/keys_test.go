package keys

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

const (
	shortKey = "000102030405060708090a0b0c0d0e0f"
	longKey  = "23651e2206912222e71a559a9c4e718338c867352709fd4af0a46a0d3d9ff718"
	masterID = masterKeyPrefix + "_uuid_1"
)

// pluginKeyring holds longKey as a server stored it.
func pluginKeyring(width int) string {
	stored, _ := hex.DecodeString("09562e173bdd4856d73074dab8061fee10e24a0c0a7ec670da975a3800d39d6c")
	fields := append([]byte(masterID+"AES"), stored...)
	file := []byte(pluginMagic + "2.0")
	for _, n := range []int{5*width + len(fields) + 3, len(masterID), 3, 0, len(stored)} {
		file = append(file, binary.LittleEndian.AppendUint64(nil, uint64(n))[:width]...)
	}
	return string(file) + string(fields) + "\x00\x00\x00EOF"
}

func componentKeyring(id, data string) string {
	return `{"version":"1.0","elements":[{"user":"","data_id":"` + id + `","data_type":"AES","data":"` + data + `"}]}`
}

func list(found []Key) (text string) {
	for _, key := range found {
		text += fmt.Sprintf("%s=%x ", key.ID, key.Secret)
	}
	return strings.TrimSpace(text)
}

var soundFiles = map[string]string{
	"1;" + shortKey:                  "1=" + shortKey,
	"Keys of db1\n\n1 ; " + shortKey: "1=" + shortKey,
	"# keys\r\n\r\n 2;" + shortKey + "\r\n1;" + strings.ToUpper(longKey) + " # main\r\n": "1=" + longKey,
	"1;1;" + shortKey + "\n1;2;" + longKey:                                               "1=" + shortKey + " 1=" + longKey,
	"1;" + shortKey + "; comment\n7;abc":                                                 "1=" + shortKey,
	pluginKeyring(8):                                                                     masterID + "=" + longKey,
	pluginKeyring(4):                                                                     masterID + "=" + longKey,
	componentKeyring(masterID, longKey):                                                  masterID + "=" + longKey,
}

func TestParse(t *testing.T) {
	for file, want := range soundFiles {
		if found, err := Parse([]byte(file), Password{}); !Detect([]byte(file)) || err != nil || list(found) != want {
			t.Errorf("%q: got %s, %v", file, list(found), err)
		}
	}
}

func TestErrorsNameTheCauseAndNoKey(t *testing.T) {
	for file, want := range map[string]string{
		"# keys\n1;" + shortKey[:31]:                     "line 2",
		"1," + shortKey:                                  "line 1",
		"// db1\n" + componentKeyring(masterID, longKey): "not valid JSON",
		"2;" + shortKey:                                  "no key with id 1",
		pluginKeyring(8)[:100]:                           "damaged at byte 24",
		pluginMagic + "2.0EOF":                           "no binlog master key",
		componentKeyring("INNODBKey-1", longKey):         "no binlog master key",
		componentKeyring(masterID, shortKey+"zz"):        "element 1 is not hex",
		componentKeyring(masterID, longKey)[:120]:        "cut short",
		saltedMagic + "12345678 and more":                "cut short",
	} {
		_, err := Parse([]byte(file), Password{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), shortKey[:8]) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

// The files were made by openssl enc -aes-256-cbc, with -md and -pbkdf2 -iter as given.
func TestEncryptedKeyFiles(t *testing.T) {
	for name, password := range map[string]Password{
		"sha1.enc":   {Text: "open sesame\r\n"},
		"sha512.enc": {Text: "open sesame", Digest: "SHA-512"},
		"pbkdf2.enc": {Text: "open sesame", Digest: "sha256", Iterations: 1000},
	} {
		data := fixture.Read(t, "testdata/"+name)
		if found, err := Parse(data, password); err != nil || list(found) != "1="+shortKey {
			t.Errorf("%s: got %s, %v", name, list(found), err)
		}
		for wrong, want := range map[Password]error{
			{}: ErrNoPassword, {Text: "x"}: ErrWrongPassword, {Text: "x", Digest: "md4"}: ErrWrongPassword,
			{Text: "x", Iterations: MaxIterations + 1}: ErrWrongPassword,
		} {
			if _, err := Parse(data, wrong); !errors.Is(err, want) {
				t.Errorf("%s with %v: got %v, want %v", name, wrong, err, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for file := range soundFiles {
		f.Add([]byte(file))
	}
	f.Add(fixture.Read(f, "testdata/sha1.enc"))
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		found, err := Parse(data, Password{Text: "open sesame"})
		if (err == nil) != (len(found) > 0) || !bytes.Equal(data, before) {
			t.Errorf("%d keys, error %v", len(found), err)
		}
		for _, key := range found {
			if n := len(key.Secret); n != 16 && n != 24 && n != 32 {
				t.Errorf("a key of %d bytes", n)
			}
		}
	})
}
