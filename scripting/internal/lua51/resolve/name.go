package resolve

import "github.com/yuin/gopher-lua/ast"

// Kind says how a value was named, in the words of Lua's error messages.
type Kind string

// The kinds of name. A value computed in any other way has the empty Kind.
const (
	Local   Kind = "local"
	Upvalue Kind = "upvalue"
	Global  Kind = "global"
	Field   Kind = "field"
	Method  Kind = "method"
)

// A Name is how the source refers to a value.
type Name struct {
	Kind  Kind
	Text  string
	Owner *Name // of a field or method
	Var   *Var  // of a local or an upvalue
}

func (n Name) String() string { return string(n.Kind) + " '" + n.Text + "'" }

// methodOf stands for the function that a method call looks up.
type methodOf struct{ *ast.FuncCallExpr }

// Callee returns the expression for what a call calls.
func Callee(e *ast.FuncCallExpr) ast.Expr {
	if e.Func != nil {
		return e.Func
	}
	return methodOf{e}
}

// Blamed returns what an error in a call may name: the function, and its first argument.
func Blamed(e *ast.FuncCallExpr) []ast.Expr {
	return append([]ast.Expr{Callee(e)}, e.Args[:min(len(e.Args), 1)]...)
}

// Describe names an expression of the function.
func (f *Func) Describe(e ast.Expr) Name {
	switch e := e.(type) {
	case *ast.IdentExpr:
		name := Name{Kind: Upvalue, Text: e.Value, Var: f.Chunk.Var(e)}
		if name.Var == nil {
			name.Kind = Global
		} else if name.Var.Owner == f {
			name.Kind = Local
		}
		return name
	case methodOf:
		owner := f.Describe(e.Receiver)
		return Name{Kind: Method, Text: e.Method, Owner: &owner}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			owner := f.Describe(e.Object)
			return Name{Kind: Field, Text: key.Value, Owner: &owner}
		}
		return Name{Kind: Field, Text: "?"}
	}
	return Name{}
}

// Spell writes a name, a chain of fields or a method as the script does.
func Spell(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case methodOf:
		return Spell(e.Receiver) + ":" + e.Method
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return Spell(e.Object) + "." + key.Value
		}
		return Spell(e.Object) + "[…]"
	}
	return "(…)"
}

// Open reports whether e gives all its values when it ends a list.
func Open(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// Joined returns the operands of a chain of concatenations.
func Joined(e *ast.StringConcatOpExpr) (parts []ast.Expr) {
	for {
		parts = append(parts, e.Lhs)
		next, more := e.Rhs.(*ast.StringConcatOpExpr)
		if !more {
			return append(parts, e.Rhs)
		}
		e = next
	}
}

// Definition returns the target that a function statement assigns to.
func Definition(s *ast.FuncDefStmt) ast.Expr {
	if s.Name.Func != nil {
		return s.Name.Func
	}
	target := &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
	target.SetLine(s.Line())
	return target
}
