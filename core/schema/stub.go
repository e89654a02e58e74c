package schema
import ("io";"math";"binlens/core/rows")
type Statement struct{ Seq int64; Time uint32; DB, SQL string; SQLMode uint64; ServerCollation, DatabaseCollation int; MariaDB bool; Version int; ErrorCode uint16; Gap bool }
type Dump struct{Name string}
func ReadDump(name string, r io.Reader) (*Dump, error){return &Dump{},nil}
type History struct{}
func Build([]Statement, []*Dump) *History {return &History{}}
func (*History) Resolve(t *rows.Table, seq int64) (*rows.Table, int64,int64){return t,0,math.MaxInt64}
