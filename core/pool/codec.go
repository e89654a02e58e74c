package pool

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"reflect"
	"slices"
	"sync"
)

// codec is gob for messages that may be lost or come in any order. Each one
// starts with the same primer, a zero value with its type definitions, so both
// ends can keep what they have compiled for a type. That costs more than most
// messages do. The zero value is ready, and safe for concurrent use.
type codec struct {
	mu       sync.Mutex
	out      bytes.Buffer
	in       bytes.Reader
	encoders map[reflect.Type]primedEncoder
	decoders map[string]*gob.Decoder // by primer
}

type primedEncoder struct {
	*gob.Encoder
	primer []byte // after its length
}

var errCutShort = errors.New("a worker's message is cut short")

func encode[T any](c *codec, v T) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, known := c.encoders[reflect.TypeFor[T]()]
	if !known {
		c.out.Reset()
		e.Encoder = gob.NewEncoder(&c.out)
		if err := e.Encode(new(T)); err != nil {
			return nil, err
		}
		e.primer = append(binary.AppendUvarint(nil, uint64(c.out.Len())), c.out.Bytes()...)
		if c.encoders == nil {
			c.encoders = map[reflect.Type]primedEncoder{}
		}
		c.encoders[reflect.TypeFor[T]()] = e
	}
	c.out = *bytes.NewBuffer(slices.Clone(e.primer))
	err := e.Encode(&v)
	message := c.out.Bytes()
	c.out = bytes.Buffer{}
	return message, err
}

// decode also returns the bytes after the value.
func decode[T any](c *codec, message []byte) (v T, rest []byte, err error) {
	size, start := binary.Uvarint(message)
	if start <= 0 || size > uint64(len(message)-start) {
		return v, nil, errCutShort
	}
	primer, message := message[start:][:size], message[start:][size:]
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.in.Reset(nil)
	d := c.decoders[string(primer)]
	if d == nil {
		c.in.Reset(primer)
		d = gob.NewDecoder(&c.in)
		if err := d.Decode(new(T)); err != nil {
			return v, nil, err
		}
		if c.decoders == nil {
			c.decoders = map[string]*gob.Decoder{}
		}
		c.decoders[string(primer)] = d
	}
	c.in.Reset(message)
	err = d.Decode(&v)
	return v, message[len(message)-c.in.Len():], err
}
