package scripting

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems"
)

// rotationCost prices set_rotation in instructions.
const rotationCost = 50

// A method is a built-in method of entities. Its arguments start at 2.
type method func(e *entity, ls *lua.LState) lua.LValue

// entityMethods returns what every entity has. Package compile knows them by name.
func (rt *runtime) entityMethods() *construct {
	c := (*construct)(nil).extend()
	for name, m := range map[string]method{
		"alive": (*entity).alive, "is": (*entity).is, "has": (*entity).has,
		"destroy": (*entity).destroy, "defer": (*entity).deferCall,
		"random": (*entity).random, "set_rotation": (*entity).setRotation,
		"after": timerMethod("after"), "every": timerMethod("every"),
	} {
		c.members[name] = member{value: rt.vm.Function("Entity:"+name, func(ls *lua.LState) int {
			e, ok := ls.Get(1).(*entity)
			if !ok {
				lua51.Raise(ls, fmt.Sprintf("%s is a method of entities, and was called on %s", name, typeName(ls.Get(1))),
					fmt.Sprintf("call it with a colon: e:%s(…)", name))
			}
			if result := m(e, ls); result != nil {
				ls.Push(result)
				return 1
			}
			return 0
		})}
	}
	return c
}

// nameArgument returns a function's first argument, which is at n on the stack.
func nameArgument(ls *lua.LState, function string, n int) string {
	s, ok := ls.Get(n).(lua.LString)
	if !ok {
		badArgument(ls, function, 1, "a string", ls.Get(n))
	}
	return string(s)
}

func numberArgument(ls *lua.LState, function string, n, shown int) float64 {
	v, ok := ls.Get(n).(lua.LNumber)
	if !ok {
		badArgument(ls, function, shown, "a number", ls.Get(n))
	}
	return float64(v)
}

// requireControl refuses an action on a simulation entity by cosmetic code, and on any by a read-only hook.
func (e *entity) requireControl(ls *lua.LState, action string) {
	e.requireExists(ls)
	if e.rt.running.readOnly || e.rt.running.cosmetic && !e.handle.Cosmetic() {
		e.rt.requireSimulation(ls, action+" "+e.String())
	}
}

func (e *entity) alive(*lua.LState) lua.LValue { return lua.LBool(e.exists() && e.stored.Alive()) }

func (e *entity) is(ls *lua.LState) lua.LValue {
	e.requireExists(ls)
	other, err := e.rt.caller(ls).Entity(nameArgument(ls, "is", 2))
	e.rt.check(ls, err)
	return lua.LBool(e.class.Is(other))
}

func (e *entity) has(ls *lua.LState) lua.LValue {
	e.requireExists(ls)
	component, err := e.rt.caller(ls).Component(nameArgument(ls, "has", 2))
	e.rt.check(ls, err)
	return lua.LBool(e.class.Has(component))
}

func (e *entity) destroy(ls *lua.LState) lua.LValue {
	if e.exists() {
		e.requireControl(ls, "destroy")
		e.rt.store.Destroy(e.stored)
	}
	return nil
}

func timerMethod(name string) method {
	return func(e *entity, ls *lua.LState) lua.LValue {
		e.requireControl(ls, "start a timer on")
		return e.rt.startTimer(ls, name, state.Entity(e.handle), e.class.hasMethod)
	}
}

func (e *entity) random(ls *lua.LState) lua.LValue {
	e.requireControl(ls, "draw a random number from")
	low, high, ranged := 1.0, 1.0, ls.GetTop() > 1
	if ranged {
		high = numberArgument(ls, "random", 2, 1)
	}
	if ls.GetTop() > 2 {
		low, high = high, numberArgument(ls, "random", 3, 2)
	}
	whole := func(v float64) bool { return v == math.Floor(v) && math.Abs(v) <= math.MaxUint32 }
	if !whole(low) || !whole(high) || low > high {
		lua51.Raise(ls, fmt.Sprintf("random needs a range of whole numbers, not %s to %s", lua51.FormatNumber(low), lua51.FormatNumber(high)),
			"for a fraction, write low + self:random() * (high - low)")
	}
	chunk, lane := e.stored.Place()
	drawn := &chunk.Counters()[lane]
	v := systems.Draw(e.rt.app.Seed(), e.handle, e.rt.store.Tick(), *drawn)
	if *drawn++; ranged {
		v = math.Floor(v*(high-low+1)) + low
	}
	return e.rt.vm.Number(v)
}

func (e *entity) setRotation(ls *lua.LState) lua.LValue {
	e.requireControl(ls, "rotate")
	if e.class.rotation == nil {
		lua51.Raise(ls, e.class.Name+" has no rotation to set", "add CTransform or CRotation to its components")
	}
	e.rt.vm.Charge(ls, rotationCost)
	var angles [3]float64
	for i := range angles {
		if ls.Get(i+2) != lua.LNil {
			angles[i] = numberArgument(ls, "set_rotation", i+2, i+1)
		}
	}
	for i, part := range compile.Quaternion(angles[0], angles[1], angles[2]) {
		if e.stored.Set(e.class.rotation[i], part) != nil {
			lua51.Raise(ls, "an angle given to set_rotation is NaN or infinite", "")
		}
	}
	return nil
}
