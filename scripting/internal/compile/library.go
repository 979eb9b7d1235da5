package compile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
)

// An invocation is one call of a Go function.
type invocation struct {
	fn   *lua51.Function
	args []value
	text string
}

type builtin func(*compiler, invocation) []value

const (
	radiansPerDegree = float64(math.Pi) / 180
	// maxFmodCharge is an instruction for each bit of the largest quotient.
	maxFmodCharge = 2100
)

var typeNames = map[kind]string{
	number: "number", name: "string", probedString: "string", probedTable: "table", function: "function",
	entity: "userdata", self: "userdata", component: "userdata", probedEntity: "userdata",
}

func (c *compiler) typeOf(v value) (names value) {
	for _, o := range c.only(v, func(o option) bool { return o.kind == known || typeNames[o.kind] != "" }, "calls type on %s") {
		text := cmp.Or(typeNames[o.kind], lua51.TypeName(o.constant))
		names = c.merge(o.when, c.constant(heap.String(text)), names)
	}
	return names
}

// builtin compiles a call of a Go function, by the name it was registered under.
func (c *compiler) builtin(call invocation) []value {
	name := call.fn.Builtin.Name
	if method, ok := strings.CutPrefix(name, "Entity:"); ok && entityMethod(method) != nil {
		return entityMethod(method)(c, call)
	}
	if op, ok := unaryMaths[name]; ok {
		return c.numbers(c.Unary(op, c.argument(call, 0)))
	}
	if op, ok := binaryMaths[name]; ok {
		return c.fold(op, call)
	}
	if steady := c.Steady[call.fn]; steady != nil {
		return c.steady(steady, call)
	}
	switch name {
	case "math.rad":
		return c.numbers(c.Binary(wide.Mul, c.argument(call, 0), c.Const(radiansPerDegree)))
	case "math.deg":
		return c.numbers(c.Binary(wide.Div, c.argument(call, 0), c.Const(radiansPerDegree)))
	case "pairs", "ipairs":
		return c.traverse(call)
	case "assert":
		return c.assert(call)
	case "type":
		if len(call.args) > 0 {
			return []value{c.typeOf(call.args[0])}
		}
	case "getmetatable":
		if len(call.args) > 0 {
			c.only(call.args[0], func(o option) bool { return o.kind == number }, "calls getmetatable on %s")
			return []value{c.constant(lua51.Nil)}
		}
	case "math.random":
		c.refuse("calls %s, which all entities draw from in turn; self:random() is wide", call.text)
	}
	c.withdrawIncidental(call.args)
	if name == "error" { // It is no obstacle, since the run ends there.
		c.leave()
		return nil
	}
	c.refuse("calls %s", call.text)
	return nil
}

var (
	unaryMaths = map[string]wide.Op{
		"math.abs": wide.Abs, "math.floor": wide.Floor, "math.ceil": wide.Ceil, "math.sqrt": wide.Sqrt,
		"math.sin": wide.Sin, "math.cos": wide.Cos, "math.tan": wide.Tan,
		"math.asin": wide.Asin, "math.acos": wide.Acos, "math.atan": wide.Atan,
		"math.sinh": wide.Sinh, "math.cosh": wide.Cosh, "math.tanh": wide.Tanh,
		"math.exp": wide.Exp, "math.log": wide.Log, "math.log10": wide.Log10,
	}
	binaryMaths = map[string]wide.Op{
		"math.min": wide.Min, "math.max": wide.Max, "math.atan2": wide.Atan2, "math.pow": wide.Pow, "math.fmod": wide.Fmod,
	}
)

func (c *compiler) numbers(n wide.Num) []value { return []value{c.number(n)} }

func (c *compiler) argument(call invocation, i int) wide.Num {
	return c.toNumber(c.nth(call.args, i), "passes %s to "+escape(call.text))
}

// fold applies a function of two numbers. Min and Max take any number from one.
func (c *compiler) fold(op wide.Op, call invocation) []value {
	count := 2
	if op == wide.Min || op == wide.Max {
		count = len(call.args)
	}
	if op == wide.Fmod {
		c.step(maxFmodCharge / instructionsPerStep)
	}
	result := c.argument(call, 0)
	for i := 1; i < count; i++ {
		result = c.Binary(op, result, c.argument(call, i))
	}
	return c.numbers(result)
}

func (c *compiler) assert(call invocation) []value {
	condition := c.nth(call.args, 0)
	c.exitIf(c.Not(c.truth(condition)))
	return append([]value{c.keep(condition, option.isTruthy)}, call.args[min(1, len(call.args)):]...)
}

// traverse compiles pairs or ipairs. It is the loop that must be over a constant.
func (c *compiler) traverse(call invocation) []value {
	table := c.only(c.nth(call.args, 0), func(o option) bool { return o.constant.Table() != nil || o.kind == probedTable }, "passes %s to "+escape(call.text))
	pairs, ipairs := c.Compiler.VM.Iterators()
	if call.fn.Builtin.Name == "pairs" {
		return []value{c.constant(pairs), table, c.constant(lua51.Nil)}
	}
	return []value{c.constant(ipairs), table, c.constant(lua51.Integer(0))}
}

// steady makes one call for all the entities that have the same arguments.
func (c *compiler) steady(run Steady, call invocation, chosen ...lua51.Value) []value {
	if len(chosen) < len(call.args) {
		c.require(call.args...)
		return c.each(call.args[len(chosen)], func(o option) []value {
			arg, ok := o.asConstant()
			if !ok || arg.Kind() >= heap.KindEntity {
				c.refuse("calls %s with an argument that is not a constant", call.text)
			}
			return c.steady(run, call, append(slices.Clip(chosen), arg)...)
		})
	}
	p := &probe{id: fmt.Sprintf("%p", call.fn), origin: "the result of " + call.text, root: func() heap.Value {
		result, _ := run(chosen)
		return result
	}}
	for _, arg := range chosen {
		p.id += keyID(arg)
	}
	c.exitIf(c.holds(p, " fails", func(heap.Value) bool {
		_, ok := run(chosen)
		return !ok
	}))
	return []value{c.find(p)}
}

// reading returns a number that the engine sets for each tick.
func (c *compiler) reading(cell *lua51.Cell) value {
	return c.number(c.input(fmt.Sprintf("%p", cell), func() float64 { return cell.Value.Float() }))
}
