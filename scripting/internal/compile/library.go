package compile

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/systems/wide"
)

// An invocation is one call of a Go function.
type invocation struct {
	fn   *lua.LFunction
	args []value
	text string
}

type builtin func(*compiler, invocation) []value

const (
	radiansPerDegree = float64(math.Pi) / 180
	// maxFmodCharge is an instruction for each bit of the largest quotient.
	maxFmodCharge = 2100
)

// builtin returns the compiled form of a Go function, by the name it was registered under.
func (c *compiler) builtin(fn *lua.LFunction, text string) builtin {
	name := c.VM.Builtin(fn)
	if method, ok := strings.CutPrefix(name, "Entity:"); ok {
		if compiled := entityMethod(method); compiled != nil {
			return compiled
		}
	}
	if op, ok := unaryMaths[name]; ok {
		return func(c *compiler, call invocation) []value { return c.numbers(c.Unary(op, c.argument(call, 0))) }
	}
	if op, ok := binaryMaths[name]; ok {
		return func(c *compiler, call invocation) []value { return c.fold(op, call) }
	}
	switch name {
	case "math.rad", "math.deg":
		op := map[string]wide.Op{"math.rad": wide.Mul, "math.deg": wide.Div}[name]
		return func(c *compiler, call invocation) []value {
			return c.numbers(c.Binary(op, c.argument(call, 0), c.Const(radiansPerDegree)))
		}
	case "assert":
		return (*compiler).assert
	case "tnx.__index":
		return (*compiler).clock
	case "math.random":
		c.refuse("calls %s, which all entities draw from in turn; self:random() compiles", text)
	}
	c.refuse("calls %s", text)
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
		c.steps += maxFmodCharge / instructionsPerStep
	}
	result := c.argument(call, 0)
	for i := 1; i < count; i++ {
		result = c.Binary(op, result, c.argument(call, i))
	}
	return c.numbers(result)
}

func (c *compiler) assert(call invocation) []value {
	condition := c.nth(call.args, 0)
	c.Exit(c.And(c.path, c.where(condition, option.isFalsy)))
	return append([]value{c.keep(condition, option.isTruthy)}, call.args[min(1, len(call.args)):]...)
}

// clock compiles the members of tnx that change from tick to tick.
func (c *compiler) clock(call invocation) []value {
	app := c.App
	switch soleConstant(c.nth(call.args, 1)) {
	case lua.LString("tick"):
		return c.numbers(c.input(reading{"tick", func() float64 { return float64(app.Tick()) }}))
	case lua.LString("time"):
		return c.numbers(c.input(reading{"time", app.Time}))
	}
	c.refuse("reads %s", call.text)
	return nil
}
