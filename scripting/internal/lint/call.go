package lint

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework"
)

func (c *checker) call(e *ast.FuncCallExpr) value {
	if e.Receiver != nil {
		c.methodCall(c.expression(e.Receiver), e, c.expressions(e.Args))
		return nil
	}
	var callee value
	if name, ok := e.Func.(*ast.IdentExpr); ok {
		callee = c.variable(name)
	} else {
		callee = c.expression(e.Func)
	}
	if name, ok := callee.(builtin); ok {
		c.accesses.outputs[e] = name == "print"
		return c.builtinCall(name, e.Args)
	}
	args := c.expressions(e.Args)
	switch callee := callee.(type) {
	case api:
		result := c.apiCall(callee, args)
		c.noteCall(e, callee, result)
		return result
	case *helper:
		callee.pass(args)
	case absent:
		c.noteNonNilUse(callee)
	}
	return nil
}

func (c *checker) builtinCall(name builtin, sources []ast.Expr) value {
	if name == "pcall" || name == "xpcall" {
		if fn, ok := at(sources, 0).(*ast.IdentExpr); ok {
			if h, ok := c.variable(fn).(*helper); ok {
				h.protected = true
			}
		}
		c.quietly(func() { c.noteTest(at(c.expressions(sources), 0)) })
		return nil
	}
	args := c.expressions(sources)
	switch first := at(args, 0); name {
	case "next":
		c.noteSearch(first)
	case "ipairs", "pairs":
		return iterator{second: c.element(first, nil)}
	case "assert":
		c.noteTest(first)
		return first
	case "type":
		c.noteTest(first)
		c.guessVariable(at(sources, 0))
		if _, ok := first.(absent); ok {
			return absentType{}
		}
	case "rawget":
		holder, isAPI := first.(api)
		if key, ok := at(sources, 1).(*ast.StringExpr); ok && isAPI && !c.apiHas(holder, key.Value) {
			return absent{path: string(holder) + "." + key.Value}
		}
	}
	return nil
}

func (c *checker) apiCall(function api, args []value) value {
	switch function {
	case "tnx.spawn":
		e := c.spawn(at(args, 0), at(args, 1))
		e.fresh = true
		return e
	case "tnx.spawn_many":
		c.spawn(at(args, 0), at(args, 2))
	case "tnx.each":
		return iterator{first: c.query(at(args, 0))}
	case "tnx.first":
		return c.query(at(args, 0))
	case "tnx.count":
		c.query(at(args, 0))
	default:
		if f := c.functions[function]; f != nil {
			return c.pluginCall(f, args)
		}
	}
	return nil
}

func (c *checker) pluginCall(f *framework.Function, args []value) value {
	var found entity
	for i, arg := range args {
		if i == 0 && f.TakesQuery {
			found = c.query(arg)
		} else if names, ok := arg.(text); ok {
			c.use(names, use{function: f, arg: i})
		} else if given, ok := arg.(*table); ok && f.Options != nil && at(f.Params, i).Optional {
			c.options(f, given, found)
		}
	}
	return declared(f.Returns, found)
}

// declared returns the value for a type as a plugin describes it to editors.
func declared(annotation string, e entity) value {
	switch strings.TrimSuffix(annotation, "?") {
	case "tnx.AnyEntity", "tnx.Entity":
		return e
	case "tnx.AnyEntity[]", "tnx.Entity[]":
		return list{e}
	}
	return nil
}
