// Package worldtest makes worlds for tests.
package worldtest

import (
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/storage"
)

// New returns the empty world of a mod called game, which has some definitions.
func New(t testing.TB, toml string) *world.World {
	t.Helper()
	game, faults := load.Load(load.Options{
		Mods: []string{"game"}, Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte("mod.name = 'game'\n" + toml)}},
	})
	if faults.Failed() {
		t.Fatal(faults)
	}
	w, err := world.New(world.Options{Game: game, On: &world.Listeners{}, Hashing: true, Report: func(err error) { Must(t, err) }})
	Must(t, err)
	t.Cleanup(func() { Must(t, w.Store.Close()) })
	return w
}

// Must ends a test that has met an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Spawn returns a new entity of the mod's type with a name.
func Spawn(t testing.TB, w *world.World, name string) storage.Entity {
	t.Helper()
	definition, err := w.Game.Mods[0].Entity(name)
	Must(t, err)
	e, err := w.Spawn(definition, nil)
	Must(t, err)
	return e
}
