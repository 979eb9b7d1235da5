package tomldoc

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/tnxrun/tnx/framework/textfile"
)

const sample = `# Every way to write a key.
top = 1
a.b . "c.d" = 'é' # comment
"\u0041" = """
two "lines"""""
[t.u]
list = [ 1.5, "é", { x = true, y.z = [] },
	[0x10], ]
[t]
	tab = { # TOML 1.1
  k = -0.0,
}
[[unit]]
hp = 1
[[unit]]
hp = 2
[unit.pos]
'' = "\"\\"`

// outline lists every value with its key's and its own position.
func outline(n *Node, path string) (lines []string) {
	for i, item := range n.Items() {
		name := path + "/" + item.Key
		if n.Kind == Array {
			name = fmt.Sprintf("%s/%d", path, i)
		}
		key, value := item.KeyPos(), item.Pos()
		lines = append(lines, fmt.Sprintf("%s %d:%d %d:%d %s", name, key.Line, key.Column, value.Line, value.Column, item))
		lines = append(lines, outline(item, name)...)
	}
	return lines
}

func TestOrderAndPositions(t *testing.T) {
	const want = `/top 2:1 2:7 1
/a 3:1 3:1 a table
/a/b 3:3 3:3 a table
/a/b/c.d 3:7 3:15 the string "é"
/A 4:1 4:12 the string "two \"lines\"\""
/t 9:2 9:2 a table
/t/u 6:4 6:4 a table
/t/u/list 7:1 7:8 an array
/t/u/list/0 7:10 7:10 1.5
/t/u/list/1 7:15 7:15 the string "é"
/t/u/list/2 7:20 7:20 a table
/t/u/list/2/x 7:22 7:26 true
/t/u/list/2/y 7:32 7:32 a table
/t/u/list/2/y/z 7:34 7:38 an array
/t/u/list/3 8:2 8:2 an array
/t/u/list/3/0 8:3 8:3 16
/t/tab 10:2 10:8 a table
/t/tab/k 11:3 11:7 0
/unit 13:3 13:3 an array
/unit/0 13:3 13:3 a table
/unit/0/hp 14:1 14:6 1
/unit/1 15:3 15:3 a table
/unit/1/hp 16:1 16:6 2
/unit/1/pos 17:7 17:7 a table
/unit/1/pos/ 18:1 18:6 the string "\"\\"`
	for name, text := range map[string]string{
		"plain":   sample,
		"Notepad": "\ufeff" + strings.ReplaceAll(sample+"\n", "\n", "\r\n"),
	} {
		var c Checker
		if got := strings.Join(outline(c.Parse("f", []byte(text)), ""), "\n"); got != want {
			t.Errorf("%s: got\n%s\nwith diagnostics: %v", name, got, c.Diagnostics())
		}
	}
}

var faults = []struct{ text, place, says string }{
	{"a\x00=\x001\x00", "1:2", "save the file as UTF-8"},
	{"a = 1\n# caf\xe9", "2:6", "Latin-1"},
	{"a = 1\rb = 2", "1:6", "carriage return"},
	{"a = 1\x1a", "1:6", "U+001A"},
	{"a = “x”", "1:5", "curly quote"},
	{"a = \"x”\nb = 1", "1:7", "curly quote"},
	{"“a” = 1", "1:1", "curly quote"},
	{"a = [\"x\" “y”]", "1:10", "curly quote"},
	{"a = −1", "1:5", "typographic dash"},
	{"a =\u00a01", "1:4", "non-breaking"},
	{"a = 1,5", "1:6", "decimal comma"},
	{"a = { x = 0,5 }", "1:12", "decimal comma"},
	{"a = 100,000", "1:8", "thousands separator"},
	{"a = .5", "1:5", "a digit on each side"},
	{"a = 5px", "1:5", "no unit"},
	{"a = True", "1:5", "write true"},
	{"a = no", "1:5", "write false"},
	{"a = apple", "1:5", `text goes in quotes: "apple"`},
	{"a =\nb = 1", "1:4", "expected a value, but found the end of the line"},
	{"a", "1:2", "the end of the file"},
	{"a: 1", "1:2", "write key = value"},
	{"a = 1,\n", "1:6", "do not end in a comma"},
	{"```toml\na = 1\n```", "1:1", "Markdown"},
	{"// note", "1:1", "a comment starts with #"},
	{"größe = 1", "1:3", "outside ASCII"},
	{"[a\nb = 1", "1:3", `expected "]"`},
	{"[[a]\n", "1:4", `expected "]]"`},
	{"a = [1,\n", "1:5", "never closed"},
	{"a = [1\nb = 2", "2:1", "opened on line 1"},
	{`a = "\`, "1:5", "never closed"},
	{"a = '''x\n", "1:5", "never closed"},
	{`a = "ai\wolf"`, "1:", "forward slashes"},
	{`"\q" = 1`, "1:1", "quoted key is not valid"},
	{"x = 1\na = 007", "2:5", "leading zeroes"},
	{"a = 1e999", "1:5", "out of range"},
	{"a = 1\na = 2", "2:1", "already defined on line 1"},
	{"a.b = 1\na = 2", "2:1", "already defined"},
	{"a = { b = 1 }\na.c = 2", "2:1", "inside the braces"},
	{"a = { b = 1 }\n[a.c]", "2:2", "inside the braces"},
	{"[a]\n[a]", "2:2", "move these keys"},
	{"a.b = 1\n[a]", "2:2", "already defined"},
	{"[a.b]\n[a]\nb.c = 1", "3:1", "already defined"},
	{"a = []\n[[a]]", "2:3", "already defined"},
	{"a = " + strings.Repeat("[", 500_000), "1:21", "nested more than 16 deep"},
	{"a = " + strings.Repeat("{a=", 4000), "1:", "nested more than"},
	{strings.Repeat("a.", 4000) + "a = 1", "1:33", "nested more than"},
	{"[" + strings.Repeat("a", 250) + "]\nseventh = 1", "2:1", "longer than 256 bytes"},
	{strings.Repeat("#", MaxSize+1), "1:1", "at most 1048576"},
}

func TestFaults(t *testing.T) {
	for _, fault := range faults {
		var c Checker
		root, list := c.Parse("f", []byte(fault.text)), c.Diagnostics()
		if root != nil || len(list) != 1 {
			t.Errorf("%.40q: want no tree and one error, got %v", fault.text, list)
		} else if got := list[0].Render(); !strings.HasPrefix(got, "f:"+fault.place) || !strings.Contains(got, fault.says) {
			t.Errorf("%.40q: want %s and %q, got\n%s", fault.text, fault.place, fault.says, got)
		}
	}
}

func TestRefusedValuesSpareTheRest(t *testing.T) {
	var c Checker
	root := c.Parse("f", []byte("a = [nan, +inf, 07:32:00, 1979-05-27T07:32:00Z, 9007199254740993]\nb = 2"))
	if c.Errors() != 5 || root.Get("b").Number != 2 {
		t.Errorf("got %v, with:\n%v", root.Plain(), c.Diagnostics())
	}
}

func TestLiteral(t *testing.T) {
	for text, want := range map[string]any{
		"1e3": 1000.0, "true": true, `"a"`: "a", "off": "off", "": "", "nan": "nan",
		"1 # x": "1 # x", "1\nw=2": "1\nw=2", "[1]": []any{1.0}, "{a=1}": map[string]any{"a": 1.0},
	} {
		n := Literal("--set k", "k", text)
		if !reflect.DeepEqual(n.Plain(), want) || n.Key != "k" || n.Pos().String() != "--set k" {
			t.Errorf("%q: got %#v at %s", text, n.Plain(), n.Pos())
		}
	}
}

// widen gives the library's values the types that Plain has.
func widen(value any) any {
	switch v := value.(type) {
	case int64:
		return float64(v)
	case map[string]any:
		for key, item := range v {
			v[key] = widen(item)
		}
	case []any:
		for i, item := range v {
			v[i] = widen(item)
		}
	case []map[string]any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = widen(item)
		}
		return list
	}
	return value
}

// FuzzParse checks that a file is refused at a real place, or read as the library reads it.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	for _, fault := range faults {
		f.Add(fault.text[:min(len(fault.text), 300)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		var c Checker
		root, decoded := c.Parse("f", []byte(text)), string(textfile.Decode([]byte(text)))
		for _, d := range c.Diagnostics() {
			if d.Line < 1 || d.Line > strings.Count(decoded, "\n")+1 || d.Column < 1 || d.Hint == "" {
				t.Errorf("misplaced or without a hint:\n%s", d.Render())
			}
		}
		if c.Errors() > 0 {
			return
		}
		want := map[string]any{}
		if _, err := toml.Decode(strings.ReplaceAll(decoded, "\r\n", "\n"), &want); err != nil {
			t.Fatal(err)
		}
		if got := root.Plain(); !reflect.DeepEqual(got, widen(want)) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
