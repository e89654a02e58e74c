package undo

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/sqltext"
	"binlens/core/wire"
)

const previewBytes = 4 << 10

// Review returns the plan with its conflicts from a place in their list on, and its first statements.
func (p *Plan) Review(ctx context.Context, firstConflict int, o show.Options) (review model.UndoReview, err error) {
	review.UndoPlan = p.UndoPlan
	for c := range p.ConflictsFrom(firstConflict, o) {
		if review.Listed = append(review.Listed, c); len(review.Listed) == model.UndoPage {
			break
		}
	}
	if p.Refusal == "" {
		review.Preview, err = p.preview(ctx, o.Masked || p.secret && !o.Revealed)
	}
	return review, err
}

func (p *Plan) preview(ctx context.Context, masked bool) (string, error) {
	var text bytes.Buffer
	s := p.newScript(&text)
	enough := func() bool { return text.Len() > previewBytes }
	err := s.writeChanges(ctx, enough)
	if err == nil && !enough() {
		err = errors.Join(s.writeFinalMoves(), s.out.Flush())
	}
	start := wire.CutText(text.Bytes(), previewBytes)
	preview := string(start)
	if masked {
		preview = strings.ReplaceAll(string(sqltext.AppendShape(nil, start)), "; ", ";\n")
	}
	if enough() {
		preview += "…"
	}
	return strings.TrimSpace(preview), err
}
