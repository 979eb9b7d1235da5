package world

import (
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A reload brings the scene into line with edits to its map's objects, which are the spawns that have an ID.
//
// Each side's "tnx" table notes which entity each object has spawned. A reload compares the objects of the two
// games, and lists those that differ. The next tick acts on that list, since hooks run only in a tick. Both
// are state, so they outlast a save, a tick that fails and a second reload.

var objectsKey, editedKey = state.String("objects"), state.String("edited")

func idOf(s *schema.Spawn) state.Value { return state.Number(float64(s.ID)) }

func (w *World) sceneTable(isCosmetic bool) *state.Table {
	if isCosmetic {
		return w.cosmeticScene
	}
	return w.scene
}

func subtable(parent *state.Table, key state.Value) *state.Table {
	if parent.Get(key).Table() == nil {
		parent.Set(key, parent.Journal().NewTable().Value())
	}
	return parent.Get(key).Table()
}

// noteObject stores the handle as a number, so that it is no loss if an edit makes the type cosmetic.
func (w *World) noteObject(s *schema.Spawn, e storage.Entity) {
	if s.ID != 0 && !w.SitsOut(e.Type()) {
		subtable(w.sceneTable(e.Type().Cosmetic()), objectsKey).Set(idOf(s), state.Number(float64(e.Handle())))
	}
}

// entityOfObject returns the living entity that an object has spawned.
func (w *World) entityOfObject(id state.Value) (_ storage.Entity, found bool) {
	for _, isCosmetic := range [...]bool{false, true} {
		if objects := w.sceneTable(isCosmetic).Get(objectsKey).Table(); objects != nil {
			e, ok := w.Store.Lookup(storage.Handle(objects.Get(id).Number()))
			if ok && e.Alive() && e.Type().Cosmetic() == isCosmetic && !w.SitsOut(e.Type()) {
				return e, true
			}
		}
	}
	return storage.Entity{}, false
}

func objectsOf(game *schema.Game, scene string) map[state.Value]*schema.Spawn {
	objects := map[state.Value]*schema.Spawn{}
	for _, s := range game.Spawns {
		if s.Scene == scene && s.ID != 0 {
			objects[idOf(s)] = s
		}
	}
	return objects
}

// NoteEdits lists the objects of the scene that have been added, changed or removed since a former game.
func (w *World) NoteEdits(former *schema.Game) {
	before, after := objectsOf(former, w.Scene()), objectsOf(w.Game, w.Scene())
	for _, game := range [...]*schema.Game{former, w.Game} {
		for _, s := range game.Spawns {
			if was, is := before[idOf(s)], after[idOf(s)]; was != is && (was == nil || is == nil || was.Version != is.Version) {
				subtable(w.scene, editedKey).Set(idOf(s), state.Bool(true))
			}
		}
	}
}

// ApplyEdits destroys, respawns and spawns the entities of the objects that NoteEdits has listed.
func (w *World) ApplyEdits() error {
	edited := w.scene.Get(editedKey).Table()
	if edited == nil {
		return nil
	}
	w.scene.Set(editedKey, state.Value{})
	objects := objectsOf(w.Game, w.Scene())
	for id := range edited.All() {
		if e, ok := w.entityOfObject(id); ok && (objects[id] == nil || objects[id].Entity != w.Definition(e.Type())) {
			w.Store.Destroy(e)
		}
	}
	ends, isEdited := links{}, func(s *schema.Spawn) bool { return edited.Get(idOf(s)).Bool() }
	for _, s := range w.Game.Spawns {
		if objects[idOf(s)] != s {
			continue
		}
		var err error
		e, exists := w.entityOfObject(idOf(s))
		ends[s] = e
		switch {
		case isEdited(s) && exists:
			err = w.respawn(e, s.Set)
		case isEdited(s):
			err = ends.run(w, s)
		}
		if err != nil {
			return atSpawn(err, s)
		}
	}
	return ends.join(w, isEdited)
}

// respawn gives an entity the fields of a new one, and runs its spawn hooks again. It stays the same entity, with
// the same children, since a script that holds it would fail if it were destroyed.
func (w *World) respawn(e storage.Entity, set []schema.Init) (err error) {
	t := w.Types[e.Type().Index()]
	e.Reinit(func() {
		for _, c := range t.Optional {
			e.SetPresent(t.presence(c), false)
		}
		for _, init := range set {
			if presence := t.presence(init.Field.Component); presence != nil {
				e.SetPresent(presence, true)
			}
		}
		for _, init := range append(t.defaults(), set...) {
			if e.Present(t.presence(init.Field.Component)) {
				err = join(err, w.Initialise(t, e, &init))
			}
		}
		for axis, row := range t.Visual {
			if e.Present(row.Presence()) && e.Get(row) == 0 {
				err = join(err, e.Set(row, e.Get(t.Position[axis])))
			}
		}
		for _, restart := range w.On.Respawn {
			restart(e)
		}
		if err == nil {
			err = Notify(w.On.Spawn, e)
		}
	})
	return err
}
