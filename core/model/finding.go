package model

import "slices"

// UndoFinding is an obstacle or a warning. It holds no values from the log.
type UndoFinding struct {
	Text string `json:"text"`
	Help string `json:"help,omitempty"` // what would remove it
	// Count is how often it occurs. Seq and Where, as file:position, are the
	// first time; Where is empty if no event is the cause.
	Count int64  `json:"count,omitempty"`
	Seq   int64  `json:"seq"`
	Where string `json:"where,omitempty"`
}

// MaxFindings is the most different obstacles, and warnings, that are listed.
const MaxFindings = 100

// AddFindings adds findings to a list that holds each text once, with its first
// place and its total count. One last entry counts those past MaxFindings.
func AddFindings(list []UndoFinding, more ...UndoFinding) []UndoFinding {
	for _, next := range more {
		i := slices.IndexFunc(list, func(known UndoFinding) bool { return known.Text == next.Text })
		switch {
		case i >= 0:
			list[i].Count += next.Count
		case len(list) > MaxFindings:
			list[MaxFindings].Count += next.Count
		default:
			if len(list) == MaxFindings {
				next.Text, next.Help = "There are more than can be listed.", ""
			}
			list = append(list, next)
		}
	}
	return list
}
