package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"log"
	"slices"
	"strconv"
	"strings"
)

type translator struct {
	types.Info
	positions *token.FileSet
}

func (t *translator) refuse(n ast.Node) string {
	log.Fatalf("%s: this has no translation to GLSL", t.positions.Position(n.Pos()))
	return ""
}

// file writes the structs, a prototype for each function, and then the functions. Constants are written where they are used.
func (t *translator) file(f *ast.File, name string) string {
	var head, bodies strings.Builder
	fmt.Fprintf(&head, "// Code generated from %s by build/glsl. DO NOT EDIT.\n\n", name)
	for _, decl := range f.Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			signature := fmt.Sprintf("%s(%s)", t.declare(d.Name.Name, d.Type.Results.List[0].Type), strings.Join(t.fields(d.Type.Params), ", "))
			fmt.Fprintf(&head, "%s;\n", signature)
			fmt.Fprintf(&bodies, "\n%s %s\n", signature, t.statement(d.Body))
		case *ast.GenDecl:
			if spec, ok := d.Specs[0].(*ast.TypeSpec); ok {
				fields := t.fields(spec.Type.(*ast.StructType).Fields)
				fmt.Fprintf(&head, "struct %s {\n\t%s;\n};\nuniform %[1]s u;\n\n", spec.Name, strings.Join(fields, ";\n\t"))
			}
		}
	}
	return head.String() + bodies.String()
}

// fields leaves out those that are embedded.
func (t *translator) fields(list *ast.FieldList) (declared []string) {
	for _, f := range list.List {
		for _, name := range f.Names {
			declared = append(declared, t.declare(name.Name, f.Type))
		}
	}
	return declared
}

var typeNames = map[string]string{"float64": "float", "int": "int", "bool": "bool", "geom.Vec": "vec3"}

// declare gives a name the type of an expression.
func (t *translator) declare(name string, like ast.Expr) string {
	typ := t.TypeOf(like)
	if array, ok := typ.(*types.Array); ok {
		typ, name = array.Elem(), fmt.Sprintf("%s[%d]", name, array.Len())
	}
	glsl, known := typeNames[types.TypeString(typ, (*types.Package).Name)]
	if !known {
		t.refuse(like)
	}
	return glsl + " " + name
}

func (t *translator) statement(statement ast.Stmt) string {
	switch s := statement.(type) {
	case *ast.BlockStmt:
		text := "{"
		for _, inner := range s.List {
			if line := t.statement(inner); line != "" {
				text += strings.ReplaceAll("\n"+line, "\n", "\n\t")
			}
		}
		return text + "\n}"
	case *ast.DeclStmt:
		if s.Decl.(*ast.GenDecl).Tok == token.CONST {
			return ""
		}
	case *ast.AssignStmt:
		if len(s.Lhs) == 1 && s.Tok == token.DEFINE {
			return fmt.Sprintf("%s = %s;", t.declare(t.expression(s.Lhs[0]), s.Rhs[0]), t.expression(s.Rhs[0]))
		} else if len(s.Lhs) == 1 {
			return fmt.Sprintf("%s %s %s;", t.expression(s.Lhs[0]), s.Tok, t.expression(s.Rhs[0]))
		}
	case *ast.IncDecStmt:
		return fmt.Sprintf("%s%s;", t.expression(s.X), s.Tok)
	case *ast.ReturnStmt:
		return fmt.Sprintf("return %s;", t.expression(s.Results[0]))
	case *ast.IfStmt:
		if s.Init == nil && s.Else == nil {
			return fmt.Sprintf("if (%s) %s", t.expression(s.Cond), t.statement(s.Body))
		}
	case *ast.ForStmt:
		if s.Init != nil && s.Cond != nil && s.Post != nil {
			return fmt.Sprintf("for (%s %s; %s) %s", t.statement(s.Init), t.expression(s.Cond), strings.TrimSuffix(t.statement(s.Post), ";"), t.statement(s.Body))
		}
	}
	return t.refuse(statement)
}

func (t *translator) expression(expression ast.Expr) string {
	if known := t.Types[expression]; known.Value != nil {
		return literal(known)
	}
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.ParenExpr:
		return "(" + t.expression(e.X) + ")"
	case *ast.UnaryExpr:
		return e.Op.String() + t.expression(e.X)
	case *ast.BinaryExpr:
		// The operators on bits bind differently in the two languages.
		if slices.Contains(strings.Fields("+ - * / < <= > >= == != && ||"), e.Op.String()) {
			return fmt.Sprintf("%s %s %s", t.expression(e.X), e.Op, t.expression(e.Y))
		}
	case *ast.IndexExpr:
		return fmt.Sprintf("%s[%s]", t.expression(e.X), t.expression(e.Index))
	case *ast.SelectorExpr:
		if owner := t.expression(e.X); owner != "u" {
			return owner + "." + strings.ToLower(e.Sel.Name)
		}
		return "u." + e.Sel.Name
	case *ast.CompositeLit:
		var parts []string
		for i, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && t.expression(pair.Key) == "XYZ"[i:i+1] {
				parts = append(parts, t.expression(pair.Value))
			}
		}
		if len(parts) == 3 {
			return "vec3(" + strings.Join(parts, ", ") + ")"
		}
	case *ast.CallExpr:
		return t.call(e)
	}
	return t.refuse(expression)
}

func literal(known types.TypeAndValue) string {
	if known.Type.Underlying().(*types.Basic).Info()&types.IsFloat == 0 {
		return known.Value.String()
	}
	number, _ := constant.Float64Val(known.Value)
	text := strconv.FormatFloat(number, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// forms has the library's functions and the methods of a vector, whose receiver is their first argument.
var forms = map[string]string{
	"float64": "float(%s)", "int": "int(%s)", "math.Abs": "abs(%s)", "math.Sqrt": "sqrt(%s)", "geom.Splat": "vec3(%s)",
	".Add": "(%s + %s)", ".Sub": "(%s - %s)", ".Mul": "(%s * %s)", ".Scale": "(%s * (%s))", ".Along": "(%s + %s * (%s))",
	".Dot": "dot(%s, %s)", ".Min": "min(%s, %s)", ".Len": "length(%s)", ".Unit": "(%s / max(length(%[1]s), 1e-30))",
}

func (t *translator) call(c *ast.CallExpr) string {
	var args []any
	name := types.ExprString(c.Fun)
	if method, ok := c.Fun.(*ast.SelectorExpr); ok && t.Types[method.X].IsValue() && name != "u."+method.Sel.Name {
		name, args = "."+method.Sel.Name, []any{t.expression(method.X)}
	}
	for _, arg := range c.Args {
		args = append(args, t.expression(arg))
	}
	switch own := strings.TrimPrefix(name, "u."); {
	case forms[name] != "":
		return fmt.Sprintf(forms[name], args...)
	case name == "min" || name == "max":
		n := len(args) - 1
		return fmt.Sprintf(strings.Repeat(name+"(", n)+"%s"+strings.Repeat(", %s)", n), args...)
	case !strings.Contains(own, "."):
		return fmt.Sprintf(own+"(%s"+strings.Repeat(", %s", len(args)-1)+")", args...)
	}
	return t.refuse(c)
}
