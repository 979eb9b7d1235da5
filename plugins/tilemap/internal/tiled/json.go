package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
)

// A jsonValue is a value with its key and its line, which encoding/json's own trees lack.
type jsonValue struct {
	key  string
	line int
	kind jsonKind
	// text is a scalar as an XML attribute would have it, and cells the numbers of a layer, with their commas.
	text  string
	cells []byte
	parts []*jsonValue
}

type jsonKind uint8

const (
	jsonNull jsonKind = iota
	jsonString
	jsonNumber
	jsonBool
	jsonCells
	jsonArray
	jsonObject
)

// get returns an object's member, or nil. The object may be nil.
func (v *jsonValue) get(key string) *jsonValue {
	for _, part := range v.all() {
		if part.key == key {
			return part
		}
	}
	return nil
}

func (v *jsonValue) all() []*jsonValue {
	if v == nil {
		return nil
	}
	return v.parts
}

type jsonParser struct {
	doc     *document
	data    []byte
	decoder *json.Decoder
	// line is that of the byte at counted.
	line, counted int
}

func parseJSON(d *document, data []byte) *jsonValue {
	p := &jsonParser{doc: d, data: data, decoder: json.NewDecoder(bytes.NewReader(data)), line: 1}
	p.decoder.UseNumber()
	return p.value("", 1, false)
}

// value reads the next value. Under a property, no key has a meaning of its own.
func (p *jsonParser) value(key string, depth int, inProperty bool) *jsonValue {
	v := &jsonValue{key: key}
	if key == "data" && !inProperty && p.startsArray() {
		var raw json.RawMessage
		v.line = p.currentLine()
		if p.check(p.decoder.Decode(&raw)) {
			v.kind, v.cells = jsonCells, raw[1:len(raw)-1]
		}
		return v
	}
	token, err := p.decoder.Token()
	v.line = p.currentLine()
	if !p.check(err) || !p.doc.admit(v.line, depth) {
		return v
	}
	switch token := token.(type) {
	case string:
		v.kind, v.text = jsonString, token
	case json.Number:
		v.kind, v.text = jsonNumber, token.String()
	case bool:
		v.kind, v.text = jsonBool, strconv.FormatBool(token)
	case json.Delim:
		v.kind = jsonArray
		if token == '{' {
			v.kind = jsonObject
		}
		p.readParts(v, depth+1, inProperty || key == "properties" || key == "tileproperties")
	}
	return v
}

func (p *jsonParser) readParts(v *jsonValue, depth int, inProperty bool) {
	for p.doc.fault == nil && p.decoder.More() {
		key := ""
		if v.kind == jsonObject {
			token, err := p.decoder.Token()
			if !p.check(err) {
				return
			}
			key, _ = token.(string)
		}
		v.parts = append(v.parts, p.value(key, depth, inProperty))
	}
	if p.doc.fault == nil {
		_, err := p.decoder.Token()
		p.check(err)
	}
}

func (p *jsonParser) startsArray() bool {
	return bytes.HasPrefix(bytes.TrimLeft(p.data[p.decoder.InputOffset():], ": \t\r\n"), []byte("["))
}

func (p *jsonParser) currentLine() int {
	offset := int(p.decoder.InputOffset())
	p.line += bytes.Count(p.data[p.counted:offset], []byte("\n"))
	p.counted = offset
	return p.line
}

func (p *jsonParser) check(err error) bool {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends too soon")
	}
	if err != nil {
		p.doc.failAt(p.currentLine(), resaveHint, "the JSON is not well formed: %v", err)
	}
	return err == nil
}
