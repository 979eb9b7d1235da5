package compile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A closure is a function that the hook has made, or one from load time.
type closure struct {
	code *ir.Code
	// cells is parallel to the captures.
	cells []*shared
}

// A shared is a variable that closures have captured.
type shared struct {
	value value
	// cell is set, in place of the value, for one that the hook has not made.
	cell *lua51.Cell
}

// load returns the value of a variable.
func (c *compiler) load(s *shared) value {
	switch cell := s.cell; {
	case cell == nil:
		return s.value
	case cell.Free():
		return c.reading(cell)
	case c.unchanged(cell.Ref(), heap.Items):
		return c.constant(cell.Value)
	default:
		return c.find(&probe{id: fmt.Sprintf("%p", cell), origin: "a variable that changes", cell: true, root: func() heap.Value { return cell.Value }})
	}
}

// A frame is a call that is being followed.
type frame struct {
	*closure
	program *ir.Program
	caller  *frame
	depth   int
	extra   []value // the arguments that ... stands for

	registers []*slot
	// top is the register after the last open results.
	top int
	// waiting holds the branches that have jumped to each address.
	waiting map[int][]branch
	// rounds counts those of each loop, by its first register.
	rounds  map[uint8]int
	returns []branch
}

func (c *compiler) call(callee value, args []value, context *ir.Context, text string) []value {
	callee = c.only(callee, func(o option) bool { return o.kind == function || o.constant.Is(heap.KindFunction) }, "calls "+escape(text)+", which is %s")
	return c.each(callee, func(o option) []value {
		fn := lua51.FunctionOf(o.constant)
		switch {
		case fn == nil:
			return c.follow(o.closure, args, context, text)
		case fn.Builtin != nil:
			return c.builtin(invocation{fn, args, text})
		}
		loaded := &closure{code: c.Compiler.Code(fn)}
		for _, cell := range fn.Cells {
			loaded.cells = append(loaded.cells, &shared{cell: cell})
		}
		return c.follow(loaded, args, context, text)
	})
}

// follow runs a function's program, always going on from the lowest address that has entities waiting.
func (c *compiler) follow(fn *closure, args []value, context *ir.Context, text string) []value {
	f := &frame{closure: fn, program: c.Compiler.Speculative(fn.code, context), caller: c.frame, waiting: map[int][]branch{}, rounds: map[uint8]int{}}
	for outer := c.frame; outer != nil; outer = outer.caller {
		f.depth++
		if outer.code == fn.code {
			c.refuse("calls %s recursively", text)
		}
	}
	if f.depth > maxCallDepth {
		c.refuse("nests calls more than %d deep", maxCallDepth)
	}
	if f.program == nil {
		panic(tooLong{})
	}
	c.hook.Dependent.Inherit(&f.program.Dependent)
	params, site := min(len(args), f.program.Params), c.site
	f.extra, f.waiting[0] = args[params:], []branch{{c.path, slots(args[:params])}}
	c.frame = f
	for len(f.waiting) > 0 {
		pc := slices.Min(slices.Collect(maps.Keys(f.waiting)))
		joined := c.join(f.waiting[pc])
		c.path, f.registers = joined.path, slices.Clone(joined.slots)
		delete(f.waiting, pc)
		c.step(len(f.waiting) / 16)
		c.block(pc)
	}
	joined := c.join(f.returns)
	c.path, c.frame = joined.path, f.caller
	if f.caller != nil { // The hook's last place stays, for a last obstacle.
		c.site = site
	}
	return c.valuesOf(joined.slots)
}

// block runs instructions until the entities have all gone elsewhere, or others are to join them.
func (c *compiler) block(pc int) {
	for f := c.frame; !c.path.empty(); pc++ {
		if f.waiting[pc] != nil {
			c.send(c.path, pc)
			return
		}
		c.site = f.program.Sites[pc]
		if c.site.Raising { // The run is about to end, so nothing in the message is an obstacle.
			c.leave()
			return
		}
		c.step(1)
		c.instruction(&f.program.Instrs[pc], pc)
	}
}

// send has some entities wait at an address, with the registers as they are.
func (c *compiler) send(p path, pc int) {
	if f := c.frame; !p.empty() {
		f.waiting[pc] = append(f.waiting[pc], branch{p, slices.Clone(f.registers)})
	}
}

func (c *compiler) get(r uint8) value { return c.valueOf(branch{slots: c.frame.registers}.at(int(r))) }

func (c *compiler) set(r int, v value) {
	f := c.frame
	for len(f.registers) <= r {
		f.registers = append(f.registers, nil)
	}
	f.registers[r] = &slot{value: v}
}

// list returns a count of registers, which may be ir.Open.
func (c *compiler) list(first, count int) []value {
	if count == ir.Open {
		count = c.frame.top - first
	}
	values := make([]value, count)
	for i := range values {
		values[i] = c.valueOf(branch{slots: c.frame.registers}.at(first + i))
	}
	return values
}

// deliver sets a count of registers, which may be ir.Open.
func (c *compiler) deliver(first, count int, values []value) {
	if count == ir.Open {
		count, c.frame.top = len(values), first+len(values)
	}
	c.step(count / 16)
	for i := range count {
		c.set(first+i, c.nth(values, i))
	}
}

func (c *compiler) callInstruction(in *ir.Instr) {
	var results []value
	a := int(in.A)
	instead := c.attempt(func() { results = c.call(c.get(in.A), c.list(a+1, int(in.B)), in.Context, c.text(0)) })
	if instead != nil {
		results = slices.Repeat([]value{instead}, int(max(in.C%ir.Open, 1)))
	}
	if in.Op == ir.TailCall {
		c.finish(results)
	} else {
		c.deliver(a, int(in.C), results)
	}
}

// finish returns from the frame.
func (c *compiler) finish(results []value) {
	if f := c.frame; !c.path.empty() {
		f.returns, c.path = append(f.returns, branch{c.path, slots(results)}), nil
	}
}

// capture returns the variable that a value of a Closure instruction stands for.
func (c *compiler) capture(v value) *shared {
	if len(v) == 1 && v[0].kind == variable {
		return v[0].shared
	}
	if cell := soleConstant(v).Cell(); cell != nil {
		return &shared{cell: cell}
	}
	return &shared{value: v}
}
