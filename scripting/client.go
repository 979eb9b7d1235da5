package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/storage"
)

// Client scripts share the VM with the simulation, and nothing that can be written. Each mod has a twin
// for them, with its own globals, modules and tnx. They load once the simulation's scripts are sealed, and
// no journal ever keeps what they make, so it is neither hashed, saved nor undone.
//
// Their calls are cosmetic activities. The journals therefore refuse their writes to the simulation, by
// whatever way they reach it, even through one of its closures. What they give to a cosmetic entity is copied.

// clientOwner is what errors and statistics call a client script.
const clientOwner = "client"

const onDraw = "draw"

var clientHooks = []string{onStart, "update", onDraw}

const clientHint = "send a command with tnx.send, and make the change in the main script's on_command"

// A client is the script of one mod.
type client struct {
	*construct
	// started is set once on_start has run, in a tick that stands.
	started bool
}

// clientSide is what the runtime knows of the client scripts.
type clientSide struct {
	scripts []*client
	// units has every file that they have run.
	units []*lua51.Unit
	// starting and spawned have what the running tick has done, in case it fails.
	starting []*client
	spawned  []storage.Handle
	// failure is the error of their last update, and warned the last one that the log was told of.
	failure error
	warned  string
}

// loadClients runs the client scripts, and returns them.
func (l *loader) loadClients(directory *heap.Table) (scripts []*construct) {
	for _, definition := range l.app.Game().Mods {
		if definition.Client.Path == "" {
			continue
		}
		c := (*construct)(nil).extend()
		c.mod, c.script, c.role = l.mods[definition].clientTwin(directory), definition.Client, clientRole
		if l.runScript(c) {
			l.clients.scripts, scripts = append(l.clients.scripts, &client{construct: c}), append(scripts, c)
		}
	}
	return scripts
}

// clientTwin returns the mod as client scripts see it.
func (m *mod) clientTwin(directory *heap.Table) *mod {
	if m.twin == nil {
		m.twin = m.rt.newMod(m.Mod)
		m.twin.isClient, m.twin.directory = true, directory
		m.twin.addAPI(directory)
	}
	return m.twin
}

func (c *client) call(name string, budget int, readOnly bool, args ...lua51.Value) error {
	rt := c.mod.rt
	a := activity{mod: c.mod.Mod, owner: clientOwner, name: name, budget: budget, cosmetic: true, client: true, readOnly: readOnly}
	return rt.run(&a, c.current(name).value, append([]lua51.Value{c.table.Value()}, args...)...)
}

func (rt *runtime) scheduleClients(r *framework.Registry) {
	side := &rt.clients
	if len(side.scripts) == 0 {
		return
	}
	r.System(framework.System{
		Name: clientOwner, Phase: framework.Update, Stage: framework.ClientHooks, WhilePaused: true,
		Run: func(app *framework.App) error { return app.Peer().UpdateClient(rt.updateClients) },
	})
	for _, h := range rt.app.Hooks() {
		if h.Name == onDraw && h.Main && h.ReadOnly {
			h.Listen(nil, func(storage.Entity, []state.Value) error { return rt.drawClients() })
		}
	}
	r.OnSpawn(rt.markLocal)
	r.OnPublish(func(*framework.App) error {
		side.starting, side.spawned = nil, side.spawned[:0]
		return nil
	})
	r.OnRewind(rt.undoClientTick)
	r.OnRename(rt.renameInClients)
}

// updateClients warns of an error that has not come again. Online, a predicted tick that fails is run once more
// when it is confirmed, but the script's variables and its input have moved on, so the error would go unseen.
func (rt *runtime) updateClients(dt float64) error {
	side := &rt.clients
	earlier := side.failure
	side.failure = rt.callClients(dt)
	if earlier != nil && side.failure == nil && rt.app.Online() && earlier.Error() != side.warned {
		side.warned = earlier.Error()
		rt.app.Log().Warn().Int64("tick", int64(rt.app.Tick())).
			Msgf("the client script failed in a predicted tick, and not when that was run again: %s", side.warned)
	}
	return side.failure
}

func (rt *runtime) callClients(dt float64) error {
	for _, c := range rt.clients.scripts {
		if !c.started {
			c.started, rt.clients.starting = true, append(rt.clients.starting, c)
			if err := c.call(onStart, startBudget, false); err != nil {
				return err
			}
		}
		if err := c.call("update", hookBudget, false, lua51.Number(dt)); err != nil {
			return err
		}
	}
	return nil
}

func (rt *runtime) drawClients() error {
	for _, c := range rt.clients.scripts {
		if !c.started {
			continue
		}
		if rt.depth == 0 {
			rt.vm.BeginSpan() // It may be called any number of times between two ticks.
		}
		if err := c.call(onDraw, hookBudget, true); err != nil {
			return err
		}
	}
	return nil
}

// markLocal notes an entity that a client script has spawned, or that one of those has.
func (rt *runtime) markLocal(e storage.Entity) error {
	isLocal := func(a *activity) bool { return a.client || rt.app.IsLocal(a.entity.handle) }
	if e.Type().Cosmetic() && slices.ContainsFunc(rt.activities[:rt.nesting], isLocal) {
		rt.app.MarkLocal(e.Handle())
		rt.clients.spawned = append(rt.clients.spawned, e.Handle())
	}
	return nil
}

// undoClientTick follows a tick that has failed after the client scripts ran. Online the game may
// yet go on, and the handles of what they spawned would be given to other entities.
func (rt *runtime) undoClientTick() {
	side := &rt.clients
	for _, c := range side.starting {
		c.started = false
	}
	dead := map[storage.Handle]storage.Handle{}
	for i, h := range side.spawned {
		dead[h] = storage.NeverIssued(i)
	}
	side.starting, side.spawned = nil, nil
	if len(dead) > 0 {
		rt.renameInClients(dead)
	}
}

// detached returns a value that the running code is about to give to a cosmetic entity. From a client
// script that is a copy, or the cosmetic journal would come to keep the script's own tables and variables.
func (rt *runtime) detached(v lua51.Value) lua51.Value {
	if !rt.running.client || v.Object().IsNil() {
		return v
	}
	c := rt.newCopier(func(v lua51.Value) (lua51.Value, bool) {
		if v.Object().IsNil() {
			return v, true
		}
		_, keeper := v.Identity()
		if keeper == nil && v.Table() == nil {
			rt.vm.Raise("the client script cannot give a function to an entity, which is saved while the script is not",
				"keep the function in a table of the script's own, or pass the name of a method")
		}
		return v, keeper != nil
	})
	result := c.copy(v)
	rt.vm.Charge(limit.NewKeyCost * c.entries)
	return result
}
