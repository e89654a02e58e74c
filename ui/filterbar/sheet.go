package filterbar

import "binlens/ui/state"

// Sheet is the language on one screen.
type Sheet struct{ state.Ref }

type topic struct {
	name     string
	examples []string
	note     string
}

func topics() []topic {
	return []topic{
		{"Tables", []string{"table:shop.orders", "table:order*", "db:shop,crm", "table:`odd name`"}, ""},
		{"Changes", []string{"op:insert,update,delete", "op:ddl", "op:drop", "type:Query", "status:rolled-back"}, ""},
		{"Values", []string{"id = 42", "id in (1, 2)", "before.total > 99.5", "after.note is null", "email ~ example", "changed:credit"},
			"A column alone means either image. @3 is the third column. ~ is contains, in any case."},
		{"Text", []string{"alice", "'two words'", "sql:'set credit'", "value:alice"}, "Searches statements and values, in any case. sql: also finds the statement's rows."},
		{"Time", []string{"time:2026-11-17", "time:2026-11-17 14:30..14:35", "time:>=14:30"}, "In the time zone that the page shows."},
		{"Place", []string{"gtid:0-1-42", "pos:4..9000", "file:*.000007", "server:2", "thread:18"}, "gtid: takes a whole set too."},
		{"Size", []string{"txn.rows:>1000", "txn.size:>10MB", "txn.seconds:>=5", "size:>1MB"}, ""},
		{"Logic", []string{"a b", "a or b", "not a", "(a or b) c", "maybe a"}, "Terms side by side must all match. maybe adds what the log cannot decide."},
	}
}
