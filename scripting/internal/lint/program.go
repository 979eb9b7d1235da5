package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// A File is a script or a module that loading has run.
type File struct {
	Mod    *schema.Mod
	Path   string
	Source []byte
	// Members names the methods and constants that it gives to self, in sorted order. It is nil
	// unless the file has run to its end as the script of a type, a system or a mod.
	Members []string
	// Required is set if it has run as a module.
	Required bool
	// Simulated and Client say whether the simulation has run it, and whether a client script has.
	Simulated, Client bool
}

// A Program is the parsed files of a game.
type Program struct {
	files  []*file
	byPath map[filePath]*file
	index  index
	// searched has the tables of tnx that the simulation's files index with a key that is not written out, or iterate over.
	searched map[api]bool
}

type filePath struct {
	mod  *schema.Mod
	path string
}

type file struct {
	File
	chunk *resolve.Chunk
	// shown is its path as diagnostics have it.
	shown string
	lines []string
	// stores holds the first line at which each key is given a value.
	stores map[string]int
	late   lateMembers
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads files. It leaves out one with a syntax error, which running it has reported.
func Parse(files []File) *Program {
	p := &Program{byPath: map[filePath]*file{}, index: newIndex(), searched: map[api]bool{}}
	for _, source := range files {
		tree, err := syntax.Parse(source.Source)
		if err != nil {
			continue
		}
		chunk, err := resolve.Resolve(source.Path, tree)
		if err != nil {
			continue
		}
		text := newlines.Replace(string(source.Source))
		f := &file{File: source, chunk: chunk, shown: source.Mod.Path(source.Path), lines: strings.Split(text, "\n"), stores: map[string]int{}}
		p.files, p.byPath[filePath{f.Mod, f.Path}] = append(p.files, f), f
		f.late = f.findLateMembers()
		p.index.add(f)
	}
	return p
}

// UsesMethod reports whether any file reads a key of that name, has the name as a
// string, or has that of the event which such a method handles.
func (p *Program) UsesMethod(name string) bool {
	return p.index.read[name] || p.index.strings[name] || p.index.strings[strings.TrimPrefix(name, "on_")]
}

// UsesGlobal reports whether any file reads a global.
func (p *Program) UsesGlobal(name string) bool { return p.index.globalsRead[name] }

// Definition returns where a file first gives a value to a key.
func (p *Program) Definition(m *schema.Mod, path, name string) (pos diag.Pos, ok bool) {
	f := p.byPath[filePath{m, path}]
	if f == nil || f.stores[name] == 0 {
		return pos, false
	}
	return f.position(f.stores[name]), true
}

func (f *file) defines(member string) bool {
	_, found := slices.BinarySearch(f.Members, member)
	return found
}

func (f *file) position(line int) diag.Pos {
	pos := diag.Pos{File: f.shown, Line: line}
	if line >= 1 && line <= len(f.lines) {
		pos.Source = f.lines[line-1]
	}
	return pos
}

// quoted returns the position of a string. The tree has no columns, so it is looked for
// in its line, unless that is so long that doing so for each string would be slow.
func (f *file) quoted(s *ast.StringExpr) diag.Pos {
	const longestLine = 1000
	pos := f.position(s.Line())
	if len(pos.Source) > longestLine {
		return pos
	}
	for _, quote := range []string{`"`, `'`} {
		if before, _, found := strings.Cut(pos.Source, quote+strings.ReplaceAll(s.Value, `\`, `\\`)+quote); found {
			pos.Column = utf8.RuneCountInString(before) + 1
			break
		}
	}
	return pos
}
