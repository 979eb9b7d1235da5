package wire

import (
	"encoding/binary"
	"errors"
	"strings"
)

// ErrMalformed is the only error of Decode.
var ErrMalformed = errors.New("a message is malformed")

// Encode returns a message's bytes. It cuts short a string that is over MaxText.
func Encode(m Message) []byte {
	c := codec{data: append(make([]byte, 0, 64), m.kind())}
	m.fields(&c)
	return c.data
}

// Decode returns the message that some bytes hold. A save in it shares their memory.
func Decode(data []byte) (Message, error) {
	if len(data) == 0 {
		return nil, ErrMalformed
	}
	m := blank(data[0])
	switch m.(type) {
	case nil:
		return nil, ErrMalformed
	case *Welcome, *Evidence:
	default:
		if len(data) > maxSize {
			return nil, ErrMalformed
		}
	}
	c := codec{data: data[1:], reading: true}
	m.fields(&c)
	if c.failed || len(c.data) > 0 {
		return nil, ErrMalformed
	}
	return m, nil
}

// A codec appends fields to data or, if it is reading, takes them from it. After a failure it reads only zeros.
type codec struct {
	data            []byte
	reading, failed bool
	// commands has those of the message so far.
	commands []Command
}

func (c *codec) require(ok bool) {
	if c.reading && !ok {
		c.failed, c.data = true, nil
	}
}

// number codes one from 0 to most, as a varint.
func number[T ~int | ~int64](c *codec, v *T, most T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
		return
	}
	read, n := binary.Uvarint(c.data)
	c.require(n > 0 && most >= 0 && read <= uint64(most))
	*v = 0
	if !c.failed {
		*v, c.data = T(read), c.data[n:]
	}
}

// fixed codes a value in as many bytes as it has, with the lowest first.
func fixed[T any](c *codec, v *T) {
	if !c.reading {
		c.data, _ = binary.Append(c.data, binary.LittleEndian, v) // Every T has a fixed size.
		return
	}
	n, err := binary.Decode(c.data, binary.LittleEndian, v)
	c.data = c.data[n:]
	c.require(err == nil)
}

func (c *codec) text(s *string) {
	text := *s
	if len(text) > MaxText {
		text = strings.ToValidUTF8(text[:MaxText], "")
	}
	n := len(text)
	number(c, &n, min(MaxText, len(c.data)-1))
	if !c.reading {
		c.data = append(c.data, text...)
		return
	}
	c.require(n <= len(c.data))
	if !c.failed {
		*s, c.data = string(c.data[:n]), c.data[n:]
	}
}

// rest codes bytes that run to the end of the message.
func (c *codec) rest(b *[]byte) {
	if c.reading {
		*b, c.data = c.data, nil
	} else {
		c.data = append(c.data, *b...)
	}
}

// list codes a count of at most most, and then the items.
func list[T any](c *codec, all *[]T, most int, item func(*T, *codec)) {
	n := len(*all)
	number(c, &n, most)
	items(c, all, n, item)
}

// items codes n of them. Each takes at least a byte, which bounds what a count can make a reader allocate.
func items[T any](c *codec, all *[]T, n int, item func(*T, *codec)) {
	c.require(n <= len(c.data))
	for i := 0; i < n && !c.failed; i++ {
		if c.reading {
			*all = append(*all, *new(T))
		}
		item(&(*all)[i], c)
	}
}
