package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// schedule registers every hook with the App, and describes the tick hooks.
func (rt *runtime) schedule(r *framework.Registry) []Hook {
	game := rt.app.Game()
	var described []Hook
	add := func(system framework.System, sweeps []*sweep) {
		for _, s := range sweeps {
			s.description.Name, s.description.Mod = system.Name, system.Mod
			described = append(described, s.description)
		}
		rt.requireWide(sweeps)
		system.Idle = func() bool {
			return !slices.ContainsFunc(sweeps, func(s *sweep) bool { return s.class.stored.Len() > 0 })
		}
		system.Run = func(*framework.App) error {
			for _, s := range sweeps {
				if err := s.run(); err != nil {
					return err
				}
			}
			return rt.runDeferred(hookBudget)
		}
		r.System(system)
	}
	for _, phase := range tickPhases {
		for _, c := range rt.classes {
			if m, ok := c.construct.method(phase.String()); ok {
				add(framework.System{Name: c.Name + ":" + phase.String(), Phase: phase, Stage: framework.EntityHooks, Mod: c.chargedMod(m)},
					[]*sweep{rt.newSweep(c, nil, phase, c.bind(m, c.Name, nil).following(c.construct, phase.String()))})
			}
		}
		for _, s := range game.Systems {
			if m, ok := rt.systems[s].method(phase.String()); ok {
				var sweeps []*sweep
				query := rt.app.Query(s.With, s.Without)
				for _, t := range query.Types() {
					c := rt.classes[t.Index()]
					h := c.bind(m, s.Name, rt.systems[s]).following(rt.systems[s], phase.String())
					h.filter = query.Filter(t)
					sweeps = append(sweeps, rt.newSweep(c, s, phase, h))
				}
				add(framework.System{
					Name: systemName(s, phase), Phase: phase, Stage: framework.SystemHooks, Mod: s.Mod, Before: rt.successors(s, phase),
				}, sweeps)
			}
		}
	}
	for _, s := range game.Systems {
		query := rt.app.Query(s.With, s.Without)
		for _, t := range query.Types() {
			rt.classes[t.Index()].listen(s.Name, rt.systems[s], rt.systems[s], query.Filter(t))
		}
	}
	for _, definition := range game.Mods {
		rt.mods[definition].schedule(r)
	}
	for _, h := range rt.app.Hooks() {
		rt.listen(h)
	}
	rt.scheduleClients(r)
	r.OnRename(rt.renameInCosmetics)
	r.OnSpawn(func(e storage.Entity) error { return rt.notify(onSpawn, e, hookBudget) })
	r.OnDestroy(func(e storage.Entity) error { return rt.notify(onDestroy, e, rt.generations.budget(rt, e)) })
	// Not on destroy, since a later entity's on_destroy can still use this one's state.
	r.OnRelease(func(e storage.Entity) {
		rt.generations = generations{}
		rt.forget(e.Handle())
		rt.agendaOf(e.Type().Cosmetic()).cancelOwnedBy(e.Handle())
	})
	r.OnRespawn(func(e storage.Entity) { rt.agendaOf(e.Type().Cosmetic()).cancelOwnedBy(e.Handle()) })
	rt.simulation().Watch(rt.entityState[0], rt.uncacheState)
	r.OnSceneEnd(func() {
		for _, timers := range rt.timers {
			timers.cancelAll()
		}
	})
	r.System(framework.System{Name: "timers", Phase: framework.Timers, Run: rt.fireTimers, Idle: func() bool {
		return rt.timers[0].empty() && rt.timers[1].empty()
	}})
	return described
}

func systemName(s *schema.System, phase framework.Phase) string {
	return s.Mod.Name + "." + s.Name + ":" + phase.String()
}

// successors returns the systems of a phase that must follow s, even those ordered
// only through a system that has no hook in that phase.
func (rt *runtime) successors(s *schema.System, phase framework.Phase) []string {
	follows := map[*schema.System][]*schema.System{}
	for _, other := range rt.app.Game().Systems {
		follows[other] = append(follows[other], other.Before...)
		for _, earlier := range other.After {
			follows[earlier] = append(follows[earlier], other)
		}
	}
	var names []string
	seen := map[*schema.System]bool{s: true}
	for queue := follows[s]; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] {
			continue
		}
		seen[next] = true
		if _, ok := rt.systems[next].method(phase.String()); ok {
			names = append(names, systemName(next, phase))
		} else {
			queue = append(queue, follows[next]...)
		}
	}
	return names
}
