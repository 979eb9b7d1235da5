package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// dump writes a JSON line for each entity, in the order that queries give them.
func (w world) dump(out io.Writer) error {
	var line []byte
	for e := range w.Store().Query(nil, nil).Entities() {
		definition := w.Definition(e.Type())
		// Names are identifiers, and need no escaping.
		line = fmt.Appendf(line[:0], `{"id":%d,"mod":"%s","type":"%s","components":{`, e.Handle(), definition.Mod.Name, definition.Name)
		written := 0
		for _, c := range definition.Components {
			if !e.Has(storage.ComponentID(c.Index)) {
				continue
			}
			line = append(appendKey(line, written, definition.Key(c)), '{')
			written++
			for j, f := range c.Fields {
				line = w.appendValue(appendKey(line, j, f.Name), f, e.Get(e.Type().Row(framework.FieldID(f))))
			}
			line = append(line, '}')
		}
		line = append(line, "}}\n"...)
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func appendKey(line []byte, index int, key string) []byte {
	if index > 0 {
		line = append(line, ',')
	}
	return append(append(append(line, '"'), key...), `":`...)
}

func (w world) appendValue(line []byte, f *schema.Field, v float64) []byte {
	switch f.Kind {
	case storage.KindBool:
		return strconv.AppendBool(line, v != 0)
	case storage.KindEnum:
		return appendString(line, f.Values[int(v)])
	case storage.KindName:
		return appendString(line, w.Store().Text(storage.Name(v)))
	case storage.KindEntity:
		if _, exists := w.Store().Lookup(storage.Handle(v)); !exists {
			return append(line, "null"...)
		}
	}
	format := byte('f')
	if magnitude := math.Abs(v); v != 0 && (magnitude < 1e-6 || magnitude >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(line, v, format, -1, 64)
}

func appendString(line []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // Any string can be.
	return append(line, escapeControls(quoted)...)
}
