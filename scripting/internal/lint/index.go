package lint

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/schema"
)

// An index holds the names that the files use anywhere, whatever they use them on. It tells
// whether a name may be one of the scripts' own.
type index struct {
	strings map[string]bool
	// read holds the keys that are read or called, and stored the expressions that each key
	// is given, with nil for an assignment.
	read   map[string]bool
	stored map[string][]ast.Expr

	globalsRead   map[string]bool
	globalsStored map[global]bool
}

type global struct {
	mod  *schema.Mod
	name string
}

func newIndex() index {
	return index{
		strings: map[string]bool{}, read: map[string]bool{}, stored: map[string][]ast.Expr{},
		globalsRead: map[string]bool{}, globalsStored: map[global]bool{},
	}
}

func (x *index) add(f *file) {
	var visit func(node)
	visit = func(n node) {
		switch n := n.(type) {
		case *ast.AssignStmt, *ast.FuncDefStmt:
			targets, sources := assignment(n)
			for _, target := range targets {
				x.addTarget(f, target, visit)
			}
			each(sources, visit)
			return
		case *ast.TableExpr:
			for _, field := range n.Fields {
				if key, ok := field.Key.(*ast.StringExpr); ok {
					x.addStore(f, key, field.Value)
				} else if field.Key != nil {
					visit(field.Key)
				}
				visit(field.Value)
			}
			return
		case *ast.AttrGetExpr:
			if object, key := keyOf(n); key != nil {
				x.read[key.Value] = true
				visit(object)
				return
			}
		case *ast.FuncCallExpr:
			if n.Receiver != nil {
				x.read[n.Method] = true
			}
		case *ast.StringExpr:
			x.strings[n.Value] = true
		case *ast.IdentExpr:
			if f.chunk.Var(n) == nil {
				x.globalsRead[n.Value] = true
			}
		}
		children(n, visit)
	}
	visit(f.chunk.Main.Node)
}

func (x *index) addTarget(f *file, target ast.Expr, visit func(node)) {
	if object, key := keyOf(target); key != nil {
		x.addStore(f, key, nil)
		visit(object)
	} else if name, ok := target.(*ast.IdentExpr); !ok {
		visit(target)
	} else if f.chunk.Var(name) == nil {
		x.globalsStored[global{f.Mod, name.Value}] = true
	}
}

func (x *index) addStore(f *file, key *ast.StringExpr, source ast.Expr) {
	x.stored[key.Value] = append(x.stored[key.Value], source)
	if f.stores[key.Value] == 0 {
		f.stores[key.Value] = key.Line()
	}
}
