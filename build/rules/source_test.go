package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

// A source is a parsed Go file that is not a test, for any platform.
type source struct {
	*ast.File
	// name is from the root of the repository.
	name string
}

// imports returns the imported paths, by the name that the file uses for each.
func (s source) imports() map[string]string {
	paths := map[string]string{}
	for _, spec := range s.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if paths[name] != "" { // Blank imports and major versions can share a name.
			name = imported
		}
		paths[name] = imported
	}
	return paths
}

func parse(root fs.FS) (sources []source, err error) {
	err = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name[0] == '.' {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		sources = append(sources, source{file, name})
		return err
	})
	return sources, err
}

var parseRepository = sync.OnceValues(func() ([]source, error) { return parse(os.DirFS("../..")) })

func repository(t *testing.T) []source {
	t.Helper()
	sources, err := parseRepository()
	if err != nil || len(sources) == 0 {
		t.Fatalf("parsed %d files: %v", len(sources), err)
	}
	return sources
}

// sample makes a file of some declarations, for showing that a rule can fail.
func sample(t *testing.T, name, declarations string) []source {
	t.Helper()
	sources, err := parse(fstest.MapFS{name: {Data: []byte("package p\n" + declarations)}})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}
