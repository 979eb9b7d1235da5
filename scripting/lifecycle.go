package scripting

import "github.com/tnxrun/tnx/storage"

// notify runs the hooks for a spawn or a destroy, on one budget, and then what they defer.
func (rt *runtime) notify(name string, stored storage.Entity, budget int) error {
	handlers := rt.classOf(stored).handlers[name]
	if len(handlers) == 0 {
		return nil
	}
	e := rt.entity(stored)
	spawning := len(rt.spawning)
	if name == onSpawn {
		rt.spawning = append(rt.spawning, e.handle)
	}
	var err error
	for i := 0; i < len(handlers) && err == nil; i++ {
		if !handlers[i].filter.Passes(stored) {
			continue
		}
		a := e.activity(handlers[i], name)
		a.budget, budget = budget, 0
		err = rt.call(&a, handlers[i].function(), e.value())
	}
	rt.spawning = rt.spawning[:spawning]
	if err != nil || rt.depth > 0 {
		return err
	}
	return rt.runDeferred(0)
}

// generations tells the entities that were destroyed before a commit from those that
// its hooks go on to destroy. Each of the first has a budget for its on_destroy, and so has a
// child that goes with its parent. The rest share one, or else a hook that destroys what it spawns would never end.
type generations struct {
	first, notified int
	sharing         bool
}

// budget returns the budget for the next entity of a commit.
func (g *generations) budget(rt *runtime, e storage.Entity) int {
	if g.notified == 0 {
		for range rt.store.Destroyed {
			g.first++
		}
	}
	g.notified++
	switch {
	case g.notified <= g.first || rt.diedWithParent(e):
		g.sharing = false
		return hookBudget
	case !g.sharing:
		g.sharing = true
		rt.vm.SetBudget(startBudget)
	}
	return 0
}
