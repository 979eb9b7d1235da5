package compile

import (
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
)

// instruction compiles one for the entities on the path, and leaves there those that go on to the next.
func (c *compiler) instruction(in *ir.Instr, pc int) {
	switch op, f := in.Op, c.frame; {
	case op == ir.Move:
		c.set(int(in.A), c.get(in.B))
	case op == ir.Jump:
		c.jump(c.path, pc, int(in.N))
		c.path = nil
	case op >= ir.Test && op <= ir.EqualK:
		c.test(in, pc)
	case op >= ir.ForPrepare && op <= ir.Continue:
		c.loop(in, pc)
	case op == ir.Call, op == ir.Replace, op == ir.TailCall:
		c.callInstruction(in)
	case op == ir.Return:
		c.finish(c.list(int(in.A), int(in.B)))
	case op == ir.Vararg:
		c.deliver(int(in.A), int(in.C), f.extra)
	case op == ir.Charge:
		c.step(int(in.N) / instructionsPerStep)
	case op == ir.Sample:
	case op == ir.Set, op == ir.SetName, op == ir.SetList, op == ir.SetShared, op >= ir.SetFloat && op <= ir.SetCell:
		c.attempt(func() { c.assign(in) })
	default:
		var result value
		if instead := c.attempt(func() { result = c.evaluate(in) }); instead != nil {
			result = instead
		}
		c.set(int(in.A), result)
	}
}

// jump follows one, unless it goes round a loop whose rounds cannot be counted.
func (c *compiler) jump(p path, from, to int) {
	if to > from {
		c.send(p, to)
	} else if !p.empty() {
		c.path = p
		c.attempt(func() { c.refuse("goes round a while or repeat loop") })
	}
}

func (c *compiler) evaluate(in *ir.Instr) value {
	switch op := in.Op; {
	case op >= ir.Add && op <= ir.Power:
		return c.arithmetic(op.Operator(), c.get(in.B), c.get(in.C))
	case op >= ir.AddK && op <= ir.Square && in.C == 1:
		return c.arithmetic(op.Operator(), c.constant(in.K), c.get(in.B))
	case op >= ir.AddK && op <= ir.Square:
		return c.arithmetic(op.Operator(), c.get(in.B), c.constant(in.K))
	case op >= ir.Sqrt && op <= ir.Max:
		args := []value{c.get(in.B)}
		if op >= ir.Min {
			args = append(args, c.get(in.C))
		}
		return c.builtin(invocation{lua51.FunctionOf(in.K), args, c.text(0)})[0]
	}
	switch in.Op {
	case ir.Constant:
		return c.constant(in.K)
	case ir.Negate:
		return c.number(c.Unary(wide.Neg, c.toNumber(c.get(in.B), "negates %s")))
	case ir.Not:
		return c.boolean(c.Not(c.truth(c.get(in.B))))
	case ir.Length:
		return c.length(c.get(in.B))
	case ir.Concat:
		c.refuseToMake("joins strings", c.list(int(in.B), int(in.N)))
	case ir.NewTable:
		c.refuseToMake("makes a table", c.list(int(in.B), len(in.Shape.Keys())))
	case ir.Escape:
		c.refuseToMake("stores or compares a table that it has made, or writes one that has two names", c.list(int(in.B), int(in.N)))
	case ir.Get:
		return c.index(c.get(in.B), c.get(in.C), c.text(1))
	case ir.GetName:
		return c.index(c.get(in.B), c.constant(in.Name.Value), c.text(1))
	case ir.Self:
		return c.just(variant{kind: self})
	case ir.SelfPart:
		return c.just(variant{kind: component, class: in.Class})
	case ir.SelfID:
		return c.number(c.ID())
	case ir.GetFloat, ir.GetField:
		return c.readField(in.Member)
	case ir.GetReading:
		return c.load(&shared{cell: in.K.Cell()})
	case ir.NewShared:
		return c.just(variant{kind: variable, shared: &shared{value: c.get(in.B)}})
	case ir.GetShared:
		return c.load(c.capture(c.get(in.B)))
	case ir.GetUpvalue:
		return c.load(c.frame.cells[in.N])
	case ir.Upvalue:
		return c.just(variant{kind: variable, shared: c.frame.cells[in.N]})
	}
	made := &closure{code: in.Code}
	for _, v := range c.list(int(in.B), int(in.N)) {
		made.cells = append(made.cells, c.capture(v))
	}
	return c.just(variant{kind: function, closure: made})
}

func (c *compiler) assign(in *ir.Instr) {
	switch in.Op {
	case ir.Set:
		c.store(c.get(in.A), c.get(in.B), c.get(in.C), c.text(1))
	case ir.SetName:
		c.store(c.get(in.A), c.constant(in.Name.Value), c.get(in.C), c.text(1))
	case ir.SetList:
		c.withdrawIncidental(c.list(int(in.A)+1, int(in.B)))
	case ir.SetCell:
		c.writeField(in.Member, c.constant(in.K))
	case ir.SetShared:
		variable := c.capture(c.get(in.A))
		if cell := variable.cell; cell != nil && cell.Journal() == nil {
			c.refuse("assigns to %s, which is frozen", c.text(0))
		} else if cell != nil {
			c.withdrawIncidental([]value{c.get(in.C)})
			c.refuse("assigns to %s, which all entities share", c.text(0))
		}
		variable.value = c.merge(c.here(), c.get(in.C), variable.value)
	default:
		c.writeField(in.Member, c.get(in.C))
	}
}

func (c *compiler) test(in *ir.Instr, pc int) {
	var holds wide.Mask
	if c.attempt(func() { holds = c.condition(in) }) != nil {
		holds = c.either()
	}
	if c.path.empty() {
		return
	}
	taken, untaken := c.split(holds)
	if in.C == 0 {
		taken, untaken = untaken, taken
	}
	if in.Op != ir.Test {
		c.jump(taken, pc, int(in.N))
		c.path = untaken
		return
	}
	// Each side knows more of what was tested.
	tested := c.get(in.A)
	narrow := func(truth bool) {
		c.set(int(in.A), c.keep(tested, func(o option) bool { return o.kind == unknown || o.isTruthy() == truth }))
	}
	narrow(in.C == 1)
	c.jump(taken, pc, int(in.N))
	narrow(in.C == 0)
	c.path = untaken
}

func (c *compiler) condition(in *ir.Instr) wide.Mask {
	left := c.get(in.A)
	if in.Op == ir.Test {
		return c.truth(left)
	}
	right := c.constant(in.K)
	if in.Op < ir.LessK {
		right = c.get(in.B)
	}
	if in.Op == ir.Equal || in.Op == ir.EqualK {
		return c.equal(left, right)
	}
	x, y := c.toNumber(left, "compares %s by order"), c.toNumber(right, "compares %s by order")
	switch in.Op {
	case ir.Less, ir.LessK:
		return c.Less(x, y)
	case ir.GreaterK:
		return c.Less(y, x)
	case ir.GreaterEqualK:
		return c.LessEq(y, x)
	}
	return c.LessEq(x, y)
}
