package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
)

// zones gives each method that the engine calls a row of the statistics, such as Apple:drop.
type zones struct {
	app *framework.App
	// all holds nil for a method that has no row of its own.
	all map[zoneKey]*framework.Zone
	// Calls come in runs of one method, which the last answer spares the map.
	lastKey zoneKey
	last    *framework.Zone

	// In a batch, each call's zone runs on to the next call, and afterBatch is resumed at the end.
	batching   bool
	afterBatch *framework.Zone
}

type zoneKey struct {
	mod         *schema.Mod
	owner, name string
}

// enter starts charging a call to its row, and returns the zone to resume when it ends.
// outermost says that no other call is in progress.
func (z *zones) enter(a *activity, outermost bool) *framework.Zone {
	if !z.app.MeasuringZones() {
		return nil
	}
	return z.measure(a, outermost)
}

func (z *zones) measure(a *activity, outermost bool) *framework.Zone {
	key := zoneKey{a.mod, a.owner, a.name}
	if key != z.lastKey {
		z.lastKey, z.last = key, z.find(key, a.test)
	}
	inBatch := z.batching && outermost
	if z.last == nil {
		if inBatch {
			z.afterBatch.Resume()
		}
		return nil
	}
	outer := z.last.Enter()
	if !inBatch {
		return outer
	}
	if z.afterBatch == nil {
		z.afterBatch = outer
	}
	return nil
}

func (z *zones) find(key zoneKey, test bool) *framework.Zone {
	zone, known := z.all[key]
	if known {
		return zone
	}
	// A tick hook is a system, and has that row. Loading a file, or a test, is no part of the game.
	if key.owner != "" && !test && (key.owner == clientOwner || !slices.Contains(tickHooks, key.name)) {
		zone = z.app.NewZone(key.owner+":"+key.name, key.mod.Name)
	}
	if z.all == nil {
		z.all = map[zoneKey]*framework.Zone{}
	}
	z.all[key] = zone
	return zone
}

// beginBatch says that nothing worth telling apart happens between the outermost calls from
// now until endBatch. Consecutive calls of one method then do not read the clock, which can
// take longer than they do.
func (z *zones) beginBatch() { z.batching = true }

func (z *zones) endBatch() {
	z.afterBatch.Resume()
	z.batching, z.afterBatch = false, nil
}
