package lint

import "github.com/yuin/gopher-lua/ast"

// A node is a statement or an expression.
type node = ast.PositionHolder

// children calls visit for each statement and expression directly inside n, in source order.
func children(n node, visit func(node)) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		each(n.Lhs, visit)
		each(n.Rhs, visit)
	case *ast.LocalAssignStmt:
		each(n.Exprs, visit)
	case *ast.FuncCallStmt:
		visit(n.Expr)
	case *ast.DoBlockStmt:
		each(n.Stmts, visit)
	case *ast.WhileStmt:
		visit(n.Condition)
		each(n.Stmts, visit)
	case *ast.RepeatStmt:
		each(n.Stmts, visit)
		visit(n.Condition)
	case *ast.IfStmt:
		visit(n.Condition)
		each(n.Then, visit)
		each(n.Else, visit)
	case *ast.NumberForStmt:
		each([]ast.Expr{n.Init, n.Limit, n.Step}, visit)
		each(n.Stmts, visit)
	case *ast.GenericForStmt:
		each(n.Exprs, visit)
		each(n.Stmts, visit)
	case *ast.FuncDefStmt:
		each([]ast.Expr{n.Name.Func, n.Name.Receiver, n.Func}, visit)
	case *ast.ReturnStmt:
		each(n.Exprs, visit)
	case *ast.FunctionExpr:
		each(n.Stmts, visit)
	case *ast.FuncCallExpr:
		each([]ast.Expr{n.Func, n.Receiver}, visit)
		each(n.Args, visit)
	case *ast.TableExpr:
		for _, field := range n.Fields {
			each([]ast.Expr{field.Key, field.Value}, visit)
		}
	case *ast.AttrGetExpr:
		each([]ast.Expr{n.Object, n.Key}, visit)
	case *ast.LogicalOpExpr:
		each([]ast.Expr{n.Lhs, n.Rhs}, visit)
	case *ast.RelationalOpExpr:
		each([]ast.Expr{n.Lhs, n.Rhs}, visit)
	case *ast.StringConcatOpExpr:
		each([]ast.Expr{n.Lhs, n.Rhs}, visit)
	case *ast.ArithmeticOpExpr:
		each([]ast.Expr{n.Lhs, n.Rhs}, visit)
	case *ast.UnaryMinusOpExpr:
		visit(n.Expr)
	case *ast.UnaryNotOpExpr:
		visit(n.Expr)
	case *ast.UnaryLenOpExpr:
		visit(n.Expr)
	}
}

// descend calls visit for n and all that is in it.
func descend(n node, visit func(node)) {
	visit(n)
	children(n, func(child node) { descend(child, visit) })
}

// each passes over the parts that a node has left out.
func each[T node](list []T, visit func(node)) {
	for _, n := range list {
		if node(n) != nil {
			visit(n)
		}
	}
}

// assignment returns the two sides of an assignment or of a function statement.
func assignment(n node) (targets, sources []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.FuncDefStmt:
		target := n.Name.Func
		if target == nil {
			key := &ast.StringExpr{Value: n.Name.Method}
			key.SetLine(n.Line())
			target = &ast.AttrGetExpr{Object: n.Name.Receiver, Key: key}
		}
		return []ast.Expr{target}, []ast.Expr{n.Func}
	}
	return nil, nil
}

// keyOf returns the object and the key of object.key or object["key"], and otherwise two nils.
func keyOf(e node) (object ast.Expr, key *ast.StringExpr) {
	if index, ok := e.(*ast.AttrGetExpr); ok {
		if key, ok := index.Key.(*ast.StringExpr); ok {
			return index.Object, key
		}
	}
	return nil, nil
}

// at returns an item of a list, or nil if the list is too short.
func at[T any](list []T, i int) (item T) {
	if i < len(list) {
		return list[i]
	}
	return item
}
