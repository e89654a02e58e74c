package dml_test

import (
	"errors"
	"testing"

	"binlens/core/dml"
	"binlens/core/rows"
	"binlens/core/value"
)

// What these statements do on servers is tested with the scripts that hold them.
func TestStatements(t *testing.T) {
	number := func(name string) value.Column {
		return value.Column{Name: name, Type: value.TypeTiny, Sign: value.Signed}
	}
	columns := []value.Column{number("id"), number("a`b"), number("sum")}
	columns[2].Generated = true
	image := func(cells ...int) (image []value.Value) {
		for i, n := range cells {
			image = append(image, value.Value{Col: &columns[i], State: value.Present, Raw: []byte{byte(n)}})
			if n < 0 {
				image[i] = value.Value{Col: &columns[i]}
			}
		}
		return image
	}
	keyed, checked := []int{0}, dml.Writer{Guard: "@ok", Verify: true, Then: []byte("DO 0;\n")}
	for _, c := range []struct {
		writer   dml.Writer
		key      []int
		from, to []value.Value
		want     string
	}{
		{dml.Writer{}, keyed, nil, image(1, 2, 3), "INSERT INTO `d`.`t` (`id`, `a``b`) VALUES (1, 2);\n"},
		{dml.Writer{}, keyed, nil, image(1, -1, -1), "INSERT INTO `d`.`t` (`id`) VALUES (1);\n"},
		{dml.Writer{}, keyed, image(1, -1, -1), image(-1, 5, -1), "UPDATE `d`.`t` SET `a``b` = 5 WHERE `id` = 1;\n"},
		{dml.Writer{}, keyed, image(1, 2, 3), image(1, 2, 4), ""},
		{dml.Writer{}, nil, image(1, 2, 3), nil, "DELETE FROM `d`.`t` WHERE `id` = 1 AND `a``b` = 2 LIMIT 1;\n"},
		{checked, keyed, nil, image(1, 2, 3), "INSERT INTO `d`.`t` (`id`, `a``b`) SELECT 1, 2 FROM DUAL WHERE @ok;\nDO 0;\n"},
		{checked, keyed, image(1, 2, 3), image(1, 5, 6), "UPDATE `d`.`t` SET `a``b` = 5 WHERE @ok AND `id` = 1 AND `a``b` = 2;\nDO 0;\n"},
	} {
		table := &dml.Table{}
		table.Derive(&rows.Table{DB: "d", Name: "t", Columns: columns, Key: c.key, NamesFrom: rows.FromLog})
		if got, err := c.writer.Append(nil, table, c.from, c.to); err != nil || string(got) != c.want {
			t.Errorf("got %q (%v), want %q", got, err, c.want)
		}
		if got, err := c.writer.Append([]byte("kept"), table, image(-1, -1, -1), nil); string(got) != "kept" || !errors.Is(err, value.ErrNotLogged) {
			t.Errorf("deleting an unknown row gives %q (%v)", got, err)
		}
	}
}

func TestCommentsStayOnTheirLine(t *testing.T) {
	if got, want := string(dml.AppendComment(nil, "é\r\n\\q'\x00\xff\u2028;")), "-- é  ∖q’ \uFFFD\uFFFD;\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
