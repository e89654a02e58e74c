package overview

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/sqltext"
)

func (a *Activity) callouts(ctx context.Context, o show.Options) (callouts []model.Callout, more bool, err error) {
	callouts = []model.Callout{}
	for _, c := range a.massChanges {
		callout, err := massChange(ctx, a.log, c, o)
		if err != nil {
			return nil, false, err
		}
		callouts = append(callouts, callout)
	}
	for _, seq := range slices.Backward(a.sweeps) {
		callout, err := sweep(ctx, a.log, seq, o)
		if err != nil {
			return nil, false, err
		}
		callouts = append(callouts, callout)
	}
	for _, s := range slices.Backward(a.ddl) {
		kind := destroys([]byte(s.SQL))
		if kind == "" {
			continue
		}
		if len(callouts) == len(a.massChanges)+len(a.sweeps)+index.RankingSize {
			return callouts, true, nil
		}
		ddl := describeDDL(s, o)
		callouts = append(callouts, model.Callout{Kind: kind, Seq: s.Seq, Time: ddl.Time, DB: ddl.DB, Table: ddl.Table, SQL: ddl.SQL, Filter: term.Event(s.Seq)})
	}
	return callouts, a.moreSweeps || len(a.massChanges) == index.RankingSize, nil
}

func massChange(ctx context.Context, log *index.Log, c index.Change, o show.Options) (model.Callout, error) {
	callout := model.Callout{
		Kind: c.Op.String(), Seq: c.Seq, Time: int64(c.Time), DB: c.DB, Table: c.Name, Rows: c.Rows,
		Filter: term.And(term.Table(c.DB, c.Name), term.Op(c.Op.String()), term.Events(c.Seq, c.Last)),
	}
	err := log.Visit(ctx, c.Seq, func(e *decode.Event) error {
		s := e.Statement()
		callout.Outcome, callout.SQL = e.Outcome, show.StatementLine(o.Statement(s.Text, s.Size, e.ClientCharset()))
		return nil
	})
	return callout, err
}

// destroys returns "drop" or "truncate" for DDL that throws stored data away.
func destroys(sql []byte) string {
	c := sqltext.NewCursor(sql, sqltext.Dialect{})
	c.SkipPrefixes()
	c.Take()
	switch sqltext.Classify(sql) {
	case sqltext.Truncate:
		return "truncate"
	case sqltext.Drop:
		if c.AcceptAny("TABLE", "TABLES", "DATABASE", "SCHEMA") {
			return "drop"
		}
	case sqltext.Create:
		if c.Accept("OR", "REPLACE") && c.AcceptAny("TABLE", "DATABASE", "SCHEMA") {
			return "drop"
		}
	case sqltext.Alter:
		return alterDestroys(&c)
	}
	return ""
}

// alterDestroys looks for a clause that drops a column, a partition or the rows of one.
func alterDestroys(c *sqltext.Cursor) string {
	harmless := []string{"INDEX", "KEY", "PRIMARY", "FOREIGN", "CONSTRAINT", "CHECK", "DEFAULT", "PERIOD"}
	c.Accept("ONLINE")
	c.Accept("IGNORE")
	if !c.Accept("TABLE") {
		return ""
	}
	for !c.Done() {
		switch {
		case c.Accept("DROP"):
			if !c.AcceptAny(harmless...) {
				return "drop"
			}
		case c.Accept("TRUNCATE"):
			if c.Accept("PARTITION") {
				return "truncate"
			}
		default:
			c.Take()
		}
	}
	return ""
}
