package model

// MaxPageRows is the most rows that one request for a Page may ask for.
const MaxPageRows = 1000

// Page is a window onto a long list, asked for with ?from= and ?count=.
type Page[T any] struct {
	Total   int64 `json:"total"`             // rows in the whole list, so far
	Growing bool  `json:"growing,omitempty"` // a search is still adding rows: ask again
	Rows    []T   `json:"rows"`
}
