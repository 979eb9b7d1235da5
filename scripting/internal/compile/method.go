package compile

import (
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/systems/wide"
)

// entityMethod returns the compiled form of a built-in method, or nil.
func entityMethod(name string) builtin {
	method := map[string]builtin{
		"alive":        func(c *compiler, _ invocation) []value { return []value{c.boolean(c.Not(c.destroyed))} },
		"destroy":      (*compiler).destroy,
		"defer":        (*compiler).deferCall,
		"random":       (*compiler).random,
		"set_rotation": (*compiler).setRotation,
		"is":           (*compiler).is,
		"has":          (*compiler).has,
		"add":          (*compiler).add,
		"remove":       (*compiler).remove,
	}[name]
	if method == nil {
		return nil
	}
	return func(c *compiler, call invocation) []value {
		receiver := c.nth(call.args, 0)
		c.only(receiver, func(o option) bool { return o.kind == self }, "calls "+escape(call.text)+" on %s")
		call.args = call.args[min(1, len(call.args)):]
		return method(c, call)
	}
}

func (c *compiler) request(r Request) {
	if len(c.hook.Requests) == MaxRequests {
		c.refuse("calls defer or destroy in more than %d places", MaxRequests)
	}
	c.Signal(len(c.hook.Requests), c.here())
	c.hook.Requests = append(c.hook.Requests, r)
}

func (c *compiler) destroy(invocation) []value {
	c.request(Request{})
	c.destroyed = c.Or(c.destroyed, c.here())
	return nil
}

// eachString branches on the constant strings that the first argument can be.
func (c *compiler) eachString(call invocation, run func(string) []value) []value {
	strings := c.only(c.nth(call.args, 0), option.isString, "passes %s to "+escape(call.text))
	return c.each(strings, func(o option) []value { return run(o.constant.Text()) })
}

func (c *compiler) deferCall(call invocation) []value {
	return c.eachString(call, func(name string) []value {
		r := Request{Method: name}
		if method, _ := c.Subject.Constant(name, c.unchanged); name == "" || !method.Is(heap.KindFunction) {
			if name == "add" || name == "remove" {
				c.refuse("defers %s, and does not call it directly", name)
			}
			c.refuse("defers %s, which is not a method of %s", name, c.Entity.Name)
		}
		for _, arg := range call.args[1:] {
			constant, ok := arg.asConstant()
			if !ok {
				c.refuse("defers %s with an argument that is not a constant", name)
			}
			r.Args = append(r.Args, constant)
		}
		// Where a helper's returns differ in length, a last nil stands for no value too.
		if n := len(r.Args); n > 0 && r.Args[n-1].IsNil() {
			c.refuse("defers %s with nil as its last argument", name)
		}
		c.request(r)
		return nil
	})
}

func (c *compiler) is(call invocation) []value {
	return c.eachString(call, func(name string) []value {
		other, err := c.mod().ScriptEntity(name)
		if err != nil {
			c.refuse("names an unknown entity type, %s", name)
		}
		return []value{c.boolean(c.Truth(c.Entity.Is(other)))}
	})
}

func (c *compiler) random(call invocation) []value {
	if len(call.args) == 0 {
		return c.numbers(c.Random(c.here()))
	}
	low, high := c.Const(1), c.argument(call, 0)
	if len(call.args) > 1 {
		low, high = high, c.argument(call, 1)
	}
	whole := func(n wide.Num) wide.Mask {
		return c.And(c.Equal(c.Unary(wide.Floor, n), n), c.LessEq(c.Unary(wide.Abs, n), c.Const(math.MaxUint32)))
	}
	c.exitIf(c.Not(c.And(c.And(whole(low), whole(high)), c.LessEq(low, high))))
	span := c.Binary(wide.Add, c.Binary(wide.Sub, high, low), c.Const(1))
	return c.numbers(c.Binary(wide.Add, c.Unary(wide.Floor, c.Binary(wide.Mul, c.Random(c.here()), span)), low))
}

func (c *compiler) setRotation(call invocation) []value {
	rows := RotationRows(c.App, c.Entity)
	if rows == nil {
		c.refuse("calls %s, and %s has no rotation", call.text, c.Entity.Name)
	}
	c.requirePresent(rows[0])
	var angles [3]wide.Num
	for i := range angles {
		angle := c.nth(call.args, i)
		c.require(angle)
		angle = c.merge(c.where(angle, option.isNil), c.number(c.Const(0)), c.keep(angle, func(o option) bool { return !o.isNil() }))
		angles[i] = c.toNumber(angle, "passes %s to "+escape(call.text))
	}
	for i, part := range quaternion(c.Const(0.5), angles, c.Unary, c.Binary) {
		c.Store(rows[i], part, c.here())
	}
	return nil
}
