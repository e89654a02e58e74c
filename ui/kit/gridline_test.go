package kit

import (
	"reflect"
	"testing"
)

// A field that looksLike forgets would leave an old value on screen.
func TestEveryFieldOfACellRedrawsItsLine(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Cell]()) {
		plain, changed := Row{Cells: make([]Cell, 1)}, Row{Cells: make([]Cell, 1)}
		if !plain.looksLike(&changed) {
			t.Fatal("equal rows look different")
		}
		switch v := reflect.ValueOf(&changed.Cells[0]).Elem().FieldByIndex(field.Index); v.Kind() {
		case reflect.String:
			v.SetString("x")
		case reflect.Bool:
			v.SetBool(true)
		case reflect.Float64:
			v.SetFloat(1)
		case reflect.Func:
			v.Set(reflect.ValueOf(func() {}))
		default:
			t.Fatalf("%s: no way to change a %s", field.Name, v.Kind())
		}
		if plain.looksLike(&changed) {
			t.Errorf("a change of %s is not drawn", field.Name)
		}
	}
}
