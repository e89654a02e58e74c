package source

import (
	"cmp"
	"slices"

	"binlens/core/source/archive"
	"binlens/core/source/ibb"
	"binlens/core/source/keys"
)

// Open recognises files by content, in any mix and order. A file that cannot be
// used is reported in Inputs; the only error is the one that Progress returned.
func Open(files []File, opts Options) (*Set, error) {
	o := &opener{
		Set:      Set{Inputs: make([]Input, len(files))},
		password: keys.Password{Text: opts.KeyPassword, Digest: opts.KeyDigest, Iterations: opts.KeyIterations},
		meter:    meter{report: opts.Progress},
		store:    archive.NewStore(),
	}
	// Logs wait until every key is known.
	for i, f := range files {
		o.Inputs[i].Name = f.Name
		if o.settle(i, o.admit(i, f)); o.meter.advance(0) != nil {
			return nil, o.meter.aborted
		}
	}
	for _, p := range o.waiting {
		if o.settle(p.index, o.openLog(p)); o.meter.aborted != nil {
			return nil, o.meter.aborted
		}
	}
	if err := o.openPaged(); err != nil {
		return nil, err
	}
	o.finish()
	set := o.Set // a copy, so that the opener's buffers can be freed
	return &set, nil
}

// Reopen opens a Portable log again, in another worker.
func Reopen(f File, ring Keys) (*Log, error) {
	p, err := recognise(f)
	if err != nil {
		return nil, err
	}
	if p.archive.Format != "" || !slices.Contains([]format{formatClassic, formatEncrypted, formatHeadless, formatBlank}, p.format) {
		return nil, refusal(f.Name + " is not a log that can be opened on its own")
	}
	return openClassic(f, p.head, p.format, ring)
}

type opener struct {
	Set
	password keys.Password
	meter    meter
	store    *archive.Store
	waiting  []*pick
	paged    []*pick
	// serverFiles are rejected only if there is no log beside them.
	serverFiles []int
}

func (o *opener) settle(index int, err error) {
	if err != nil {
		o.Inputs[index] = explain(o.Inputs[index].Name, err)
	}
}

// admit recognises a file, and deals with it unless it is a log.
func (o *opener) admit(index int, f File) error {
	p, err := recognise(f)
	if err != nil && namedAsServerFile(f.Name) || err == nil && p.isServerFile() {
		o.serverFiles = append(o.serverFiles, index)
		if err == nil {
			err = refusal(cmp.Or(p.message, notALog("one of a server's other files").message))
		}
	}
	if err != nil {
		return err
	}
	p.index = index
	in := &o.Inputs[index]
	switch p.format {
	case formatRejected, formatText:
		return refusal(p.message)
	case formatIgnored:
		in.Kind, in.Message = KindIgnored, p.message
	case formatSchema:
		in.Kind = KindSchema
		o.Schemas = append(o.Schemas, p.schema())
	case formatKeys:
		found, err := p.keys(o.password)
		in.Kind = KindKey
		o.Keys.Keys = append(o.Keys.Keys, found...)
		return err
	default:
		o.waiting = append(o.waiting, p)
		if p.archive.Format != "" || p.format == formatPaged {
			o.meter.total += p.Size
		}
	}
	return nil
}

func (o *opener) openLog(p *pick) error {
	if p.archive.Format != "" {
		if err := p.unpack(o.store, &o.meter); err != nil {
			return err
		}
	}
	if p.format == formatBlank {
		if blank, err := p.allZero(&o.meter); err != nil {
			return err
		} else if blank {
			return o.addBlank(p)
		}
	}
	// As a headless log, the page boundaries inside its unchecksummed events would pass for data.
	lostPaged := (p.format == formatBlank || p.format == formatHeadless) && p.namedPaged() && !hasFormatEvent(p.head)
	if lostPaged && p.Size%ibb.PageSize != 0 {
		return refusal("This .ibb log has lost its start, so its pages cannot be found. Copy the whole file again.")
	}
	if p.format == formatPaged || lostPaged {
		if lostPaged || p.archive.Format != "" {
			o.meter.total += p.Size
		}
		o.paged = append(o.paged, p)
		return nil
	}
	log, err := openClassic(p.File, p.head, p.format, o.Keys)
	if err == nil {
		o.addLog(p, log)
	}
	return err
}

func (o *opener) addBlank(p *pick) error {
	isPaged := func(other *pick) bool { return other.format == formatPaged }
	expected := p.namedPaged() || slices.ContainsFunc(o.waiting, isPaged)
	if !expected || p.Size%ibb.PageSize != 0 || len(p.problems) > 0 {
		return refusal("This file holds only zero bytes, as a crash or a failed copy can leave it. Look for another copy. " +
			"If it is the newest of a set of .ibb logs, it is only not written yet: use the ones before it.")
	}
	in := &o.Inputs[p.index]
	in.Kind = KindEmpty
	in.Message = "This file holds only zero bytes, like an .ibb log that MariaDB has allocated and not yet written. " +
		"The events are in the files with lower numbers."
	return nil
}

func (o *opener) addLog(p *pick, log *Log) {
	log.Input, log.Archive = p.index, p.archive.Format
	log.Portable = log.Portable && log.Archive == ""
	for _, problem := range p.problems {
		problem.Offset = log.Size
		if log.Paged == nil {
			problem.Position = log.Size
		}
		log.Problems = append(log.Problems, problem)
	}
	o.Logs = append(o.Logs, log)
}

// openPaged opens the .ibb files together, since their records refer to each other.
func (o *opener) openPaged() error {
	files := make([]ibb.File, len(o.paged))
	for i, p := range o.paged {
		files[i] = ibb.File(p.File)
	}
	results, err := ibb.Open(files, o.meter.advance)
	for i, result := range results {
		p, stream := o.paged[i], result.Stream
		if o.settle(p.index, result.Err); stream != nil {
			o.addLog(p, &Log{Name: p.Name, Data: stream, Size: stream.Size, Paged: stream, Problems: slices.Clip(stream.Problems)})
		}
	}
	return err
}

func (o *opener) finish() {
	slices.SortFunc(o.Logs, func(a, b *Log) int { return a.Input - b.Input })
	if len(o.waiting) > 0 {
		for _, i := range o.serverFiles {
			o.Inputs[i] = Input{Name: o.Inputs[i].Name, Kind: KindIgnored, Message: serverFile}
		}
		return
	}
	for i := range o.Inputs { // with no log beside it, such a file was picked by mistake
		if o.Inputs[i].Kind == KindIgnored {
			o.Inputs[i].Kind = KindRejected
		}
	}
}

// meter sums the long work of Open. The total grows when an archive turns out to hold more work.
type meter struct {
	report      func(done, total int64) error
	done, total int64
	aborted     error
}

func (m *meter) advance(n int64) error {
	m.done += n
	if m.report != nil && m.aborted == nil {
		m.aborted = m.report(m.done, m.total)
	}
	return m.aborted
}
