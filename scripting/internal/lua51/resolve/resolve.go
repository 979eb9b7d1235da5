// Package resolve works out what every tier needs to know about a syntax tree: the
// variable that each name stands for, what each function captures, and where the
// instruction budget is charged. The tree is left as it was parsed.
package resolve

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// A Chunk is one resolved file.
type Chunk struct {
	File string
	Main *Func
	// FileLevel lists the variables of which one run of the file has one each.
	FileLevel []*Var
	// Assigned lists the globals and fields that its functions assign to by name, with repeats.
	Assigned []string

	vars     map[*ast.IdentExpr]*Var
	declared map[ast.Stmt][]*Var
	funcs    map[*ast.FunctionExpr]*Func
	before   map[ast.Stmt]int
	round    map[ast.Stmt]int
}

// A Func is the text of one function.
type Func struct {
	Chunk *Chunk
	Node  *ast.FunctionExpr
	// Name is what stack traces call it.
	Name   string
	Params []*Var
	// Captures lists the outer variables that it or the functions inside it use.
	Captures []*Var
	// Cost is what a call charges on entry.
	Cost int
	// Size counts its statements and expressions, without those of inner functions.
	Size int
	// Loops is set if it has a loop of its own.
	Loops bool

	// Parent is the function that it is written in, and Inner those that are written in it.
	Parent *Func
	Inner  []*Func
	// Label is Name, or for a function that has none says what it is passed to.
	Label string
	// Digest is a hash of its syntax, which leaves out comments and layout.
	Digest uint32
}

// Line returns the line on which the function starts.
func (f *Func) Line() int { return max(f.Node.Line(), 1) }

// A Var is a local variable.
type Var struct {
	Name string
	// Owner declares it, and is nil for one that encloses the chunk.
	Owner *Func
	// Init is the expression that a local statement gives it, if it has one to itself.
	Init ast.Expr
	// Assigned is set if its value can change once something has seen it.
	Assigned bool
	Captured bool
	// FileLevel is set if it is in Chunk.FileLevel.
	FileLevel bool
	// Outermost is set by ShareOutermost.
	Outermost bool

	opening bool // it is a local function, and its body is being resolved
}

// Shared reports whether closures must share the variable. They may copy any other.
func (v *Var) Shared() bool { return v.Captured && v.Assigned }

// Var returns the variable that a name stands for, or nil for a global.
func (c *Chunk) Var(e *ast.IdentExpr) *Var { return c.vars[e] }

// Declared returns the variables of a local statement or a for loop.
func (c *Chunk) Declared(s ast.Stmt) []*Var { return c.declared[s] }

// Func returns the function that an expression makes.
func (c *Chunk) Func(e *ast.FunctionExpr) *Func { return c.funcs[e] }

// Resolve resolves a parsed file, as if the outer locals were declared just above it.
// It fails only on a function that captures too many variables.
func Resolve(file string, tree *ast.FunctionExpr, outer ...string) (chunk *Chunk, err *syntax.Error) {
	defer syntax.Catch(&err)
	r := &resolver{visible: map[string][]*Var{}, Chunk: &Chunk{
		File: file,
		vars: map[*ast.IdentExpr]*Var{}, declared: map[ast.Stmt][]*Var{}, funcs: map[*ast.FunctionExpr]*Func{},
		before: map[ast.Stmt]int{}, round: map[ast.Stmt]int{},
	}}
	r.declare(outer)
	r.Main = r.function(tree, "main chunk")
	return r.Chunk, nil
}

type resolver struct {
	*Chunk
	current *Func
	// scope lists the variables in the order they were declared, and visible by name.
	scope   []*Var
	visible map[string][]*Var
	// loops counts those around the current statement, and callee is that of the innermost call in the current function.
	loops  int
	callee ast.Expr
}

func (r *resolver) declare(names []string) []*Var {
	vars := make([]*Var, len(names))
	for i, name := range names {
		vars[i] = &Var{Name: name, Owner: r.current, FileLevel: r.loops == 0 && (r.current == nil || r.current.Parent == nil)}
		if vars[i].FileLevel {
			r.FileLevel = append(r.FileLevel, vars[i])
		}
		r.scope, r.visible[name] = append(r.scope, vars[i]), append(r.visible[name], vars[i])
	}
	return vars
}

// leave ends the scope of all but the first n variables.
func (r *resolver) leave(n int) {
	for _, v := range r.scope[n:] {
		r.visible[v.Name] = r.visible[v.Name][:len(r.visible[v.Name])-1]
	}
	r.scope = r.scope[:n]
}

// use binds a name, and returns its variable or nil.
func (r *resolver) use(e *ast.IdentExpr) *Var {
	r.digest(e.Value)
	candidates := r.visible[e.Value]
	if len(candidates) == 0 {
		return nil
	}
	v := candidates[len(candidates)-1]
	r.vars[e] = v
	v.Assigned = v.Assigned || v.opening // A function that calls itself captures its name before it has a value.
	for f := r.current; f != v.Owner && !slices.Contains(f.Captures, v); f = f.Parent {
		if len(f.Captures) == limit.Upvalues {
			panic(&syntax.Error{
				Line: e.Line(), Hint: "gather some of them in a table",
				Message: fmt.Sprintf("the function uses more than %d outer local variables", limit.Upvalues),
			})
		}
		v.Captured, f.Captures = true, append(f.Captures, v)
	}
	return v
}

func (r *resolver) function(e *ast.FunctionExpr, name string) *Func {
	f, callee := &Func{Chunk: r.Chunk, Node: e, Name: name, Label: name, Parent: r.current}, r.callee
	if name == anonymous && callee != nil {
		f.Label = Spell(callee) + "(…)"
	}
	r.funcs[e], r.current, r.callee = f, f, nil
	outer := len(r.scope)
	f.Params = r.declare(e.ParList.Names)
	f.Cost = 1 + r.statements(e.Stmts).first
	r.leave(outer)
	r.current, r.callee = f.Parent, callee
	if p := f.Parent; p != nil {
		p.Inner, p.Digest = append(p.Inner, f), p.Digest*digestFactor^f.Digest
	}
	return f
}

const (
	anonymous    = "anonymous function"
	digestFactor = 16777619
)

func (r *resolver) digest(word string) {
	f := r.current
	for i := range len(word) {
		f.Digest = (f.Digest ^ uint32(word[i])) * digestFactor
	}
	f.Digest = (f.Digest + 1) * digestFactor
}

// ShareOutermost gives a cell to each variable that is in no block, even one that no closure uses.
func (c *Chunk) ShareOutermost() {
	for _, s := range c.Main.Node.Stmts {
		for _, v := range c.declared[s] {
			if v.FileLevel {
				v.Assigned, v.Captured, v.Outermost = true, true, true
			}
		}
	}
}

// ShareFileLevel has closures share each file-level variable, even one that is never assigned.
func (c *Chunk) ShareFileLevel() {
	for _, v := range c.FileLevel {
		v.Assigned = v.Assigned || v.Captured
	}
}
