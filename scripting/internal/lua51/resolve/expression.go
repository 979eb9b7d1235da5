package resolve

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// named is expression, with the name that stack traces give e if it is a function.
func (r *resolver) named(e ast.Expr, name string) int {
	if fn, ok := e.(*ast.FunctionExpr); ok {
		r.function(fn, name)
		return 1
	}
	return r.expression(e)
}

func (r *resolver) expressions(list []ast.Expr) (operations int) {
	for _, e := range list {
		operations += r.expression(e)
	}
	return operations
}

// expression returns the operations that e is sure to make.
func (r *resolver) expression(e ast.Expr) int {
	r.current.Size++
	r.digest(reflect.TypeOf(e).Elem().Name())
	switch e := e.(type) {
	case *ast.IdentExpr:
		r.use(e)
	case *ast.StringExpr:
		r.digest(e.Value)
	case *ast.NumberExpr:
		r.digest(e.Value)
	case *ast.AttrGetExpr:
		return 1 + r.expression(e.Object) + r.expression(e.Key)
	case *ast.FuncCallExpr:
		return r.call(e)
	case *ast.FunctionExpr:
		return r.named(e, anonymous)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.LogicalOpExpr:
		r.digest(e.Operator)
		left := r.expression(e.Lhs)
		r.expression(e.Rhs)
		return left
	case *ast.RelationalOpExpr:
		r.digest(e.Operator)
		return 1 + r.expression(e.Lhs) + r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		return 1 + r.expression(e.Lhs) + r.expression(e.Rhs)
	case *ast.ArithmeticOpExpr:
		r.digest(e.Operator)
		return r.arithmetic(e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		return r.arithmetic(e.Expr)
	case *ast.UnaryLenOpExpr:
		return 1 + r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		return r.expression(e.Expr)
	}
	return 0
}

func (r *resolver) call(e *ast.FuncCallExpr) int {
	operations, outer := 1+r.expression(cmp.Or(e.Func, e.Receiver)), r.callee
	r.digest(e.Method)
	r.callee = Callee(e)
	operations += r.expressions(e.Args)
	r.callee = outer
	return operations
}

// arithmetic on literals alone is done at load, and so costs nothing.
func (r *resolver) arithmetic(operands ...ast.Expr) int {
	operations := r.expressions(operands)
	isName := func(e ast.Expr) bool {
		_, ok := e.(*ast.IdentExpr)
		return ok
	}
	if operations > 0 || slices.ContainsFunc(operands, isName) {
		operations++
	}
	return operations
}

func (r *resolver) constructor(e *ast.TableExpr) int {
	operations := 1 + len(e.Fields)
	for _, field := range e.Fields {
		switch key := field.Key.(type) {
		case nil:
			operations += r.expression(field.Value)
		case *ast.StringExpr:
			r.digest(key.Value)
			operations += r.named(field.Value, key.Value)
		default:
			operations += r.expression(key) + r.expression(field.Value)
		}
	}
	return operations
}

// Keys returns the keys of a constructor that has only distinct names, or else nil.
func Keys(e *ast.TableExpr, most int) []string {
	if len(e.Fields) > most {
		return nil
	}
	var keys []string
	for _, field := range e.Fields {
		key, ok := field.Key.(*ast.StringExpr)
		if !ok || slices.Contains(keys, key.Value) {
			return nil
		}
		keys = append(keys, key.Value)
	}
	return keys
}
