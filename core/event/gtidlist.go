package event

import (
	"binlens/core/gtid"
	"binlens/core/wire"
)

const (
	// A set with tags has this in the first and last byte of its count.
	taggedSetFormat = 1

	gtidListCountBits = 28
)

// GTIDListEvent says which transactions came before a file: a Previous_gtids
// or Gtid_list event.
type GTIDListEvent struct {
	Set  gtid.Set    // MySQL: all of them
	List []gtid.GTID // MariaDB: the last of each domain and server, in logged order
}

// Parse decodes the event. It allocates, and does not reuse Set or List.
func (e *GTIDListEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	if typeOf(data) == GTIDList {
		*e = GTIDListEvent{List: readGTIDList(&c)}
	} else {
		*e = GTIDListEvent{Set: readGTIDSet(&c)}
	}
	return c.Err()
}

func readGTIDList(c *wire.Cursor) []gtid.GTID {
	word := uint64(c.U32("Count and flags"))
	count := word & (1<<gtidListCountBits - 1)
	if flags := word >> gtidListCountBits; flags != 0 {
		c.Show(named(count, "flags "+flagsText(flags, "UNTIL_REACHED IGNORED_GTIDS")))
	}
	var list []gtid.GTID
	for ; count > 0 && c.Err() == nil; count-- {
		c.Begin("GTID")
		g := gtid.GTID{Kind: gtid.MariaDB, Domain: c.U32("Domain id"), Server: c.U32("Server id"), Number: c.U64("Sequence number")}
		c.End()
		if c.Err() == nil {
			c.Show(g.String())
			list = append(list, g)
		}
	}
	return list
}

func readGTIDSet(c *wire.Cursor) gtid.Set {
	const field = "Number of sources"
	count := c.U64(field)
	format := count >> 56
	if format > taggedSetFormat {
		c.Reject(field, 8, "is in an unknown format")
	}
	tagged := format == taggedSetFormat
	if tagged {
		count = count << 8 >> 16
		c.Show(named(count, "format with tags"))
	}
	var sources []gtid.Source
	for ; count > 0 && c.Err() == nil; count-- {
		c.Begin("Source")
		source := readGTIDSource(c, tagged)
		c.End()
		if c.Tracing() {
			c.Show(gtid.NewSet([]gtid.Source{source}).String())
		}
		sources = append(sources, source)
	}
	return gtid.NewSet(sources)
}

func readGTIDSource(c *wire.Cursor, tagged bool) gtid.Source {
	source := gtid.Source{Origin: gtid.GTID{Kind: gtid.MySQL}}
	readUUID(c, &source.Origin.UUID)
	if tagged {
		source.Origin.Tag = readTag(c, "")
	}
	for count := c.U64("Number of intervals"); count > 0; count-- {
		first, end := c.U64("First"), c.U64("One past the last")
		if first == 0 || end <= first {
			c.Reject("Interval", 16, "is not a rising range from 1 up")
			break
		}
		source.Intervals = append(source.Intervals, gtid.Interval{First: first, Last: end - 1})
	}
	return source
}
