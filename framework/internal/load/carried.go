package load

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

// Carried is the settings that a save or a replay brings with it. They win over the
// mods' own, and lose to Options.Set.
type Carried struct {
	File string
	// Set holds KEY=VALUE overrides. Load removes those that no longer apply.
	Set []string
	// Arenas holds the least number of columns that each is to have.
	Arenas [2]int
}

// carriedKeys lists the engine settings that decide how a run goes on, or whether it can.
var carriedKeys = []string{"tick_rate", "physics_interval", "numeric", "gravity", "solver", "smooth_rate", keyRender, keyDual, keyPhys}

// WorthCarrying returns the overrides that a file should keep, without those that a
// later one replaces.
func WorthCarrying(overrides []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, override := range slices.Backward(overrides) {
		key, _, _ := strings.Cut(override, "=")
		key = strings.TrimPrefix(strings.TrimSpace(key), "engine.")
		if !seen[key] && (strings.Contains(key, ".") || slices.Contains(carriedKeys, key)) {
			seen[key], kept = true, append(kept, override)
		}
	}
	slices.Reverse(kept)
	return kept
}

func (c *configuration) applyCarried(from *Carried) {
	if from == nil {
		return
	}
	from.Set = slices.DeleteFunc(WorthCarrying(from.Set), func(override string) bool {
		faults := c.attempt(override)
		if len(faults) > 0 {
			c.Add(diag.Warnf(diag.Pos{File: from.File}, "its setting %s is dropped: %s", tomldoc.Quote(override), faults[0].Message))
		}
		return len(faults) > 0
	})
	e := &c.game.Engine
	first, second := e.MaxRenderableEntities, e.MaxCachedEntities-e.MaxRenderableEntities
	if second >= 0 { // Otherwise the mod has a fault, which must not be hidden.
		e.MaxRenderableEntities = max(first, from.Arenas[0])
		e.MaxCachedEntities = min(e.MaxRenderableEntities+max(second, from.Arenas[1]), maxEntities)
	}
}

// attempt applies an override, and returns its faults instead of reporting them.
func (c *configuration) attempt(override string) diag.List {
	reported := c.Checker
	defer func() { c.Checker = reported }()
	c.Checker = tomldoc.Checker{}
	c.override(override)
	return c.Diagnostics()
}
