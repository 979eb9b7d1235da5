package lint

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// An influence finds the reads in one routine whose values can reach the simulation.
//
// It is a graph of sinks: places that values go to. One is the simulation. Each local variable is one too,
// and so is each condition, whose value goes wherever the statements under it write. A write to a volatile
// or cold field goes nowhere, and nor does an output. The reads that count are those that lead to the simulation.
type influence struct {
	*checker
	simulation *sink
	variables  map[*resolve.Var]*sink
}

// A sink has what flows into it.
type sink struct {
	reads   []*ast.StringExpr
	sources []*sink
}

func (c *checker) influentialReads(routine *ast.FunctionExpr) (reads []*ast.StringExpr) {
	in := &influence{checker: c, simulation: &sink{}, variables: map[*resolve.Var]*sink{}}
	in.declare(c.file.chunk.Func(routine).Params)
	in.block(routine.Stmts, &sink{})
	seen := map[*sink]bool{in.simulation: true}
	for queue := []*sink{in.simulation}; len(queue) > 0; queue = queue[1:] {
		reads = append(reads, queue[0].reads...)
		for _, source := range queue[0].sources {
			if !seen[source] {
				seen[source], queue = true, append(queue, source)
			}
		}
	}
	return reads
}

func (in *influence) declare(vars []*resolve.Var) {
	for _, v := range vars {
		in.variables[v] = &sink{}
	}
}

// block walks statements that run under a condition. Whatever they write, that flows into.
func (in *influence) block(statements []ast.Stmt, condition *sink) {
	for _, s := range statements {
		switch s := s.(type) {
		case *ast.LocalAssignStmt:
			vars := in.file.chunk.Declared(s)
			in.declare(vars)
			values := in.gather(condition, s.Exprs...)
			for _, v := range vars {
				in.variables[v].sources = append(in.variables[v].sources, values)
			}
		case *ast.AssignStmt:
			values := in.gather(condition, s.Rhs...)
			for _, target := range s.Lhs {
				to := in.target(target, condition)
				to.sources = append(to.sources, values)
			}
		case *ast.IfStmt:
			test := in.gather(condition, s.Condition)
			in.block(s.Then, test)
			in.block(s.Else, test)
		case *ast.DoBlockStmt:
			in.block(s.Stmts, condition)
		case *ast.WhileStmt:
			in.block(s.Stmts, in.gather(condition, s.Condition))
		case *ast.RepeatStmt:
			test := in.gather(condition)
			in.block(s.Stmts, test)
			in.flow(s.Condition, test, condition)
		case *ast.NumberForStmt:
			in.block(s.Stmts, in.gather(condition, s.Init, s.Limit, s.Step))
		case *ast.GenericForStmt:
			in.block(s.Stmts, in.gather(condition, s.Exprs...))
		case *ast.FuncCallStmt:
			if call, _ := s.Expr.(*ast.FuncCallExpr); in.accesses.outputs[call] {
				in.gather(condition, s.Expr)
			} else {
				in.simulation.sources = append(in.simulation.sources, in.gather(condition, s.Expr))
			}
		default: // It returns, breaks or defines a function.
			in.simulation.sources = append(in.simulation.sources, condition)
			children(s, func(n node) { in.flow(n, in.simulation, condition) })
		}
	}
}

// gather returns a new sink, into which a condition and some expressions flow.
func (in *influence) gather(condition *sink, expressions ...ast.Expr) *sink {
	to := &sink{sources: []*sink{condition}}
	each(expressions, func(n node) { in.flow(n, to, condition) })
	return to
}

// target returns where an assignment puts its value.
func (in *influence) target(e ast.Expr, condition *sink) *sink {
	if name, ok := e.(*ast.IdentExpr); ok && in.variables[in.file.chunk.Var(name)] != nil {
		return in.variables[in.file.chunk.Var(name)]
	}
	if _, key := keyOf(e); in.accesses.writes[key].fields != nil {
		return &sink{}
	}
	in.flow(e, in.simulation, condition)
	return in.simulation
}

// flow sends the value of an expression to a sink.
func (in *influence) flow(n node, to, condition *sink) {
	switch n := n.(type) {
	case *ast.IdentExpr:
		if variable := in.variables[in.file.chunk.Var(n)]; variable != nil {
			to.sources = append(to.sources, variable)
		}
	case *ast.StringExpr:
		if _, ok := in.accesses.reads[n]; ok {
			to.reads = append(to.reads, n)
		}
	case *ast.FunctionExpr:
		in.declare(in.file.chunk.Func(n).Params)
		in.block(n.Stmts, condition)
		return
	case *ast.FuncCallExpr:
		if in.accesses.outputs[n] {
			to = &sink{}
		} else if spawned, ok := in.accesses.spawns[n]; ok {
			in.flowIntoSpawn(n, spawned, condition)
			return
		}
	}
	children(n, func(child node) { in.flow(child, to, condition) })
}

// flowIntoSpawn sends the arguments of tnx.spawn to the simulation, but for the volatile and cold components among them.
func (in *influence) flowIntoSpawn(call *ast.FuncCallExpr, spawned entity, condition *sink) {
	in.simulation.sources = append(in.simulation.sources, condition)
	for _, arg := range call.Args {
		components, ok := arg.(*ast.TableExpr)
		if !ok {
			in.flow(arg, in.simulation, condition)
			continue
		}
		for _, field := range components.Fields {
			to := in.simulation
			if key, ok := field.Key.(*ast.StringExpr); ok && slices.ContainsFunc(spawned.among(in.componentsNamed(key.Value)), unrewound) {
				to = &sink{}
			}
			in.flow(field.Value, to, condition)
		}
	}
}
