package tomldoc

import (
	"errors"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/tnxrun/tnx/framework/diag"
)

// Limits on a file. Within them the library's time and memory are linear.
const (
	// MaxSize is the size of the largest file, in bytes.
	MaxSize = 1 << 20
	// MaxValues bounds a file's values, tables and arrays, since two bytes of text can
	// cost hundreds in memory.
	MaxValues = 1 << 17
	maxDepth  = 16
	// maxPath bounds a key together with the keys of the tables around it, in bytes.
	maxPath = 256
)

// Parse returns a file's top-level table, or nil if the file is not TOML. Values
// that are TOML but of no use to a game are reported and become Refused nodes.
func (c *Checker) Parse(path string, data []byte) *Node {
	f, fault := newFile(path, data)
	if fault != nil {
		c.Add(fault)
		return nil
	}
	root, fault := scan(f)
	if fault != nil {
		c.Add(fault)
		return nil
	}
	var values map[string]any
	if _, err := toml.Decode(f.text, &values); err != nil {
		c.Add(explainLibrary(f, err))
		return nil
	}
	c.fill(root, values)
	return root
}

// Literal returns the value that text spells in TOML or, if it spells none, text
// itself as a string. The node's position is origin, with no line.
func Literal(origin, key, text string) *Node {
	var quiet Checker
	n := quiet.Parse(origin, []byte("v="+text)).Get("v")
	if n == nil || len(quiet.list) > 0 || strings.ContainsAny(text, "#\n") && n.Kind < Array {
		return Verbatim(origin, key, text)
	}
	n.file.lines = nil
	n.rename(key)
	return n
}

// Verbatim returns text as a string whose position is origin, with no line.
func Verbatim(origin, key, text string) *Node {
	return &Node{Kind: String, Key: key, Text: text, file: &file{path: origin}}
}

func (n *Node) rename(key string) {
	n.Key = key
	if n.Kind == Array {
		for _, element := range n.children {
			element.rename(key)
		}
	}
}

// fill copies the library's scalars into the scanned tree.
func (c *Checker) fill(n *Node, value any) {
	switch v := value.(type) {
	case map[string]any:
		for _, child := range n.children {
			c.fill(child, v[child.Key])
		}
	case []map[string]any:
		fillElements(c, n, v)
	case []any:
		fillElements(c, n, v)
	case string:
		n.Kind, n.Text = String, v
	case bool:
		n.Kind, n.Bool = Bool, v
	case int64:
		if v > 1<<53 || v < -1<<53 {
			c.Errorf(n.Pos(), "%d is too large to keep exactly: whole numbers go up to %d", v, int64(1)<<53).
				WithHint("if it is a label and not a quantity, put it in quotes")
			return
		}
		n.Kind, n.Number = Number, float64(v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			c.Errorf(n.Pos(), "%s must be a finite number, not %s", n.Key, strings.ToLower(FormatNumber(v))).
				WithHint("for no limit, use a large number such as 1e30")
			return
		}
		n.Kind, n.Number = Number, v+0
	case nil:
		n.Kind = Refused
		c.Errorf(n.KeyPos(), "the value of %s cannot be read", Quote(n.Key)).WithHint("give it another key")
	default:
		c.Errorf(n.Pos(), "%s is a date or time, which a mod cannot use", n.Key).WithHint("put it in quotes to make it a string")
	}
}

func fillElements[T any](c *Checker, n *Node, values []T) {
	for i, element := range n.children {
		var value any
		if i < len(values) {
			value = values[i]
		}
		c.fill(element, value)
	}
}

// explainLibrary words an error in a scalar. Of the library's position only the
// offset is reliable.
func explainLibrary(f *file, err error) *diag.Diagnostic {
	parse := toml.ParseError{Message: err.Error()}
	errors.As(err, &parse)
	first, size := utf8.DecodeRuneInString(parse.Message)
	d := diag.Errorf(f.posAt(parse.Position.Start), "%c%.200s", unicode.ToLower(first), parse.Message[size:])
	if strings.Contains(parse.Message, "escape") || strings.Contains(parse.Message, "hexadecimal digits") {
		return d.WithHint(`write paths with forward slashes, and a backslash itself as \\`)
	}
	return d.WithHint("a number is written like 12, -0.5 or 1e6, and text goes in quotes")
}
