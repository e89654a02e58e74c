package wasmopt

// widestGap is the longest run of zeros that is written out rather than skipped.
const widestGap = 256

type dataSegment struct {
	address int
	bytes   []byte
}

func joinData(section []byte) ([]byte, error) {
	in := reader{code: section}
	var segments []dataSegment
	for count := in.number(); count > 0 && in.more(); count-- {
		memory, address, end := in.number(), in.instruction(), in.instruction()
		if memory != 0 || address.op != opI32Const || end.op != opEnd {
			return nil, errMalformed
		}
		bytes, gap := in.take(in.number()), -1
		if n := len(segments); n > 0 {
			gap = int(address.operand) - segments[n-1].address - len(segments[n-1].bytes)
		}
		if gap < 0 || gap > widestGap {
			segments, gap = append(segments, dataSegment{address: int(address.operand)}), 0
		}
		last := &segments[len(segments)-1]
		last.bytes = append(append(last.bytes, make([]byte, gap)...), bytes...)
	}
	out := appendNumber(nil, len(segments))
	for _, s := range segments {
		out = appendSized(append(appendConstant(append(out, 0, opI32Const), int64(s.address)), opEnd), s.bytes)
	}
	return out, in.err
}
