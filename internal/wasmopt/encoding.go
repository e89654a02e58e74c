package wasmopt

import (
	"encoding/binary"
	"errors"
)

var errMalformed = errors.New("the WebAssembly module is malformed, or not one that Go's linker wrote")

// reader remembers its first failure.
type reader struct {
	code []byte
	at   int
	err  error
}

func (r *reader) more() bool { return r.at < len(r.code) }

func (r *reader) fail() { r.at, r.err = len(r.code), errMalformed }

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.code)-r.at {
		r.fail()
		return nil
	}
	r.at += n
	return r.code[r.at-n : r.at]
}

func (r *reader) byte() byte {
	if !r.more() {
		r.fail()
		return 0
	}
	r.at++
	return r.code[r.at-1]
}

func (r *reader) expect(b byte) {
	if r.byte() != b {
		r.fail()
	}
}

// number reads unsigned LEB128.
func (r *reader) number() int {
	n, size := binary.Uvarint(r.code[r.at:])
	if size <= 0 {
		r.fail()
		return 0
	}
	r.at += size
	return int(n)
}

// constant reads signed LEB128, whose last byte has the sign in bit 6.
func (r *reader) constant() (n int64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if b < 0x80 {
			return n | int64(int8(b<<1)>>1)<<shift
		}
		n |= int64(b&0x7f) << shift
	}
}

func (r *reader) bits(size int) int64 {
	var word [8]byte
	copy(word[:], r.take(size))
	return int64(binary.LittleEndian.Uint64(word[:]))
}

func appendNumber[N int | int64](dst []byte, n N) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendConstant(dst []byte, n int64) []byte {
	for ; n >= 0x40 || n < -0x40; n >>= 7 {
		dst = append(dst, byte(n)|0x80)
	}
	return append(dst, byte(n)&0x7f)
}

func appendSized(dst, content []byte) []byte {
	return append(appendNumber(dst, len(content)), content...)
}
