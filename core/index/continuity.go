package index

import (
	"fmt"
	"slices"

	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/model"
)

// rotationSeconds is ample between a Rotate event and the start of the file it names.
const rotationSeconds = 60

// missingBetween says what shows that files are missing between two neighbours, or returns "".
func missingBetween(a, b *probed) string {
	var lost gtid.Set
	if !a.Relay && a.Log.Paged == nil && !a.Log.Headless {
		lost = b.Previous.Minus(a.Previous).Minus(a.GTIDs)
	}
	which := ""
	if !lost.Empty() {
		which = fmt.Sprintf(" Among the missing transactions: %s.", clipped(lost))
	}
	// A number that comes from a name is doubted when the GTIDs show nothing missing.
	numbered := a.Number >= 0 && b.Number >= 0 && (a.certain && b.certain || !lost.Empty() || b.Previous.Empty() || a.Relay)
	switch {
	case numbered && b.Number == a.Number+2:
		return fmt.Sprintf("File number %d is missing between %s and %s.%s", a.Number+1, a.Name, b.Name, which)
	case numbered && b.Number > a.Number+2:
		return fmt.Sprintf("Files number %d to %d are missing between %s and %s.%s", a.Number+1, b.Number-1, a.Name, b.Name, which)
	case numbered && b.Number <= a.Number && (a.certain || b.Number == 1) && b.certain:
		return fmt.Sprintf("%s is file number %d and follows %s, number %d: the logs were reset, two servers share an id, or one is a damaged copy.", b.Name, b.Number, a.Name, a.Number)
	case numbered && b.Number == a.Number+1:
		return ""
	case !lost.Empty() && a.Number < 0 && b.Number < 0 || !lost.Empty() && a.Next != "":
		return fmt.Sprintf("Files are missing between %s and %s.%s", a.Name, b.Name, which)
	case a.Next != "" && !a.Relay && !b.Log.Headless && b.Previous.Empty() && (b.Startup || b.Created > a.closedAt+rotationSeconds):
		return fmt.Sprintf("%s is followed by %s, and %s was opened later than that.", a.Name, a.Next, b.Name)
	case !lost.Empty():
		return fmt.Sprintf("Transactions are missing between %s and %s.%s", a.Name, b.Name, which)
	}
	return ""
}

func clipped(s gtid.Set) string {
	const longest = 300
	text := s.String()
	if len(text) > longest {
		return fmt.Sprintf("%s… (%d in all)", text[:longest], s.Count())
	}
	return text
}

// holes returns the GTIDs that are absent between the lowest and highest of
// each source. MariaDB numbers a domain's transactions across servers.
func holes(seen, before gtid.Set) gtid.Set {
	present := seen.Numbers()
	var all []gtid.Source
	for _, s := range present.Sources {
		all = append(all, gtid.Source{Origin: s.Origin, Intervals: []gtid.Interval{s.Span()}})
	}
	return gtid.NewSet(all).Minus(present).Minus(before)
}

// checkServer reports what only all the files of a server show.
func (b *builder) checkServer(s Server) {
	var seen gtid.Set
	files := b.files[s.First:s.End]
	lead := ":"
	for _, f := range files {
		if f.Blurred {
			lead = ", among"
		}
		if !f.Relay && f.GTIDs.Intersects(seen) {
			b.reportAtStart(f, model.Warning, fmt.Sprintf("Earlier files hold transactions with the same GTIDs%s %s.", lead, clipped(f.GTIDs.Minus(f.GTIDs.Minus(seen)))))
		}
		seen.AddSet(f.GTIDs)
	}
	explained := slices.ContainsFunc(files, func(f *probed) bool { return f.FollowsGap }) ||
		slices.ContainsFunc(b.blocks[files[0].FirstBlock:], func(block Block) bool { return block.Damaged })
	if lost := holes(seen, files[0].Previous); !lost.Empty() && !explained {
		where := ""
		if lost.Sources[0].Origin.Kind == gtid.MariaDB {
			where = " (with 0 for the server id)"
		}
		b.reportAtStart(files[0], model.Warning, fmt.Sprintf("These logs skip the GTIDs %s%s. They were never used, were filtered out, or ran elsewhere.", clipped(lost), where))
	}
	if s.First > 0 {
		first := b.files[0]
		b.reportAtStart(files[0], model.Warning, fmt.Sprintf("This is %s, and %s is %s. They are listed one after the other, so a change that both hold appears twice.",
			describe(files[0]), first.Name, describe(first)))
	}
}

func describe(f *probed) string {
	if f.Relay {
		return fmt.Sprintf("a relay log of server %d", f.ServerID)
	}
	return fmt.Sprintf("a binary log of server %d", f.ServerID)
}

// checkEnd reports how a file ends, if that is not with a Rotate or Stop event.
func (b *builder) checkEnd(f *probed, last bool) {
	switch {
	case f.Log.Paged != nil || f.Relay || f.LastType == event.Rotate || f.LastType == event.Stop || f.LastType == 0:
	case f.InUse && last:
		b.reportAtEnd(f, model.Note, "The file was not closed: the server was still writing it, or had crashed.")
	case f.InUse:
		b.reportAtEnd(f, model.Note, "The file was not closed: the server crashed, or this copy was made before the end and lacks later transactions.")
	default:
		b.reportAtEnd(f, model.Warning, "The file has no closing event: it was recovered after a crash, or it is cut short between two transactions.")
	}
}
