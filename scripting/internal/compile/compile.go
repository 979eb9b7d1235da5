package compile

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// Limits on a hook. They also keep it far inside the instruction budget, which a
// wide program does not count.
const (
	maxSteps      = 250_000
	maxIterations = 64
	maxCallDepth  = 32
	// instructionsPerStep converts what the budget is charged.
	instructionsPerStep = 32
	// maxChoices bounds a constant table that is searched, and not gathered from, for a key that varies.
	maxChoices = 64
)

// MaxRequests bounds what a wide hook can queue for one entity.
const MaxRequests = 32

// A Target is the entity type to compile for, and what its scripts can see.
type Target struct {
	App      *framework.App
	Compiler *lower.Compiler
	Entity   *schema.Entity
	Subject  *ir.Subject
	// Filter is that of the sweep that will run the program.
	Filter storage.Filter
	// Owner returns the table of a script that has a member of the entity, if the oracle says that no other can come to have it.
	Owner func(name string, constant heap.Oracle) *heap.Table
	// Parts has the class of each of the entity's components.
	Parts []*lua51.Class
	// Steady holds the functions whose results stay the same throughout a tick.
	Steady map[*lua51.Function]Steady
	// ModOf returns the mod that owns a file, which decides what names mean in it.
	ModOf func(file string) *schema.Mod
}

// Steady calls a function with values of state. It reports false for an error.
type Steady func(args []lua51.Value) (heap.Value, bool)

// A Hook is what came of compiling one.
type Hook struct {
	// Program is nil if the hook is scalar.
	Program *wide.Program
	// Inputs gives the program's inputs, which are read afresh for each sweep.
	Inputs []func() float64
	// Requests is indexed by the program's signals.
	Requests []Request
	// Obstacles lists what an entity cannot get past in a wide program, in the order that they are met.
	Obstacles []*Obstacle
	// Dependent is dropped when something that has been taken for a constant is about to be written.
	Dependent heap.Dependent
}

// A Request is something that a hook asks for one entity: a deferred call, or with
// no Method its destruction.
type Request struct {
	Method string
	Args   []lua51.Value
}

type compiler struct {
	Target
	*wide.Builder
	hook *Hook
	// path is the entities that have reached the current point.
	path      path
	destroyed wide.Mask
	// presence has the entities that have an optional component, by its presence row.
	presence map[*storage.Row]wide.Mask
	frame    *frame
	site     *lua51.Site
	inputs   map[string]wide.Num
	// roots and gathers hold the table and the name of each gather.
	roots   map[string]*heap.Value
	gathers map[string]string
	// numbered has the results of byName.
	numbered map[*heap.Table]*heap.Table
	steps    int
	// surveying carries on past obstacles, and so makes a program that is of no use.
	surveying bool
}

// Compile compiles a function that is called as fn(self, dt).
func Compile(target Target, fn *lua51.Function) *Hook {
	c, finishes := run(target, fn, false)
	if len(c.hook.Obstacles) > 0 {
		// One that was too long has an obstacle that a survey may not get to.
		if survey, complete := run(target, fn, true); complete {
			c.hook.Obstacles = survey.hook.Obstacles
		}
	}
	if finishes || len(c.hook.Obstacles) == 0 {
		c.hook.Program = c.Finish()
	}
	return c.hook
}

// run reports whether any entity can get to the end of the hook. For a survey, it reports whether the survey did.
func run(target Target, fn *lua51.Function, surveying bool) (c *compiler, finishes bool) {
	c = &compiler{
		Target: target, Builder: wide.NewBuilder(target.App.Type(target.Entity)),
		presence: map[*storage.Row]wide.Mask{}, numbered: map[*heap.Table]*heap.Table{},
		hook: &Hook{}, inputs: map[string]wide.Num{}, roots: map[string]*heap.Value{}, gathers: map[string]string{}, surveying: surveying,
	}
	defer func() {
		if r := recover(); r == (tooLong{}) {
			c.report(c.obstacle("is too long, once its loops are unrolled and its calls inlined"))
		} else if r != nil {
			panic(r)
		}
	}()
	c.path, c.destroyed = c.everyone(), c.Truth(false)
	args := []value{c.just(variant{kind: self}), c.number(c.Const(c.App.Delta()))}
	c.attempt(func() { c.call(c.constant(fn.Value()), args, target.Subject.Hook(), "the hook") }) // It may be a builtin.
	c.step(0)
	return c, surveying || !c.path.empty()
}

// unchanged is a heap.Oracle.
func (c *compiler) unchanged(object lua51.Value, a heap.Aspect) bool {
	return c.hook.Dependent.Constant(object, a)
}

// tooLong is the panic of a hook that has outgrown a limit.
type tooLong struct{}

// step accounts for work.
func (c *compiler) step(n int) {
	c.steps += n
	if c.steps > maxSteps || c.Size() > wide.MaxSize {
		panic(tooLong{})
	}
}
