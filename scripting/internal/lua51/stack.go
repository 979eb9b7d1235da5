package lua51

import (
	"iter"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A Site is a place in a function at which something may go wrong.
type Site struct {
	Proto *Proto
	Line  int
	// Operands are what an error there may blame.
	Operands []ast.Expr
	// Iterates is set for the call that a for loop makes.
	Iterates bool
	// Raising is set within the arguments of a call of error.
	Raising bool
	// Inlined is nil unless a compiler has put the function's code inside its caller's.
	Inlined *Inlined
}

// Inlined describes a call that has no frame of its own.
type Inlined struct {
	Function *Function
	// Caller is nil if a tail call has taken the place of the frame's own function.
	Caller *Site
	Tail   bool
}

// A Frame is a closure that a tier is running.
type Frame struct {
	Function *Function
	Site     *Site
	// Tail is set if it has taken the place of its caller.
	Tail bool
}

// An activation is a running function. Its Site is nil for a Builtin, and the zero
// value is no function at all.
type activation Frame

func (a activation) position() (file string, line int) {
	if a.Site == nil {
		return "", 0
	}
	return a.Site.Proto.Chunk.File, a.Site.Line
}

// operand names an operand of the site.
func (a activation) operand(i int) resolve.Name {
	if a.Site == nil || i >= len(a.Site.Operands) {
		return resolve.Name{}
	}
	return a.Site.Proto.Describe(a.Site.Operands[i])
}

// spell writes an operand of the site as the script does.
func (a activation) spell(i int, otherwise string) string {
	if a.operand(i).Kind == "" {
		return otherwise
	}
	return resolve.Spell(a.Site.Operands[i])
}

// activations yields the running functions, innermost first.
func (vm *VM) activations() iter.Seq[activation] {
	return func(yield func(activation) bool) {
		// Where the frames that have been yielded begin, in the interpreter and in the other tier.
		tops := [2]int{-1, -1}
		for _, c := range slices.Backward(vm.calls[vm.floor:]) {
			if c.builtin != nil {
				if !yield(activation{Function: c.builtin}) {
					return
				}
				continue
			}
			top := &tops[0]
			if c.tier != vm.Interpreter() {
				top = &tops[1]
			}
			if *top < 0 {
				*top = c.tier.Height()
			}
			for ; *top > c.from; *top-- {
				if !c.tier.Frame(*top - 1).expand(yield) {
					return
				}
			}
		}
	}
}

// expand yields the functions that a frame stands for.
func (f Frame) expand(yield func(activation) bool) bool {
	site := f.Site
	for ; site != nil && site.Inlined != nil; site = site.Inlined.Caller {
		if !yield(activation{site.Inlined.Function, site, site.Inlined.Tail}) {
			return false
		}
	}
	return site == nil || yield(activation{f.Function, site, f.Tail})
}

// innermost returns the innermost Lua function.
func (vm *VM) innermost() activation {
	for a := range vm.activations() {
		if a.Site != nil {
			return a
		}
	}
	return activation{}
}

// Where returns the innermost Lua line, or "" and 0 if there is none.
func (vm *VM) Where() (file string, line int) { return vm.innermost().position() }

// atLevel counts as Lua's error function does: the running builtin is level 0,
// and a tail call leaves a level with no function.
func (vm *VM) atLevel(level int) activation {
	for a := range vm.activations() {
		if level == 0 {
			return a
		}
		level--
		if a.Tail {
			level--
		}
		if level < 0 {
			break
		}
	}
	return activation{}
}

func (vm *VM) trace() []Step {
	var trace []Step
	for a := range vm.activations() {
		if a.Site == nil {
			continue
		}
		file, line := a.position()
		trace = append(trace, Step{File: file, Line: line, Function: a.Site.Proto.Name})
		if len(trace) == limit.TraceFrames {
			break
		}
	}
	return trace
}
