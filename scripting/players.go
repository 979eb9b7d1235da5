package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

const (
	onJoin    = "on_join"
	onLeave   = "on_leave"
	onCommand = "on_command"
)

// playerHooks are those of a main script with api 2. Under api 1 they are names like any other, and may be events.
var playerHooks = []string{onJoin, onLeave, onCommand}

// isMainHook reports whether the engine or a plugin calls a method of that name in the mod's main script.
func (m *mod) isMainHook(name string) bool {
	return slices.Contains(m.rt.mainHooks, name) || isOrdinary(m.Mod) && slices.Contains(playerHooks, name)
}

// playerHook returns one of playerHooks, if the mod has it. A plugin's hook of that name keeps the name.
func (m *mod) playerHook(name string) (handler, bool) {
	if !isOrdinary(m.Mod) || slices.Contains(m.rt.mainHooks, name) {
		return handler{}, false
	}
	return m.hook(name)
}

// HearsSeats reports whether any main script has on_join or on_leave, once the App is loaded.
func (p *Plugin) HearsSeats() bool {
	for _, m := range p.rt.mods {
		for _, name := range []string{onJoin, onLeave} {
			if _, ok := m.playerHook(name); ok {
				return true
			}
		}
	}
	return false
}

func (m *mod) schedulePlayerHooks(r *framework.Registry) {
	call := func(name string, method handler, player framework.Player, args ...lua51.Value) error {
		a := m.activity(name, hookBudget)
		return m.rt.run(&a, method.function(), append([]lua51.Value{m.self(), lua51.Integer(int(player))}, args...)...)
	}
	if method, ok := m.playerHook(onJoin); ok {
		r.OnJoin(func(p framework.Player) error { return call(onJoin, method, p) })
	}
	if method, ok := m.playerHook(onLeave); ok {
		r.OnLeave(func(p framework.Player) error { return call(onLeave, method, p) })
	}
	if method, ok := m.playerHook(onCommand); ok {
		r.OnCommand(func(c framework.Command) error {
			if c.Mod != m.Name {
				return nil
			}
			args, err := m.rt.commandArgs(c)
			if err != nil {
				return err
			}
			return call(onCommand, method, c.Player, args...)
		})
	}
}

// commandArgs returns a command's name and arguments, in new tables that have no metatables.
//
// An entity that does not exist is given a handle that none will ever have. The sender may have made its
// own up, and if that were kept and later issued, the entity would come alive only on a peer that loads a save.
func (rt *runtime) commandArgs(c framework.Command) ([]lua51.Value, error) {
	decoded, err := c.Args(new(state.Journal))
	copier := rt.newCopier(func(v lua51.Value) (lua51.Value, bool) {
		if !v.Is(heap.KindEntity) {
			return v, v.Table() == nil
		}
		if e := rt.resolve(lua51.HandleOf(v)); !e.IsNil() {
			return e, true
		}
		return rt.gone.lua.Entity(storage.NeverIssued(0)), true
	})
	args := []lua51.Value{heap.String(c.Name)}
	for _, arg := range decoded {
		args = append(args, copier.copy(arg.Heap()))
	}
	return args, err
}

// newCommand reads one for the mod from a function's arguments, of which the n'th is its name.
func (m *mod) newCommand(a lua51.Args, function string, n int) framework.Command {
	rt := m.rt
	if !a.Get(n).Is(heap.KindString) {
		badArgument(a, function, n, "the name of a command")
	}
	if _, heard := rt.mods[m.Mod].playerHook(onCommand); !heard {
		rt.vm.Raise("mod "+m.Name+" has no on_command, so nothing would hear this", "add function Game:on_command(player, name, ...) to its main script")
	}
	rt.vm.Charge(commandCost)
	im := importer{rt: rt, journal: &rt.scratch, lenient: true}
	var args []state.Value
	for _, v := range a.From(n + 1) {
		args = append(args, state.FromHeap(im.value(v)))
	}
	im.finish()
	c, err := framework.NewCommand(m.Name, a.Get(n).Text(), args...)
	rt.check(err)
	return c
}

// commandCost prices the making of a command in instructions.
const commandCost = 1000

func (m *mod) players(a lua51.Args) []lua51.Value {
	list := m.rt.vm.Names.Shape(heap.Ordinary).NewTable(0)
	for p := range m.rt.app.Seats().All() {
		list.SetItem(list.Len()+1, lua51.Integer(int(p)))
	}
	m.rt.vm.Charge(functionCost + list.Len())
	return a.Give(list.Value())
}
