package decode

import "binlens/core/rows"

// Derivation is something that follows from a table alone, such as the text that its rows repeat.
type Derivation interface {
	Derive(t *rows.Table)
}

// Derived returns the T of an event's table. It is kept with the table map, so a
// walk over thousands of tables need not work it out again in every block.
func Derived[T any, P interface {
	*T
	Derivation
}](e *Event) P {
	m := e.Map
	for _, d := range m.derived {
		if known, ok := d.(P); ok {
			return known
		}
	}
	made := P(new(T))
	made.Derive(m.resolved)
	m.derived = append(m.derived, made)
	return made
}
