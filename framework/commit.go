package framework

import (
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// The simulation's "tnx" table has the scene that has been asked for. Both sides' have the
// number of scenes loaded, and the name of the last.
var sceneKey, loadsKey, currentKey = state.String("scene"), state.String("loads"), state.String("current")

// LoadScene asks for a scene at the end of the current tick. Every entity is then
// removed without its destroy hooks, the scene's spawns are made, and the OnScene
// functions run. A scene that one of those asks for follows in the next tick.
func (a *App) LoadScene(name string) { a.requests.Set(sceneKey, state.String(name)) }

// commit ends a tick: destroys, then a change of scene, then the destroys of that.
func (a *App) commit() error {
	notified, err := a.notifyDestroys(0)
	if scene := a.requests.Get(sceneKey); err == nil && scene.Kind() != state.KindNil {
		a.requests.Set(sceneKey, state.Value{})
		notified += a.clearScene()
		if err = a.enterScene(scene.Text()); err == nil {
			_, err = a.notifyDestroys(notified)
		}
	}
	if err == nil && !a.Redoing() {
		err = a.followScene()
	}
	if err != nil {
		return err
	}
	for _, e := range a.throwaways {
		a.store.Destroy(e)
	}
	for e := range a.store.Destroyed {
		for _, release := range a.registry.onRelease {
			release(e)
		}
	}
	return nil
}

func (a *App) sitsOut(e storage.Entity) bool { return e.Type().Cosmetic() && a.Redoing() }

// notifyDestroys passes over the first few destroyed entities, and goes on to those
// that are destroyed meanwhile. It returns how many there are in all.
func (a *App) notifyDestroys(skip int) (count int, err error) {
	for e := range a.store.Destroyed {
		if count++; count > skip && !a.sitsOut(e) {
			if err = notify(a.registry.onDestroy, e); err != nil {
				break
			}
		}
	}
	return count, err
}

func (a *App) clearScene() (destroyed int) {
	for e := range a.store.Query(nil, nil).Entities() {
		if !a.sitsOut(e) {
			a.store.Destroy(e)
			destroyed++
		}
	}
	for _, end := range a.registry.onSceneEnd {
		end()
	}
	return destroyed
}

func (a *App) enterScene(name string) error {
	loads := state.Number(a.requests.Get(loadsKey).Number() + 1)
	for _, side := range []*state.Table{a.requests, a.scenery} { // A redone tick's change to the second is undone.
		side.Set(loadsKey, loads)
		side.Set(currentKey, state.String(name))
	}
	if err := a.spawnScene(name, false); err != nil {
		return err
	}
	return notify(a.registry.onScene, name)
}

// followScene replaces the cosmetic entities, which sat out a resimulation, if that
// ended in another scene than the one they belong to.
func (a *App) followScene() error {
	loads, current := a.requests.Get(loadsKey), a.requests.Get(currentKey)
	if a.scenery.Get(loadsKey) == loads && a.scenery.Get(currentKey) == current {
		return nil
	}
	a.scenery.Set(loadsKey, loads)
	a.scenery.Set(currentKey, current)
	for e := range a.store.Query(nil, nil).Entities() {
		if e.Type().Cosmetic() {
			a.store.Destroy(e)
		}
	}
	return a.spawnScene(current.Text(), true)
}
