package lint

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// A routine is a function that is in no other, with all those that are in it.
type routine struct {
	file *file
	node *ast.FunctionExpr
	// name is the variable or the key that it is stored under, or "".
	name string
}

func (f *file) routines() (found []routine) {
	names := map[ast.Expr]string{}
	var visit func(node)
	visit = func(n node) {
		targets, sources := assignment(n)
		for i, target := range targets {
			if _, key := keyOf(target); key != nil {
				names[at(sources, i)] = key.Value
			} else if variable, ok := target.(*ast.IdentExpr); ok {
				names[at(sources, i)] = variable.Value
			}
		}
		switch n := n.(type) {
		case *ast.LocalAssignStmt:
			for i, name := range n.Names {
				names[at(n.Exprs, i)] = name
			}
		case *ast.TableExpr:
			for _, field := range n.Fields {
				if key, ok := field.Key.(*ast.StringExpr); ok {
					names[field.Value] = key.Value
				}
			}
		case *ast.FunctionExpr:
			found = append(found, routine{f, n, names[n]})
			return
		}
		children(n, visit)
	}
	each(f.chunk.Main.Node.Stmts, visit)
	return found
}

// simulatedRoutines returns those that the simulation may run. It starts from the hooks, and takes a routine
// to call every other whose name it mentions. That leaves out draw and cosmetic scripts, and what only they call.
func (c *checker) simulatedRoutines() (reached []routine) {
	waiting := map[string][]routine{}
	for _, f := range c.files {
		types, ofEntities := c.served[f]
		isMain := f.Mod.Main.Path == f.Path
		if !f.Simulated || !isMain && !f.Required && allCosmetic(types) {
			continue
		}
		for _, r := range f.routines() {
			switch {
			case isMain && c.isReadOnlyHook(r.name):
			case (isMain || ofEntities && !allCosmetic(types)) && (slices.Contains(c.env.HookNames, r.name) || strings.HasPrefix(r.name, "on_")):
				reached = append(reached, r)
			default:
				waiting[r.name] = append(waiting[r.name], r)
			}
		}
	}
	mention := func(name string) {
		if name != "" {
			reached = append(reached, waiting[name]...)
			delete(waiting, name)
		}
	}
	for i := 0; i < len(reached); i++ {
		descend(reached[i].node, func(n node) {
			switch n := n.(type) {
			case *ast.IdentExpr:
				mention(n.Value)
			case *ast.StringExpr:
				mention(n.Value)
			case *ast.FuncCallExpr:
				mention(n.Method)
			}
		})
	}
	return reached
}

func (c *checker) isReadOnlyHook(name string) bool {
	for _, h := range c.env.Hooks {
		if h.Name == name && h.Main {
			return h.ReadOnly
		}
	}
	return name == "draw" // The runner may have nothing to draw with.
}
