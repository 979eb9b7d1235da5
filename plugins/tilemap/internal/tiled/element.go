package tiled

import (
	"bytes"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

// The limits of a file's structure. Cells are not elements, however they are written.
const maxDepth, maxElements = 200, 4 << 20

// maxNumber bounds every number but a property's, so that no sum or product of a few overflows.
const maxNumber = 1e9

const resaveHint = "open the file in Tiled, and save it again"

// A document is one file. Reading goes on after a fault with harmless values, and only the first is kept.
type document struct {
	// path is relative to the mod, and shown is for diagnostics.
	path, shown string
	root        *element
	elements    int
	fault       *diag.Diagnostic
}

// An element is a part of a document. A nil one has no attributes and no children.
type element struct {
	doc        *document
	line       int
	name       string
	attributes []attribute
	children   []*element
	text       []byte
}

type attribute struct{ name, value string }

// parse tells the syntax from the content, since files get renamed.
func (d *document) parse(data []byte) {
	data = textfile.Decode(data)
	switch start := bytes.TrimSpace(data); {
	case len(start) == 0:
		d.failAt(0, resaveHint, "the file is empty")
	case start[0] == '<':
		d.root = parseXML(d, data)
	case start[0] == '{':
		d.root = rootOf(d, parseJSON(d, data))
	default:
		d.failAt(1, "save it from Tiled as TMX or as JSON", "the file is neither XML nor a JSON object")
	}
}

func (d *document) failAt(line int, hint, format string, args ...any) {
	if d.fault == nil {
		d.fault = diag.Errorf(diag.Pos{File: d.shown, Line: line}, format, args...).WithHint(hint)
	}
}

// admit counts an element, and reports whether the document is still sound.
func (d *document) admit(line, depth int) bool {
	d.elements++
	if depth > maxDepth {
		d.failAt(line, resaveHint, "the file is nested more than %d deep", maxDepth)
	}
	if d.elements > maxElements {
		d.failAt(line, "split the map into several", "the file has more than %d parts", maxElements)
	}
	return d.fault == nil
}

func (e *element) pos() diag.Pos { return diag.Pos{File: e.doc.shown, Line: e.line} }

func (e *element) fail(hint, format string, args ...any) { e.doc.failAt(e.line, hint, format, args...) }

// folder is what the paths in the element are relative to.
func (e *element) folder() string { return path.Dir(e.doc.path) }

// child returns the first child of a name, or nil.
func (e *element) child(name string) *element {
	for _, c := range e.all() {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (e *element) all() []*element {
	if e == nil {
		return nil
	}
	return e.children
}

func (e *element) named(name string) (found []*element) {
	for _, c := range e.all() {
		if c.name == name {
			found = append(found, c)
		}
	}
	return found
}

func (e *element) lookup(name string) (value string, ok bool) {
	if e != nil {
		for _, a := range e.attributes {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (e *element) string(name, fallback string) string {
	if value, ok := e.lookup(name); ok {
		return value
	}
	return fallback
}

// class reads what Tiled 1.9 wrote as class, and the others write as type.
func (e *element) class(fallback string) string {
	for _, name := range [...]string{"type", "class"} {
		if value := e.string(name, ""); value != "" {
			return value
		}
	}
	return fallback
}

func (e *element) number(name string, fallback float64) float64 {
	text, ok := e.lookup(name)
	if !ok {
		return fallback
	}
	n, ok := parseNumber(text)
	if !ok || math.Abs(n) > maxNumber {
		e.fail(resaveHint, "the %s of this %s must be a number within ±%g, not %.40q", name, e.name, maxNumber, text)
		return fallback
	}
	return n
}

func parseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// whole reads a number from lowest to highest that has no fraction.
func (e *element) whole(name string, fallback, lowest, highest int) int {
	text, ok := e.lookup(name)
	if !ok {
		return fallback
	}
	n, ok := parseNumber(text)
	if !ok || n != math.Floor(n) || n < float64(lowest) || n > float64(highest) {
		e.fail(resaveHint, "the %s of this %s must be a whole number from %d to %d, not %.40q", name, e.name, lowest, highest, text)
		return fallback
	}
	return int(n)
}

// required is whole for an attribute that has no default.
func (e *element) required(name string, lowest, highest int) int {
	if _, ok := e.lookup(name); !ok {
		e.fail(resaveHint, "this %s has no %s", e.name, name)
	}
	return e.whole(name, lowest, lowest, highest)
}

func (e *element) flag(name string, fallback bool) bool {
	text, ok := e.lookup(name)
	if !ok {
		return fallback
	}
	value, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		e.fail(resaveHint, "the %s of this %s must be true or false, not %.40q", name, e.name, text)
	}
	return value
}

func (e *element) vector(x, y string, fallback Vector) Vector {
	return Vector{e.number(x, fallback.X), e.number(y, fallback.Y)}
}
