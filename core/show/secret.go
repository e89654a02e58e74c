package show

import (
	"context"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/secrets"
)

// HoldsSecret reports whether a statement has a password or hash in it.
func HoldsSecret(sql []byte, client *charset.Charset) bool {
	return secrets.Suspect(sql) && secrets.InStatement(client.AppendDisplay(nil, sql))
}

// HidesVariable reports whether the value of a User_var event must not be
// shown. That can depend on the statement which follows it in the log.
func (o Options) HidesVariable(ctx context.Context, log *index.Log, e *decode.Event) bool {
	if o.Masked || o.Revealed {
		return o.Masked
	}
	var variable event.UserVarEvent
	if variable.Parse(e.Format, e.Data, nil) != nil || secrets.InVariable(variable.Name, variable.Value) {
		return true
	}
	hide := true // until its statement is seen
	err := log.Walk(ctx, e.Seq+1, log.Events, func(next *decode.Event) error {
		if next.IsQuery() {
			hide = secrets.InVariables(next.Query.SQL)
		} else if !next.Gap && !next.Begins {
			return nil
		}
		return index.ErrStop
	})
	return hide || err != nil
}
