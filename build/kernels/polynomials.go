//go:build avogen

package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
)

// polynomials holds the declarations of systems/internal/poly by name. Go does
// not let this program import that package, so it evaluates the source.
type polynomials map[string][]float64

func loadPolynomials(path string) (polynomials, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		return nil, err
	}
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if _, err := new(types.Config).Check("poly", files, []*ast.File{file}, &info); err != nil {
		return nil, err
	}

	p := polynomials{}
	for node := range ast.Preorder(file) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok {
			continue
		}
		name, elements := spec.Names[0].Name, spec.Values
		if array, ok := elements[0].(*ast.CompositeLit); ok {
			elements = array.Elts
		}
		for _, e := range elements {
			x, _ := constant.Float64Val(info.Types[e].Value)
			p[name] = append(p[name], x)
		}
	}
	return p, nil
}
