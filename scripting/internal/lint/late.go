package lint

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// lateMembers says what a script's table may gain once loading has ended, as it can with api 2.
type lateMembers struct {
	// named holds the keys that the file assigns in it.
	named map[string]bool
	// shared is set if other code can reach it, or a table that it inherits from.
	shared bool
	// computed is set if a function assigns a key in it that is not written out.
	computed bool
}

func (f *file) findLateMembers() lateMembers {
	body := f.chunk.Main.Node.Stmts
	last, ok := at(body, max(len(body)-1, 0)).(*ast.ReturnStmt)
	if f.Mod.API < 2 || !ok || len(last.Exprs) == 0 {
		return lateMembers{}
	}
	result := withoutMetatable(last.Exprs[0])
	_, isConstructor := f.initial(result).(*ast.TableExpr)
	late := lateMembers{named: map[string]bool{}, shared: !isConstructor || result != last.Exprs[0]}
	depth := 0 // of functions
	var visit func(node)
	visit = func(n node) {
		targets, _ := assignment(n)
		for _, target := range targets {
			if index, ok := target.(*ast.AttrGetExpr); ok && f.sameVariable(index.Object, result) {
				if _, key := keyOf(index); key != nil {
					late.named[key.Value] = true
				} else if depth > 0 {
					late.computed = true
				}
			}
		}
		switch n := n.(type) {
		case *ast.IdentExpr:
			late.shared = late.shared || f.sameVariable(n, result)
		case *ast.AttrGetExpr:
			if f.sameVariable(n.Object, result) {
				visit(n.Key)
				return
			}
		case *ast.FuncDefStmt:
			visit(n.Func)
			return
		case *ast.FunctionExpr:
			depth++
			defer func() { depth-- }()
		}
		children(n, visit)
	}
	each(body[:len(body)-1], visit)
	return late
}

// mayGain reports whether a script may come to have a member while the game runs.
func (c *checker) mayGain(f *file, name string) bool {
	if f.late.named[name] {
		return true
	}
	return c.componentsNamed(name) == nil && (f.late.computed || f.late.shared && c.index.stored[name] != nil)
}

// mayGainMember is mayGain for the scripts of the types that an entity may have.
func (c *checker) mayGainMember(e entity, name string) bool {
	return slices.ContainsFunc(c.changing, func(f *file) bool { return c.isScriptOf(f, e) && c.mayGain(f, name) })
}
