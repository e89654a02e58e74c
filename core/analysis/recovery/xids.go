package recovery

import (
	"slices"
	"strconv"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
)

// readXIDs counts the XIDs that a server finds in a file, and lists the latest while there is room.
func (r *recoverer) readXIDs(f *index.File) (count int64, err error) {
	end := r.end
	if f != r.last {
		if end, err = r.readableEnd(f); err != nil {
			return 0, err
		}
	}
	for _, n := range slices.Backward(r.log.BlocksBetween(f.FirstSeq, end)) {
		b, room := &r.log.Blocks[n], MaxListed-len(r.XIDs)
		// Only a transaction that ends without an Xid event can have its XID in a statement.
		if xids := b.Count(event.XID); room == 0 && !b.Damaged && b.EndSeq <= end && xids == endings(b) {
			count += int64(xids)
			continue
		}
		var found []model.XID
		err := r.log.Walk(r.ctx, b.Start.Seq, min(b.EndSeq, end), func(e *decode.Event) error {
			xid, ok := xidOf(e)
			if ok {
				count++
			}
			if ok && room > 0 {
				found = append(found, model.XID{
					Spot: model.Spot{File: f.Name, Position: e.Position(), Seq: e.Seq},
					XID:  strconv.FormatUint(xid, 10), GTID: e.Txn.GTID.Label(), Time: e.Time, DDL: e.IsQuery(),
				})
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
		slices.Reverse(found)
		r.XIDs = append(r.XIDs, found[:min(len(found), room)]...)
	}
	return count, nil
}

// xidOf returns the XID of an Xid event, or of a crash-safe statement such as DDL.
func xidOf(e *decode.Event) (xid uint64, ok bool) {
	if e.Kind == event.XID {
		var commit event.XIDEvent
		err := commit.Parse(e.Format, e.Data, nil)
		return commit.XID, err == nil
	}
	if !e.IsQuery() || e.Ending == decode.NoEnding {
		return 0, false
	}
	vars, _ := e.Query.Vars() // those before an unreadable one still hold
	return vars.XID, vars.XID != 0
}
