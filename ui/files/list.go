package files

import (
	"slices"
	"strconv"

	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// List shows what each picked file turned out to be, and asks for the password
// of an encrypted key file.
type List struct {
	state.Ref
	password, digest, iterations string
}

func (c *List) hasKeyFile() bool {
	return slices.ContainsFunc(c.App.Status.Inputs, func(input model.Input) bool { return input.NeedsPassword })
}

func (c *List) unlock() {
	iterations, _ := strconv.Atoi(c.iterations) // the field takes only numbers; empty is none
	c.App.UnlockKeys(c.password, c.digest, iterations)
}

func kindLabel(kind model.InputKind) string {
	if kind == model.InputRejected {
		return "not usable"
	}
	return string(kind)
}

func kindTone(kind model.InputKind) kit.Tone {
	switch kind {
	case model.InputLog:
		return kit.Info
	case model.InputSchema, model.InputKey:
		return kit.Good
	case model.InputRejected:
		return kit.Bad
	}
	return kit.Neutral
}
