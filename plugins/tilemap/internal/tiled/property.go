package tiled

import (
	"cmp"
	"fmt"
	"image/color"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// A Kind is the type of a property.
type Kind uint8

// The kinds. A colour and a file are Text, and an enum is Text or a Number, as Tiled stores it.
const (
	Text Kind = iota
	Number
	Bool
	// Reference is the ID of an object, or 0.
	Reference
	Class
	List
)

// A Property is a custom value.
type Property struct {
	Name string
	Pos  diag.Pos
	Kind Kind
	// Number is 1 for true. Text has a colour as #rrggbbaa, and a file relative to the mod.
	Number float64
	Text   string
	// Parts has the members of a Class, as Properties, or the items of a List.
	Parts []Property
}

// Properties are sorted by name, and have none twice.
type Properties []Property

// Find returns the property of a name, or nil.
func (p Properties) Find(name string) *Property {
	if i, ok := slices.BinarySearchFunc(p, name, func(p Property, name string) int { return strings.Compare(p.Name, name) }); ok {
		return &p[i]
	}
	return nil
}

// AsNumber returns a number, or a text that is one: Tiled makes a property a string unless it is told otherwise.
// The property may be nil.
func (p *Property) AsNumber() (n float64, ok bool) {
	switch {
	case p == nil:
		return 0, false
	case p.Kind == Text:
		return parseNumber(p.Text)
	}
	return p.Number, p.Kind == Number || p.Kind == Reference
}

// AsBool is AsNumber for true and false, and takes 1 and 0 too.
func (p *Property) AsBool() (value, ok bool) {
	switch {
	case p == nil:
		return false, false
	case p.Kind == Text:
		value, err := strconv.ParseBool(strings.TrimSpace(p.Text))
		return value, err == nil
	}
	return p.Number == 1, p.Kind == Bool || p.Kind == Number && (p.Number == 0 || p.Number == 1)
}

// Over returns the properties with those of a base that they do not replace. Classes merge, member by member.
func (p Properties) Over(base Properties) Properties {
	if len(p) == 0 {
		return base
	}
	merged := slices.Clone(p)
	for _, inherited := range base {
		switch own := merged[:len(p)].Find(inherited.Name); {
		case own == nil:
			merged = append(merged, inherited)
		case own.Kind == Class && inherited.Kind == Class:
			own.Parts = Properties(own.Parts).Over(inherited.Parts)
		}
	}
	return sorted(merged)
}

// count includes the members and the items.
func (p Properties) count() int {
	n := len(p)
	for i := range p {
		n += Properties(p[i].Parts).count()
	}
	return n
}

func sorted(p Properties) Properties {
	slices.SortStableFunc(p, func(a, b Property) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(p, func(a, b Property) bool { return a.Name == b.Name })
}

func readProperties(owner *element) (all Properties) {
	for _, list := range owner.named("properties") {
		for _, e := range list.named("property") {
			all = append(all, readProperty(e))
		}
	}
	slices.Reverse(all) // The last of a name wins.
	return sorted(all)
}

func readProperty(e *element) Property {
	p := Property{Name: e.string("name", ""), Pos: e.pos()}
	text, kind, sound := e.string("value", string(e.text)), e.string("type", ""), true
	switch kind {
	case "int", "float", "object":
		p.Kind = Number
		if kind == "object" {
			p.Kind = Reference
		}
		p.Number, sound = parseNumber(cmp.Or(text, "0"))
	case "bool":
		var value bool
		value, sound = (&Property{Text: cmp.Or(text, "false")}).AsBool()
		p.Kind = Bool
		if value {
			p.Number = 1
		}
	case "color":
		var c color.NRGBA
		c, sound = parseColor(cmp.Or(text, "#00000000"))
		p.Text = fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
	case "file":
		if text != "" {
			p.Text = path.Join(e.folder(), strings.ReplaceAll(text, `\`, "/"))
		}
	case "class":
		p.Kind, p.Parts = Class, readProperties(e)
	case "list":
		p.Kind = List
		for _, item := range e.named("item") {
			p.Parts = append(p.Parts, readProperty(item))
		}
	default:
		p.Text = text
	}
	if !sound {
		e.fail("correct its value, or make it a string", "the property %.80q is of type %s, and cannot be %.40q", p.Name, kind, text)
	}
	return p
}

// parseColor reads #RRGGBB or #AARRGGBB, with or without the #.
func parseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: uint8(n >> 24)}, err == nil && len(digits) == 8
}

func (e *element) color(name string, fallback color.NRGBA) color.NRGBA {
	text := e.string(name, "")
	if text == "" {
		return fallback
	}
	c, ok := parseColor(text)
	if !ok {
		e.fail(resaveHint, "the %s of this %s must be #RRGGBB or #AARRGGBB, not %.40q", name, e.name, text)
	}
	return c
}
