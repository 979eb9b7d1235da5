// Glsl translates one file of a Go package to GLSL, so that both renderers run the same lighting.
//
//	go run ./build/glsl light.go light.glsl
//
// A struct becomes a struct and the one uniform u, and its methods, whose receiver must be called u, become functions.
// It knows float64, int, bool, geom.Vec and arrays of those, and stops at anything that it cannot translate.
package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: glsl FILE.go FILE.glsl")
	}
	t, file, err := load(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], []byte(t.file(file, os.Args[1])), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// load checks the types of a file's whole package.
func load(path string) (t *translator, wanted *ast.File, err error) {
	t = &translator{positions: token.NewFileSet(), Info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	names, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*.go"))
	if err != nil {
		return nil, nil, err
	}
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(t.positions, name, nil, 0)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
		if name == filepath.Clean(path) {
			wanted = file
		}
	}
	if wanted == nil {
		return nil, nil, fmt.Errorf("there is no file %s", path)
	}
	config := types.Config{Importer: importer.ForCompiler(t.positions, "source", nil)}
	_, err = config.Check(wanted.Name.Name, t.positions, files, &t.Info)
	return t, wanted, err
}
