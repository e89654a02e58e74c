package state

import (
	"slices"
	"strings"
)

// Key is a keyboard shortcut.
type Key struct {
	Name string // as KeyboardEvent.key: "g", "?", "Escape"
	Help string // what it does, for the list under "?"; empty hides it there
	Do   func() // nil for keys that a focused element handles itself
}

// Bind offers a shortcut for as long as a component calls it on every build.
// Shortcuts rest while the user types or a dialog is open.
func (s *State) Bind(name, help string, do func()) {
	s.keys = append(s.keys, Key{Name: name, Help: help, Do: do})
}

// Keys returns the shortcuts on offer, for the help.
func (s *State) Keys() []Key {
	var keys []Key
	for _, key := range s.keys {
		if key.Help != "" && !slices.ContainsFunc(keys, func(k Key) bool { return k.Name == key.Name }) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Press runs a key's shortcut, the innermost if there are several, and reports
// whether there was one.
func (s *State) Press(name string) bool {
	if s.Dialog != nil || s.Menu != nil {
		return false
	}
	for _, key := range slices.Backward(s.keys) {
		if key.Do != nil && strings.EqualFold(key.Name, name) {
			key.Do()
			return true
		}
	}
	return false
}
