package state

// PauseSearch stops the search for the filter's events, or lets it go on.
func (s *State) PauseSearch(paused bool) {
	if s.pausedFilter = ""; paused {
		s.pausedFilter = s.Filter
	}
}

// SearchPaused reports whether the search for the current filter was stopped.
func (s *State) SearchPaused() bool { return s.Filter != "" && s.Filter == s.pausedFilter }

// SearchParams returns the given parameters for a route that reads the search,
// with the one that keeps it from running while it is paused.
func (s *State) SearchParams(params ...string) []string {
	if s.SearchPaused() {
		return append(params, "paused", "1")
	}
	return params
}
