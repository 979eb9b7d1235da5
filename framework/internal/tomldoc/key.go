package tomldoc

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// A Form is a set of the forms that a value may take.
type Form uint16

// The forms. Lists are arrays whose elements all have one form.
const (
	AsString Form = 1 << iota
	AsInteger
	AsNumber
	AsBool
	AsTable
	AsStrings
	AsNumbers
	AsTables
	// AsArray leaves the check of the elements to whoever reads them.
	AsArray
	// AsAnything leaves the check to whoever reads the value.
	AsAnything
)

// A Key describes one key of a table, fully enough to check it and to document it.
type Key struct {
	Name, Doc string
	Form      Form
	Required  bool
	// Choices, if there are any, are the only strings allowed.
	Choices []string
	// Min and Max bound numbers, unless both are 0.
	Min, Max float64
	// Example is a line that uses the key. It is the hint for a value of the wrong form.
	Example string
	// Refusal, if set, is the error for using the key at all. Doc is then its hint.
	Refusal string
}

// Value checks n against a key. It returns the part of n that is sound, which
// for a list may be some of the elements, and whether that is all of n.
func (c *Checker) Value(n *Node, k Key) (sound *Node, whole bool) {
	switch {
	case k.Refusal != "":
		c.Errorf(n.KeyPos(), "%s", k.Refusal).WithHint(k.Doc)
		return nil, false
	case n.Kind == Array && k.Form.element() != 0:
		return c.elements(n, k)
	case !c.single(n, k, k.Name):
		return nil, false
	}
	return n, true
}

func (f Form) element() Form {
	switch {
	case f&AsStrings != 0:
		return AsString
	case f&AsNumbers != 0:
		return AsNumber
	case f&AsTables != 0:
		return AsTable
	}
	return 0
}

func (c *Checker) elements(n *Node, k Key) (*Node, bool) {
	k.Form = k.Form.element()
	sound := *n
	sound.children = slices.DeleteFunc(slices.Clone(n.children), func(element *Node) bool {
		return !c.single(element, k, "each item of "+k.Name)
	})
	return &sound, len(sound.children) == len(n.children)
}

func (c *Checker) single(n *Node, k Key, subject string) bool {
	if k.admits(n) {
		return true
	}
	if c.Full() {
		c.errors++
	} else if n.Kind != Refused {
		c.Errorf(n.Pos(), "%s must be %s, not %s", subject, k.wanted(), n).WithHint(k.hint(n))
	}
	return false
}

func (k Key) admits(n *Node) bool {
	switch {
	case n.Kind == Refused:
		return false
	case k.Form&AsAnything != 0:
		return true
	case n.Kind == String:
		return k.Form&AsString != 0 && (k.Choices == nil || slices.Contains(k.Choices, n.Text))
	case n.Kind == Number:
		fits := k.Form&AsNumber != 0 || k.Form&AsInteger != 0 && n.Number == math.Floor(n.Number)
		return fits && (k.Min == k.Max || k.Min <= n.Number && n.Number <= k.Max)
	}
	return n.Kind == Bool && k.Form&AsBool != 0 || n.Kind == Table && k.Form&AsTable != 0 ||
		n.Kind == Array && k.Form&AsArray != 0
}

func (k Key) wanted() string {
	bounds := ""
	if k.Min != k.Max {
		bounds = fmt.Sprintf(" from %s to %s", FormatNumber(k.Min), FormatNumber(k.Max))
	}
	var forms []string
	for i, phrase := range []string{
		"a string", "a whole number" + bounds, "a number" + bounds, "true or false", "a table",
		"an array of strings", "an array of numbers", "an array of tables", "an array",
	} {
		switch form := Form(1) << i; {
		case k.Form&form == 0:
		case form == AsString && k.Choices != nil:
			for _, choice := range k.Choices {
				forms = append(forms, strconv.Quote(choice))
			}
		default:
			forms = append(forms, phrase)
		}
	}
	return Or(forms)
}

func (k Key) hint(n *Node) string {
	if n.Kind == String {
		if near := diag.Nearest(n.Text, k.Choices); near != "" && near != n.Text {
			return diag.Suggest(n.Text, k.Choices)
		}
		if len(n.Text) <= maxName && k.admits(Literal("", "", n.Text)) {
			return "remove the quotes"
		}
		if k.Form&(AsStrings|AsArray) != 0 {
			return fmt.Sprintf("write %s = [%s]", k.Name, Quote(n.Text))
		}
	}
	if k.Example != "" {
		return "for example: " + k.Example
	}
	return k.Doc
}

// Or joins alternatives as "a, b or c".
func Or(alternatives []string) string {
	if last := len(alternatives) - 1; last > 0 {
		return strings.Join(alternatives[:last], ", ") + " or " + alternatives[last]
	}
	return strings.Join(alternatives, "")
}
