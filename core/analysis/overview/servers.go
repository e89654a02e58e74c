package overview

import (
	"context"
	"slices"
	"strings"

	"binlens/core/analysis/caveats"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/term"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
)

// maxImageProbes is how many events are read to name the kind of a partial row image.
const maxImageProbes = 64

func servers(ctx context.Context, log *index.Log) ([]model.Server, error) {
	described := make([]model.Server, len(log.Servers))
	for n, server := range log.Servers {
		s, files := &described[n], log.Files[server.First:server.End]
		first, last := &files[0], &files[len(files)-1]
		*s = model.Server{
			ID: server.ID, Relay: server.Relay, Files: len(files), FirstFile: first.Name, LastFile: last.Name,
			FirstSeq: first.FirstSeq, Events: max(last.EndSeq-first.FirstSeq, 0), Previous: first.Previous.String(),
		}
		addFiles(s, files)
		addBlocks(s, log.Blocks[first.FirstBlock:max(last.EndBlock, first.FirstBlock)])
		var err error
		if s.Images, err = images(ctx, log, n); err != nil {
			return nil, err
		}
	}
	return described, nil
}

func addFiles(s *model.Server, files []index.File) {
	var gtids gtid.Set
	for i := range files {
		f := &files[i]
		s.Bytes += f.Log.Size
		gtids.AddSet(f.GTIDs)
		s.Interleaved = s.Interleaved || f.Blurred
		if f.Log.Encrypted {
			s.Encrypted++
		}
		if f.Log.Paged != nil || f.Format != nil && f.Format.Checksum {
			s.Checksums++
		}
		if f.Format != nil && f.Format.ServerVersion != "" && !slices.Contains(s.Versions, f.Format.ServerVersion) {
			s.Versions = append(s.Versions, f.Format.ServerVersion)
		}
	}
	if s.Interleaved = s.Interleaved || gtids.Interleaved(); s.Interleaved {
		gtids = gtids.Blurred()
	}
	s.GTIDs = gtids.String()
}

func addBlocks(s *model.Server, blocks []index.Block) {
	var events [256]int64
	var writes int64
	origins := map[uint32]bool{0: true, s.ID: true}
	for i := range blocks {
		writes += int64(blocks[i].Writes)
		for _, count := range blocks[i].Types {
			events[count.Type] += int64(count.Events)
		}
		for _, id := range blocks[i].ServerIDs {
			if !origins[id] {
				origins[id], s.Origins = true, append(s.Origins, id)
			}
		}
	}
	usage := func(name string, is func(event.Type) bool) model.Usage {
		u, terms := model.Usage{Name: name}, []string{}
		for code, count := range events {
			if t := event.Type(code); count > 0 && is(t) {
				u.Count, terms = u.Count+count, append(terms, term.Type(t.String()))
			}
		}
		u.Filter = strings.Join(terms, " or ")
		return u
	}
	s.Formats = used(
		usage("ROW", func(t event.Type) bool { return t.Op() != event.NoOp || t == event.PartialRows }),
		model.Usage{Name: "STATEMENT", Count: writes, Filter: caveats.StatementWrites})
	s.Features = used(
		usage("statements with rows", func(t event.Type) bool { return t == event.RowsQuery || t == event.AnnotateRows }),
		usage("compression", func(t event.Type) bool { return t.IsCompressed() || t == event.TransactionPayload }),
		usage("fragments", func(t event.Type) bool { return t == event.PartialRows }),
		usage("partial JSON", func(t event.Type) bool { return t == event.PartialUpdateRows }),
		usage("XA", func(t event.Type) bool { return t == event.XAPrepare }))
}

func used(all ...model.Usage) []model.Usage {
	return slices.DeleteFunc(all, func(u model.Usage) bool { return u.Count == 0 })
}

// images counts a server's tables by the barest row image found for each.
func images(ctx context.Context, log *index.Log, server int) ([]model.Usage, error) {
	const unprobed = rows.Minimal + 1
	var tables [unprobed + 1]model.Usage
	probes := 0
	for _, t := range log.Tables {
		kind, logged := rows.Full, false
		for _, shape := range t.Shapes {
			if log.Files[shape.File].Server != server {
				continue
			}
			if logged = true; shape.Partial < 0 {
				continue
			}
			if probes++; probes > maxImageProbes {
				kind = unprobed
				continue
			}
			err := log.Visit(ctx, shape.Partial, func(e *decode.Event) error {
				if e.RowCount > 0 {
					kind = max(kind, e.Table.ImageKind(&e.Rows))
				}
				return nil
			})
			if err != nil {
				return nil, err
			}
		}
		if logged {
			tables[kind].Count++
		}
	}
	for kind := range unprobed {
		tables[kind].Name = kind.String()
	}
	tables[unprobed].Name = "not FULL"
	return used(tables[:]...), nil
}
