// Package window connects the shared state to the browser's history, keyboard
// and time zone.
package window
