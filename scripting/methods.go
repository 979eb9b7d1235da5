package scripting

import (
	"fmt"
	"iter"
	"math"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// rotationCost prices set_rotation in instructions.
const rotationCost = 50

// A method is a built-in method of entities. Its arguments start at 2.
type method func(entity, lua51.Args) []lua51.Value

// entityMethods returns what every entity has. Package compile knows them by name.
func entityMethods() *construct {
	return builtinMethods(map[string]method{
		"alive": entity.alive, "is": entity.is, "has": entity.has,
		"destroy": entity.destroy, "defer": entity.deferCall,
		"random": entity.random, "set_rotation": entity.setRotation,
		"after": timerMethod("after"), "every": timerMethod("every"),
	})
}

// ordinaryMethods returns those that only files with api 2 see, and only where no script has
// a member of the name. So no mod with api 1 changes its meaning.
func ordinaryMethods() *construct {
	return builtinMethods(map[string]method{"add": entity.add, "remove": entity.remove, "children": entity.children})
}

// ordinaryMethod returns one of those, if the oracle lets it be a constant that neither the
// class nor any of some systems has the name.
func (c *class) ordinaryMethod(name string, systems iter.Seq[*construct], constant heap.Oracle) (lua51.Value, bool) {
	builtin, ok := c.rt.ordinaryBuiltins.method(name)
	if !ok {
		return lua51.Nil, false
	}
	lacks := func(scripts *construct) bool {
		m, _, settled := scripts.find(name, constant)
		return settled && m.value.IsNil()
	}
	for system := range systems {
		ok = ok && (system == nil || lacks(system))
	}
	return builtin.value, ok && lacks(c.construct)
}

func builtinMethods(methods map[string]method) *construct {
	c := (*construct)(nil).extend()
	for name, m := range methods {
		c.members[name] = member{value: lua51.NewBuiltin("Entity:"+name, func(a lua51.Args) []lua51.Value {
			e, ok := entityOf(a.Get(1))
			if !ok {
				a.VM.Raise(fmt.Sprintf("%s is a method of entities, and was called on %s", name, typeName(a.Get(1))),
					fmt.Sprintf("call it with a colon: e:%s(…)", name))
			}
			return m(e, a)
		})}
	}
	return c
}

// requireControl refuses an action on a simulation entity by cosmetic code, and on any by a read-only hook.
func (e entity) requireControl(action string) {
	e.requireExists()
	if e.rt.running.cosmetic && !e.handle.Cosmetic() {
		e.rt.requireSimulation(action + " " + e.String())
	} else if e.rt.running.readOnly {
		e.rt.requireWriter(action + " " + e.String())
	}
}

func (e entity) alive(a lua51.Args) []lua51.Value {
	return a.Give(heap.Bool(e.exists && e.place.Alive()))
}

func (e entity) is(a lua51.Args) []lua51.Value {
	e.requireExists()
	return a.Give(heap.Bool(e.Is(e.rt.caller().typeNamed(nameArgument(a, "is", 2)).Entity)))
}

func (e entity) has(a lua51.Args) []lua51.Value {
	e.requireExists()
	return a.Give(heap.Bool(e.place.Has(storage.ComponentID(e.rt.caller().componentNamed(nameArgument(a, "has", 2)).Index))))
}

func (e entity) destroy(lua51.Args) []lua51.Value {
	if e.exists {
		e.requireControl("destroy")
		e.rt.store.Destroy(e.place)
	}
	return nil
}

func timerMethod(name string) method {
	return func(e entity, a lua51.Args) []lua51.Value {
		e.requireControl("start a timer on")
		return a.Give(e.rt.startTimer(e.bindOrdinary(a, 3), name, state.Entity(e.handle), e.hasMethod))
	}
}

func (e entity) random(a lua51.Args) []lua51.Value {
	e.requireControl("draw a random number from")
	low, high, ranged := 1.0, 1.0, len(a.Values) > 1
	if ranged {
		high = numberArgument(a, "random", 2, 1)
	}
	if len(a.Values) > 2 {
		low, high = high, numberArgument(a, "random", 3, 2)
	}
	whole := func(v float64) bool { return v == math.Floor(v) && math.Abs(v) <= math.MaxUint32 }
	if !whole(low) || !whole(high) || low > high {
		a.VM.Raise(fmt.Sprintf("random needs a range of whole numbers, not %s to %s", lua51.FormatNumber(low), lua51.FormatNumber(high)),
			"for a fraction, write low + self:random() * (high - low)")
	}
	chunk, lane := e.place.Place()
	drawn := &chunk.Counters()[lane]
	v := systems.Draw(e.rt.app.Seed(), e.handle, e.rt.store.Tick(), *drawn)
	*drawn++
	if ranged {
		v = math.Floor(v*(high-low+1)) + low
	}
	return a.Give(lua51.Number(v))
}

func (e entity) rotationHint() string {
	if e.handle.Cosmetic() && e.rt.vm.Ordinary() {
		return "add CVisualRotation to its components"
	}
	return "add CTransform or CRotation to its components"
}

func (e entity) setRotation(a lua51.Args) []lua51.Value {
	e.requireControl("rotate")
	if e.rotation == nil {
		a.VM.Raise(e.Name+" has no rotation to set", e.rotationHint())
	}
	if !e.place.Present(e.rotation[0].Presence()) {
		a.VM.Raise(e.String()+" has no rotation to set for now", "give it its Transform or Rotation with e:add")
	}
	e.rt.vm.Charge(rotationCost)
	var angles [3]float64
	for i := range angles {
		if !a.Get(i + 2).IsNil() {
			angles[i] = numberArgument(a, "set_rotation", i+2, i+1)
		}
	}
	for i, part := range compile.Quaternion(angles[0], angles[1], angles[2]) {
		if e.place.Set(e.rotation[i], part) != nil {
			a.VM.Raise("an angle given to set_rotation is NaN or infinite", "")
		}
	}
	return nil
}
