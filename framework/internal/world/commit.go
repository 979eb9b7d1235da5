package world

import (
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// The simulation's "tnx" table has the scene that has been asked for. Both sides' have the
// number of scenes loaded, and the name of the last.
var sceneKey, loadsKey, currentKey = state.String("scene"), state.String("loads"), state.String("current")

// LoadScene asks the next Commit for a scene.
func (w *World) LoadScene(name string) { w.scene.Set(sceneKey, state.String(name)) }

// Scene returns the name of the last that the simulation has loaded.
func (w *World) Scene() string { return w.scene.Get(currentKey).Text() }

// Commit ends a tick: destroys, then a change of scene, then the destroys of that. Last, children follow
// their parents.
func (w *World) Commit() error {
	if err := w.redecorate(); err != nil {
		return err
	}
	notified, err := w.notifyDestroys(0)
	if next := w.scene.Get(sceneKey); err == nil && next.Kind() != state.KindNil {
		w.scene.Set(sceneKey, state.Value{})
		notified += w.clearScene()
		err = w.enterScene(next.Text())
		if err == nil {
			_, err = w.notifyDestroys(notified)
		}
	}
	if err == nil && !w.Store.Redoing() {
		err = w.followScene()
	}
	if err != nil {
		return err
	}
	if w.Online {
		w.settleCosmeticSpawns()
	}
	for _, e := range w.placeholders {
		w.Store.Destroy(e)
	}
	w.release()
	if w.family == nil {
		return nil
	}
	return w.family.timedFollow()
}

// notifyDestroys calls the listeners for each destroyed entity but the first skip, including those that
// the listeners destroy, and the children of them all. It returns how many there are in all.
func (w *World) notifyDestroys(skip int) (count int, err error) {
	for {
		count = 0
		for e := range w.Store.Destroyed {
			count++
			if count > skip && !w.SitsOut(e.Type()) {
				if err := w.notifyDestroy(e); err != nil {
					return count, err
				}
			}
		}
		if w.family == nil || !w.family.destroyOrphans(w.family.active()) {
			return count, nil
		}
		skip = count
	}
}

// notifyDestroy leaves an entity's children alive until its listeners have run, so that they can free one.
func (w *World) notifyDestroy(e storage.Entity) error {
	if w.family == nil {
		return Notify(w.On.Destroy, e)
	}
	w.family.placeEarly(e)
	err := Notify(w.On.Destroy, e)
	w.family.destroyChildren(e)
	return err
}

func (w *World) clearScene() (destroyed int) {
	for e := range w.Store.Query(nil, nil).Entities() {
		if !w.SitsOut(e.Type()) {
			w.Store.Destroy(e)
			destroyed++
		}
	}
	for _, end := range w.On.SceneEnd {
		end()
	}
	if w.Store.Redoing() {
		w.discardCosmetic() // Its timers and sounds go on, until it follows the scene.
	}
	return destroyed
}

func (w *World) enterScene(name string) error {
	loads := state.Number(w.scene.Get(loadsKey).Number() + 1)
	sides := []*state.Table{w.scene, w.cosmeticScene}
	if w.Store.Redoing() {
		sides = sides[:1]
	}
	for _, side := range sides {
		side.Set(loadsKey, loads)
		side.Set(currentKey, state.String(name))
		side.Set(objectsKey, state.Value{})
	}
	if err := w.spawnScene(name, false); err != nil {
		return err
	}
	return Notify(w.On.Scene, name)
}

// followScene replaces the cosmetic entities, which sat out a resimulation, if that
// ended in another scene than the one they belong to.
func (w *World) followScene() error {
	loads, current := w.scene.Get(loadsKey), w.scene.Get(currentKey)
	if w.cosmeticScene.Get(loadsKey) == loads && w.cosmeticScene.Get(currentKey) == current {
		return nil
	}
	w.cosmeticScene.Set(loadsKey, loads)
	w.cosmeticScene.Set(currentKey, current)
	w.cosmeticScene.Set(objectsKey, state.Value{})
	late := map[storage.Handle]bool{} // The new scene's hooks may have spawned these.
	for _, h := range w.cosmeticSpawns.unannounced {
		late[h] = true
	}
	for e := range w.Store.Query(nil, nil).Entities() {
		if e.Type().Cosmetic() && !late[e.Handle()] {
			w.Store.Destroy(e)
		}
	}
	if w.family != nil {
		return w.respawnFamilies(current.Text())
	}
	return w.spawnScene(current.Text(), true)
}
