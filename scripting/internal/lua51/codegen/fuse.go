package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// Fused is a stretch of field reads, arithmetic and field stores that the
// runtime attempts in one Go call, instead of a metamethod call for each field.
//
// The attempt must run no Lua code. It gives up at anything unusual, such as a
// metamethod or an operand that is not a number, and the ordinary bytecode that
// follows the call takes over. So fusing changes no result and no error.
//
// The function takes the variables that the terms mention. For a Value it
// returns the value and true, or nothing. For Stores it returns nothing, or the
// index of the store at which it gave up.
type Fused struct {
	Value  *Term
	Stores []Store
	Terms  int // how many there are in all

	// Line is where the attempt has got to. The runtime keeps it current
	// whenever it calls the host, which may raise an error.
	Line int
}

// A Store assigns Value to the field that Target would read.
type Store struct{ Target, Value *Term }

// A Term is a node of a fused expression.
type Term struct {
	Op          TermOp
	Left, Right *Term
	Constant    lua.LValue
	Argument    int // counting from 1
	Name        string
	Line        int
}

// TermOp is one of the constants below, or one of + - * / % ^ on Left and Right.
type TermOp byte

// The terms that are not arithmetic.
const (
	ConstantTerm TermOp = iota
	ArgumentTerm
	FieldTerm // Left.Name
)

// These bound the work wasted on an expression that cannot be fused, and the
// registers that the arguments take.
const (
	maxTerms     = 64 // in one value or store
	maxStores    = 32
	maxArguments = 24
)

// A fuser gathers one Fused.
type fuser struct {
	f         *function
	arguments []ast.Expr
	terms     int
	members   int // fields that host objects are likely to have
}

// term translates e, or returns nil.
func (u *fuser) term(e ast.Expr) *Term {
	if u.terms++; u.terms > maxTerms {
		return nil
	}
	if v := u.f.fold(e); v != nil {
		return &Term{Op: ConstantTerm, Constant: v}
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		return u.argument(e)
	case *ast.AttrGetExpr:
		key, ok := e.Key.(*ast.StringExpr)
		if !ok {
			return nil
		}
		if u.f.unit.Runtime.Member(key.Value) {
			u.members++
		}
		if object := u.term(e.Object); object != nil {
			return &Term{Op: FieldTerm, Left: object, Name: key.Value, Line: e.Line()}
		}
	case *ast.UnaryMinusOpExpr:
		return u.arithmetic('-', &literal{value: lua.LNumber(0)}, e.Expr)
	case *ast.ArithmeticOpExpr:
		return u.arithmetic(e.Operator[0], e.Lhs, e.Rhs)
	}
	return nil
}

func (u *fuser) arithmetic(operator byte, a, b ast.Expr) *Term {
	if left, right := u.term(a), u.term(b); left != nil && right != nil {
		return &Term{Op: TermOp(operator), Left: left, Right: right}
	}
	return nil
}

// argument refuses globals: reading one may call a metamethod, and a store may
// change one.
func (u *fuser) argument(e *ast.IdentExpr) *Term {
	if kind, _ := u.f.resolve(e); kind == Global {
		return nil
	}
	i := slices.IndexFunc(u.arguments, func(other ast.Expr) bool { return other.(*ast.IdentExpr).Value == e.Value })
	if i < 0 {
		if i = len(u.arguments); i == maxArguments {
			return nil
		}
		u.arguments = append(u.arguments, e)
	}
	return &Term{Op: ArgumentTerm, Argument: i + 1}
}

func (u *fuser) store(s ast.Stmt) (Store, bool) {
	assignment, ok := s.(*ast.AssignStmt)
	if !ok || len(assignment.Lhs) != 1 || len(assignment.Rhs) != 1 {
		return Store{}, false
	}
	u.terms, u.members = 0, 0
	target := u.term(assignment.Lhs[0])
	if target == nil || target.Op != FieldTerm {
		return Store{}, false
	}
	value := u.term(assignment.Rhs[0])
	return Store{target, value}, value != nil && u.members > 0
}

// canFuse keeps fusing from pushing a function past a limit.
func (f *function) canFuse() bool { return !f.unfused && f.free+maxArguments < limit.Locals }

func (f *function) attempt(fused *Fused, arguments []ast.Expr, results int) {
	fused.Line = f.line
	pc := f.callGo(f.unit.Runtime.Fuse(fused), f.line, results, arguments)
	f.info.fused[pc] = fused
}

// fusedValue compiles e into register to if it is worth fusing.
func (f *function) fusedValue(e ast.Expr, to int) bool {
	if !f.canFuse() {
		return false
	}
	u := fuser{f: f}
	value := u.term(e)
	if value == nil || u.members == 0 {
		return false
	}
	base := f.free
	f.attempt(&Fused{Value: value, Terms: u.terms}, u.arguments, 2)
	succeeded := f.test(base+1, true)
	f.free, f.unfused = base, true
	f.evaluate(e, base)
	f.unfused = false
	f.land(succeeded)
	f.move(to, base)
	return true
}

// fusedStores compiles the leading statements that are worth fusing, and
// returns how many it took.
func (f *function) fusedStores(list []ast.Stmt) int {
	if !f.canFuse() {
		return 0
	}
	u, fused, arguments := fuser{f: f}, &Fused{}, 0
	for _, s := range list[:min(len(list), maxStores)] {
		store, ok := u.store(s)
		if !ok {
			break
		}
		fused.Stores = append(fused.Stores, store)
		fused.Terms += u.terms
		arguments = len(u.arguments)
	}
	if len(fused.Stores) == 0 {
		return 0
	}
	resume := f.free
	f.line = list[0].Line()
	f.attempt(fused, u.arguments[:arguments], 1)
	succeeded := f.test(resume, false)

	f.declare("")
	f.unfused = true
	for i, s := range list[:len(fused.Stores)] {
		f.emit(lua.OP_LE, 0, resume, f.constantOperand(lua.LNumber(i)))
		f.free = resume + 1
		stored := f.jump()
		f.statement(s)
		f.land(stored)
	}
	f.unfused = false
	f.leave(resume)
	f.land(succeeded)
	return len(fused.Stores)
}
