package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// nameHooks lists the engine's hooks and the plugins'.
func (rt *runtime) nameHooks() {
	rt.entityHooks, rt.mainHooks = slices.Clone(entityHooks), slices.Clone(mainHooks)
	for _, h := range rt.app.Hooks() {
		names := &rt.entityHooks
		if h.Main {
			names = &rt.mainHooks
		}
		if slices.Contains(*names, h.Name) {
			rt.report(diag.Errorf(diag.Pos{}, "a plugin adds the hook %s, and that name is taken", h.Name))
		}
		*names = append(*names, h.Name)
	}
}

// listen connects a plugin's hook to the scripts that have it.
func (rt *runtime) listen(h *framework.Hook) {
	if h.Main {
		for _, definition := range rt.app.Game().Mods {
			m := rt.mods[definition]
			if method, ok := m.hook(h.Name); ok {
				h.Listen(nil, func(_ storage.Entity, args []state.Value) error {
					return rt.answer(h, m.activity(h.Name, hookBudget), method.function(), m.self(), args)
				})
			}
		}
		return
	}
	for _, c := range rt.classes {
		for _, handler := range c.handlers[h.Name] {
			h.Listen(c.stored, func(self storage.Entity, args []state.Value) error {
				if !handler.filter.Passes(self) {
					return nil
				}
				e := rt.entity(self)
				return rt.answer(h, e.activity(handler, h.Name), handler.function(), e.value(), args)
			})
		}
	}
}

func (rt *runtime) answer(h *framework.Hook, a activity, fn, self lua51.Value, args []state.Value) error {
	a.readOnly, a.cosmetic = h.ReadOnly, a.cosmetic || h.ReadOnly
	if h.ReadOnly && !h.Main {
		a.context = nil // It would let the entity's fields be written.
	}
	if h.ReadOnly && rt.depth == 0 {
		rt.vm.BeginSpan() // It may be called any number of times between two ticks.
	}
	var buffer [4]lua51.Value
	values := append(buffer[:0], self)
	for _, arg := range args {
		v, _ := rt.export(arg.Heap())
		values = append(values, v)
	}
	return rt.run(&a, fn, values...)
}
