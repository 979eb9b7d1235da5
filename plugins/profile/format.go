package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/textfile"
)

const formatName, version = "tnx-profile", 1

var errNewer = errors.New("it is from a newer release")

func encode(w io.Writer, p profile) error {
	var g sizeCheck // For the reason that get has one.
	values := map[string]any{}
	for key, value := range p.table.All() {
		if key.Kind() != state.KindString {
			continue
		}
		if err := g.entry(key, value); err != nil {
			return errors.New(diag.From(err).Message)
		}
		values[spell(key)] = toJSON(value)
	}
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	return e.Encode(struct {
		Format  string         `json:"format"`
		Version int            `json:"version"`
		Values  map[string]any `json:"values"`
	}{formatName, version, values})
}

func toJSON(v state.Value) any {
	switch v.Kind() {
	case state.KindNumber:
		return v.Number()
	case state.KindString:
		return v.Text()
	case state.KindTable:
		return tableToJSON(v.Table())
	}
	return v.Bool()
}

func tableToJSON(t *state.Table) any {
	if t.Len() > 0 && t.Len() == t.Size() {
		var list []any
		for _, value := range t.All() {
			list = append(list, toJSON(value))
		}
		return list
	}
	object := map[string]any{}
	for key, value := range t.All() {
		object[spell(key)] = toJSON(value)
	}
	return object
}

// spell brackets a key that is not a string, as Lua does, since JSON has no others.
// A string that starts with a bracket gets a second one.
func spell(key state.Value) string {
	switch {
	case key.Kind() != state.KindString:
		return fmt.Sprintf("[%v]", toJSON(key))
	case strings.HasPrefix(key.Text(), "["):
		return "[" + key.Text()
	}
	return key.Text()
}

func parseKey(spelt string) (state.Value, error) {
	rest, bracketed := strings.CutPrefix(spelt, "[")
	if !bracketed || strings.HasPrefix(rest, "[") {
		return state.String(rest), nil
	}
	inner, closed := strings.CutSuffix(rest, "]")
	if closed && (inner == "true" || inner == "false") {
		return state.Bool(inner == "true"), nil
	}
	if n, err := strconv.ParseFloat(inner, 64); closed && err == nil && state.Number(n).CanBeKey() {
		return state.Number(n), nil
	}
	return state.Value{}, fmt.Errorf("the key %.40q starts with a bracket, but is not a number or a boolean", spelt)
}

func decode(data []byte) (*profile, error) {
	values, err := unwrap(textfile.Decode(data))
	if err != nil {
		return nil, err
	}
	j := new(state.Journal)
	all, err := fromJSON(values, j)
	if err != nil {
		return nil, err
	}
	p := &profile{j.NewTable()}
	for key, value := range all.Table().All() {
		if key.Kind() != state.KindString {
			return nil, fmt.Errorf("the key %s is not a string", spell(key))
		}
		if err := p.set(key, value); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// unwrap checks the document around the values. It refuses what a later write would lose.
func unwrap(data []byte) (map[string]any, error) {
	if !utf8.Valid(data) {
		return nil, errors.New("it is not UTF-8 text")
	}
	var parsed any
	if err := json.Unmarshal(data, &parsed); err != nil {
		var pos diag.Pos
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			pos.Line = 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		}
		return nil, diag.Errorf(pos, "it is not valid JSON: %.120s", strings.TrimPrefix(err.Error(), "json: "))
	}
	document, _ := parsed.(map[string]any)
	written, _ := document["version"].(float64)
	values, _ := document["values"].(map[string]any)
	switch {
	case document["format"] != formatName:
		return nil, fmt.Errorf("its format is not %q", formatName)
	case written > version:
		return nil, fmt.Errorf("%w: its version is %v, and this one reads up to %d", errNewer, written, version)
	case written != version || values == nil || len(document) != 3:
		return nil, errors.New("it must have a format, a version, an object of values and nothing else")
	}
	return values, nil
}

func fromJSON(parsed any, j *state.Journal) (state.Value, error) {
	switch v := parsed.(type) {
	case float64:
		return state.Number(v), nil
	case string:
		return state.String(v), nil
	case bool:
		return state.Bool(v), nil
	case []any:
		t := j.NewTable()
		for i, item := range v {
			if err := store(t, state.Number(float64(i+1)), item); err != nil {
				return state.Value{}, err
			}
		}
		return t.Value(), nil
	case map[string]any:
		t := j.NewTable()
		for _, spelt := range slices.Sorted(maps.Keys(v)) {
			key, err := parseKey(spelt)
			if err == nil {
				err = store(t, key, v[spelt])
			}
			if err != nil {
				return state.Value{}, err
			}
		}
		return t.Value(), nil
	}
	return state.Value{}, errors.New("it holds a null")
}

func store(t *state.Table, key state.Value, parsed any) error {
	value, err := fromJSON(parsed, t.Journal())
	t.Set(key, value)
	return err
}
