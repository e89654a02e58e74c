package schema

import (
	"slices"

	"binlens/core/ddl"
	"binlens/core/sqltext"
)

// Period is a stretch of the logs in which a table keeps its name and definition.
type Period struct {
	Name       sqltext.TableName
	From, To   int64        // as in Version
	Begin, End *Statement   // nil before and after the logs
	Changes    *ddl.Changes // what Begin altered, if anything
	Unreadable bool         // what Begin did is unknown
}

// Lineages returns each table that ever had a name, in the order in which they
// had it: its periods under all of its names, from its creation to its drop.
func (h *History) Lineages(name sqltext.TableName) [][]Period {
	versions := h.timeline(name)
	if versions == nil {
		versions = []*version{{name: name}}
	}
	var lineages [][]Period
	seen := make(map[*version]bool)
	for _, v := range versions {
		if seen[v] {
			continue
		}
		for v.parent != nil && !v.step.copied {
			v = v.parent
		}
		var periods []Period
		for ; v != nil && !seen[v]; v = h.successor(v) {
			seen[v] = true
			p := Period{Name: v.name, From: v.from(), To: v.to(), Begin: v.begin, End: v.end, Changes: v.step.changes, Unreadable: v.lost()}
			if v.name.DB == "" || h.key(v.name) == h.key(name) {
				p.Name = name
			}
			periods = append(periods, p)
		}
		lineages = append(lineages, periods)
	}
	return lineages
}

// successor returns the version that holds the rows of v next, or nil.
func (h *History) successor(v *version) *version {
	if i := slices.IndexFunc(v.children, func(c *version) bool { return !c.step.copied }); i >= 0 {
		return v.children[i]
	}
	versions := h.timeline(v.name)
	if next := slices.Index(versions, v) + 1; next > 0 && next < len(versions) && !v.absent && versions[next].lost() {
		return versions[next]
	}
	return nil
}

// lost reports whether the version follows a statement on an existing table that could not be followed.
func (v *version) lost() bool {
	return v.parent == nil && v.doubt != "" && v.begin != nil && !v.begin.Gap && sqltext.Classify([]byte(v.begin.SQL)) != sqltext.Create
}
