package framework

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
)

// A Phase is a part of the tick.
type Phase uint8

// The phases, in order.
const (
	Input Phase = iota
	Timers
	PrePhysics
	// Physics runs in every physics_interval'th tick of game time.
	Physics
	PostPhysics
	Update
)

func (p Phase) String() string {
	return [...]string{"input", "timers", "pre_physics", "physics", "post_physics", "update"}[p]
}

// A Stage orders the systems of a phase.
type Stage uint8

// The stages, in order.
const (
	// Native is for systems written in Go, the built-in ones first.
	Native Stage = iota
	EntityHooks
	SystemHooks
	MainHooks
	// ClientHooks is for cosmetic work that looks at what the whole tick has done.
	ClientHooks
)

// A System is a function that runs once in every tick. Systems run by phase, then
// by stage, then in the order they were registered.
type System struct {
	Name  string
	Phase Phase
	Stage Stage
	// Before and After name systems of the same phase, and override that order.
	Before, After []string
	// Mod is the mod that the system's time is charged to, if any.
	Mod *schema.Mod
	// WhilePaused keeps the system running when the game is paused, as those of the
	// Input phase always do.
	WhilePaused bool
	// Idle, if set, reports that there is nothing to do, which spares running and timing the system.
	Idle func() bool
	// Run fails the tick if it returns an error.
	Run func(*App) error
}

type scheduled struct {
	System
	owner
	zone Zone
}

// orderSystems repeatedly takes the first system that waits for no other.
func (a *App) orderSystems() error {
	all := a.registry.systems
	slices.SortStableFunc(all, func(x, y *scheduled) int {
		return cmp.Or(cmp.Compare(x.Phase, y.Phase), cmp.Compare(x.Stage, y.Stage))
	})
	type label struct {
		phase Phase
		name  string
	}
	byLabel := map[label]*scheduled{}
	for _, s := range all {
		if other := byLabel[label{s.Phase, s.Name}]; other == nil || other.rank <= s.rank {
			byLabel[label{s.Phase, s.Name}] = s
		}
		a.watch.add(&s.zone)
	}
	waits, releases := map[*scheduled]int{}, map[*scheduled][]*scheduled{}
	for _, s := range all {
		for i, name := range slices.Concat(s.Before, s.After) {
			first, second := s, byLabel[label{s.Phase, name}]
			if second == nil {
				return pluginError(s.plugin, fmt.Errorf("system %s is ordered against %s, which is not in phase %s", s.Name, name, s.Phase))
			}
			if i >= len(s.Before) {
				first, second = second, first
			}
			waits[second]++
			releases[first] = append(releases[first], second)
		}
	}
	for pending := slices.Clone(all); len(pending) > 0; {
		i := slices.IndexFunc(pending, func(s *scheduled) bool { return waits[s] == 0 })
		if i < 0 {
			return pluginError(pending[0].plugin, fmt.Errorf("system %s waits on a cycle of Before and After", pending[0].Name))
		}
		for _, next := range releases[pending[i]] {
			waits[next]--
		}
		a.schedule, pending = append(a.schedule, pending[i]), slices.Delete(pending, i, i+1)
	}
	return nil
}
