package lint

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// findMethods returns the functions that the file stores in the table that it returns, with
// what is known of their parameters.
func (c *checker) findMethods() map[*ast.FunctionExpr][]value {
	self := c.self()
	if self == nil {
		return nil
	}
	members, isClass := c.file.returned()
	methods := map[*ast.FunctionExpr][]value{}
	for _, member := range members {
		fn, ok := c.file.initial(member.source).(*ast.FunctionExpr)
		name := member.key.Value
		// The self of a class's method may be the class, or one of its instances.
		if !ok || !slices.Contains(c.env.HookNames, name) && (isClass || at(fn.ParList.Names, 0) != "self") {
			continue
		}
		params := []value{self}
		if e, ok := self.(entity); ok && name == "on_spawn" {
			params[0] = entity{e.types, e.guess, true}
		}
		for _, hook := range c.env.Hooks {
			if _, isMain := self.(mainSelf); hook.Name == name && hook.Main == isMain {
				for _, param := range hook.Params {
					params = append(params, declared(param.Type, entity{}))
				}
			}
		}
		methods[fn] = params
	}
	return methods
}

// self returns what the engine passes to the file's methods.
func (c *checker) self() value {
	f := c.file
	types, ofEntities := c.served[f]
	switch isMain := f.Mod.Main.Path == f.Path; {
	case f.Members == nil || isMain == ofEntities:
		return nil
	case f.Required: // Other scripts may have taken its methods for their own.
		return nil
	case isMain:
		return mainSelf{f}
	}
	return c.oneOf(types)
}

// returned lists what the file stores in the table that it returns, and reports whether it does
// more with that table than use its keys, as it would to make instances or to call methods on it.
func (f *file) returned() (members []entry, isClass bool) {
	body := f.chunk.Main.Node.Stmts
	last, ok := at(body, max(len(body)-1, 0)).(*ast.ReturnStmt)
	if !ok || len(last.Exprs) == 0 {
		return nil, false
	}
	result := withoutMetatable(last.Exprs[0])
	if constructor, ok := withoutMetatable(f.initial(result)).(*ast.TableExpr); ok {
		for _, field := range constructor.Fields {
			if key, ok := field.Key.(*ast.StringExpr); ok {
				members = append(members, entry{key: key, source: field.Value})
			}
		}
	}
	var visit func(node)
	visit = func(n node) {
		targets, sources := assignment(n)
		for i, target := range targets {
			if object, key := keyOf(target); key != nil && f.sameVariable(object, result) {
				members = append(members, entry{key: key, source: at(sources, i)})
			}
		}
		if name, ok := n.(*ast.IdentExpr); ok && f.sameVariable(name, result) {
			isClass = true
		}
		if targets != nil {
			each(sources, visit)
		} else if object, _ := keyOf(n); !f.sameVariable(object, result) {
			children(n, visit)
		}
	}
	each(body[:len(body)-1], visit)
	return members, isClass
}

// initial returns the expression that a constant local was given, and any other as it is.
func (f *file) initial(e ast.Expr) ast.Expr {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := f.chunk.Var(name); v != nil && !v.Assigned {
			return v.Init
		}
	}
	return e
}

func (f *file) sameVariable(a, b ast.Expr) bool {
	x, _ := a.(*ast.IdentExpr)
	y, _ := b.(*ast.IdentExpr)
	return x != nil && y != nil && x.Value == y.Value && f.chunk.Var(x) == f.chunk.Var(y)
}

// withoutMetatable returns the t of setmetatable(t, …), and any other expression as it is.
func withoutMetatable(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.FuncCallExpr); ok {
		if name, ok := call.Func.(*ast.IdentExpr); ok && name.Value == "setmetatable" {
			return at(call.Args, 0)
		}
	}
	return e
}
