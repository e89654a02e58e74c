package source

// Open recognises files by content, in any mix and order.
func Open(files []File, _ Options) (*Set, error) {
	set := &Set{}
	for i, f := range files {
		log, err := Reopen(f, set.Keys)
		if err != nil {
			set.Inputs = append(set.Inputs, Input{Name: f.Name, Kind: KindRejected, Message: err.Error(), Err: err})
			continue
		}
		log.Input = i
		set.Logs = append(set.Logs, log)
		set.Inputs = append(set.Inputs, Input{Name: f.Name, Kind: KindLog})
	}
	return set, nil
}

// Reopen opens a Portable log again, in another worker.
func Reopen(f File, _ Keys) (*Log, error) {
	magic := make([]byte, 4)
	if _, err := f.Data.ReadAt(magic, 0); err != nil {
		return nil, err
	}
	log := &Log{Name: f.Name, Data: f.Data, Size: f.Size, Start: 4, Portable: true}
	if string(magic) != "\xfebin" {
		log.Start, log.Headless = 0, true
	}
	return log, nil
}
