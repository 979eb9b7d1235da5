package lint

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework"
)

// LastName returns the key under which a table of tnx has a function: "down" for "input.down".
func LastName(function string) string { return function[strings.LastIndex(function, ".")+1:] }

// CallSites returns, after Check, the ways in which the files may call some functions. It errs towards too many:
// a call of any key with a function's last name counts. Where that name is a string, or a key that is not called
// on the spot, or where the simulation searches the function's table, the arguments may be anything.
func (p *Program) CallSites(functions []framework.Function) (sites []framework.CallSite) {
	named, seen := map[string][]string{}, map[framework.CallSite]bool{}
	add := func(s framework.CallSite) {
		if !seen[s] {
			seen[s], sites = true, append(sites, s)
		}
	}
	for _, f := range functions {
		last := LastName(f.Name)
		named[last] = append(named[last], f.Name)
		if p.searched[api(strings.TrimSuffix("tnx."+f.Name, "."+last))] {
			add(framework.CallSite{Function: f.Name})
		}
	}
	for _, f := range p.files {
		findSites(f, func(name string, s framework.CallSite) {
			for _, s.Function = range named[name] {
				if f.Simulated {
					s.Client = false
					add(s)
				}
				if f.Client {
					s.Client = true
					add(s)
				}
			}
		})
	}
	return sites
}

// findSites reports each key and string of a file, and for a key that is called, what is known of the arguments.
func findSites(f *file, found func(name string, s framework.CallSite)) {
	var visit func(node)
	visit = func(n node) {
		switch n := n.(type) {
		case *ast.FuncCallExpr:
			if object, key := keyOf(n.Func); key != nil {
				s, rest := siteOf(n.Args), n.Args
				if s.Text != "" && isTableOfAPI(object) { // As in tnx.input.down("down"), which leaks no function.
					rest = rest[1:]
				}
				found(key.Value, s)
				visit(object)
				each(rest, visit)
				return
			}
			found(n.Method, framework.CallSite{})
		case *ast.AssignStmt, *ast.FuncDefStmt:
			targets, sources := assignment(n)
			for _, target := range targets {
				if object, key := keyOf(target); key != nil {
					target = object
				}
				visit(target)
			}
			each(sources, visit)
			return
		case *ast.TableExpr:
			for _, field := range n.Fields {
				if _, written := field.Key.(*ast.StringExpr); !written && field.Key != nil {
					visit(field.Key)
				}
				visit(field.Value)
			}
			return
		case *ast.AttrGetExpr:
			if object, key := keyOf(n); key != nil {
				found(key.Value, framework.CallSite{})
				visit(object)
				return
			}
		case *ast.StringExpr:
			found(n.Value, framework.CallSite{})
		}
		children(n, visit)
	}
	visit(f.chunk.Main.Node)
}

func siteOf(args []ast.Expr) (s framework.CallSite) {
	if len(args) > 0 {
		if text, ok := args[0].(*ast.StringExpr); ok {
			s.Text = text.Value
		}
	}
	s.Unary = len(args) == 1 && !slices.ContainsFunc(args, givesSeveral)
	return s
}

func givesSeveral(e ast.Expr) bool {
	switch e.(type) {
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		return true
	}
	return false
}

func isTableOfAPI(e ast.Expr) bool {
	object, _ := keyOf(e)
	name, ok := object.(*ast.IdentExpr)
	return ok && name.Value == "tnx"
}
