package compile

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
)

// Limits on a hook. They also keep it far inside the instruction budget, which a
// wide program does not count.
const (
	maxSteps      = 200_000
	maxIterations = 64
	maxCallDepth  = 32
	// instructionsPerStep converts what the interpreter charges for a costly operation.
	instructionsPerStep = 32
	// maxChoices bounds a constant table that is indexed by a value of the entity's.
	maxChoices = 64
)

// MaxRequests bounds what a wide hook can queue for one entity.
const MaxRequests = 32

// A Target is the entity type to compile for, and what its scripts can see.
type Target struct {
	App    *framework.App
	VM     *lua51.VM
	Entity *schema.Entity
	// Member returns a method or constant of the entity, as self.name would.
	Member func(name string) (lua.LValue, bool)
	// State returns the table that a value is a view of, or nil.
	State func(lua.LValue) *state.Table
	// ModOf returns the mod that owns a file, which decides what names mean in it.
	ModOf func(file string) *schema.Mod
}

// A Hook is a compiled hook.
type Hook struct {
	Program *wide.Program
	// Inputs gives the program's inputs, which are read afresh for each sweep.
	Inputs []func() float64
	// Requests is indexed by the program's signals.
	Requests []Request
}

// A Request is something that a hook asks for one entity: a deferred call, or with
// no Method its destruction.
type Request struct {
	Method string
	Args   []lua.LValue
}

// A Refusal says what keeps a hook scalar.
type Refusal struct {
	File   string
	Line   int
	Reason string
	// Mistake is the error that the interpreter will raise there, if that is known.
	Mistake error
}

func (r *Refusal) Error() string { return fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Reason) }

type compiler struct {
	Target
	*wide.Builder
	hook *Hook

	// path is the entities that have reached the current point.
	path      wide.Mask
	destroyed wide.Mask
	assigned  []*variable // those that have changed since they were declared
	frame     *frame
	inputs    map[string]wide.Num
	line      int
	steps     int
}

// Compile compiles a function that is called as fn(self, dt).
func Compile(target Target, fn *lua.LFunction) (hook *Hook, refusal *Refusal) {
	c := &compiler{
		Target: target, Builder: wide.NewBuilder(target.App.Type(target.Entity)),
		hook: &Hook{}, frame: &frame{}, inputs: map[string]wide.Num{},
	}
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if refusal, ok = r.(*Refusal); !ok {
				panic(r)
			}
		}
	}()
	c.path, c.destroyed = c.Truth(true), c.Truth(false)
	c.call(c.constant(fn), []value{c.just(variant{kind: self}), c.number(c.Const(c.App.Delta()))}, "the hook")
	c.checkSize()
	c.hook.Program = c.Finish()
	return c.hook, nil
}

// refuse abandons the compilation. The reason completes "the hook stays scalar because it".
func (c *compiler) refuse(format string, args ...any) { c.refuseMistake(nil, format, args...) }

func (c *compiler) refuseMistake(mistake error, format string, args ...any) {
	panic(&Refusal{File: c.frame.file, Line: c.line, Reason: fmt.Sprintf(format, args...), Mistake: mistake})
}

// visit notes that a node is being compiled.
func (c *compiler) visit(node ast.PositionHolder) {
	if line := node.Line(); line > 0 {
		c.line = line
	}
	c.steps++
	c.checkSize()
}

func (c *compiler) checkSize() {
	if c.steps > maxSteps || c.Size() > wide.MaxSize {
		c.refuse("is too long, once its loops are unrolled and its calls inlined")
	}
}
