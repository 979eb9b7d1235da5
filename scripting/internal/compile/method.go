package compile

import (
	"math"

	lua "github.com/yuin/gopher-lua"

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
	}[name]
	if method == nil {
		return nil
	}
	return func(c *compiler, call invocation) []value {
		receiver := c.nth(call.args, 0)
		c.exclude(receiver, option.inState, "calls "+escape(call.text)+" on %s")
		c.only(receiver, func(o option) bool { return o.kind == self }, "calls "+escape(call.text)+" on %s")
		call.args = call.args[1:]
		return method(c, call)
	}
}

func (c *compiler) request(r Request) {
	if len(c.hook.Requests) == MaxRequests {
		c.refuse("calls defer or destroy in more than %d places", MaxRequests)
	}
	c.Signal(len(c.hook.Requests), c.path)
	c.hook.Requests = append(c.hook.Requests, r)
}

func (c *compiler) destroy(invocation) []value {
	c.request(Request{})
	c.destroyed = c.Or(c.destroyed, c.path)
	return nil
}

// eachString branches on the constant strings that the first argument can be.
func (c *compiler) eachString(call invocation, run func(string) []value) []value {
	c.exclude(c.nth(call.args, 0), option.isVaryingText, "passes %s to "+escape(call.text))
	strings := c.only(c.nth(call.args, 0), option.isString, "passes %s to "+escape(call.text))
	return c.each(strings, func(o option) []value { return run(o.constant.String()) })
}

func (c *compiler) deferCall(call invocation) []value {
	return c.eachString(call, func(name string) []value {
		r := Request{Method: name}
		if method, ok := c.Member(name); !ok || name == "" || method.Type() != lua.LTFunction {
			c.refuse("defers %s, which is not a method of %s", name, c.Entity.Name)
		}
		for _, arg := range call.args[1:] {
			if r.Args = append(r.Args, soleConstant(arg)); soleConstant(arg) == nil {
				c.refuse("defers %s with an argument that is not a constant", name)
			}
		}
		// Where a helper's returns differ in length, a last nil stands for no value too.
		if n := len(r.Args); n > 0 && r.Args[n-1] == lua.LNil {
			c.refuse("defers %s with nil as its last argument", name)
		}
		c.request(r)
		return nil
	})
}

func (c *compiler) is(call invocation) []value {
	return c.eachString(call, func(name string) []value {
		other, err := c.ModOf(c.frame.file).Entity(name)
		if err != nil {
			c.refuse("names an unknown entity type, %s", name)
		}
		return []value{c.boolean(c.Truth(c.Entity.Is(other)))}
	})
}

func (c *compiler) has(call invocation) []value {
	return c.eachString(call, func(name string) []value {
		found, err := c.ModOf(c.frame.file).Component(name)
		if err != nil {
			c.refuse("names an unknown component, %s", name)
		}
		return []value{c.boolean(c.Truth(c.Entity.Has(found)))}
	})
}

func (c *compiler) random(call invocation) []value {
	if len(call.args) == 0 {
		return c.numbers(c.Random(c.path))
	}
	low, high := c.Const(1), c.argument(call, 0)
	if len(call.args) > 1 {
		low, high = high, c.argument(call, 1)
	}
	whole := func(n wide.Num) wide.Mask {
		return c.And(c.Equal(c.Unary(wide.Floor, n), n), c.LessEq(c.Unary(wide.Abs, n), c.Const(math.MaxUint32)))
	}
	c.Exit(c.And(c.path, c.Not(c.And(c.And(whole(low), whole(high)), c.LessEq(low, high)))))
	span := c.Binary(wide.Add, c.Binary(wide.Sub, high, low), c.Const(1))
	return c.numbers(c.Binary(wide.Add, c.Unary(wide.Floor, c.Binary(wide.Mul, c.Random(c.path), span)), low))
}

func (c *compiler) setRotation(call invocation) []value {
	rows := c.App.Rotation(c.Entity)
	if rows == nil {
		c.refuse("calls %s, and %s has no rotation", call.text, c.Entity.Name)
	}
	var angles [3]wide.Num
	for i := range angles {
		angle := c.nth(call.args, i)
		angle = c.merge(c.where(angle, option.isNil), c.number(c.Const(0)), c.keep(angle, func(o option) bool { return !o.isNil() }))
		angles[i] = c.toNumber(angle, "passes %s to "+escape(call.text))
	}
	for i, part := range quaternion(c.Const(0.5), angles, c.Unary, c.Binary) {
		c.Store(rows[i], part, c.path)
	}
	return nil
}
