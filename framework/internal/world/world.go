// Package world is all that a game has at one moment: its entities, in a store, and the state that lives
// beside them. It spawns, commits a tick's destroys and scenes, and keeps that state in step with the
// store as frames are published, discarded and rewound. It runs no system.
package world

import (
	"github.com/tnxrun/tnx/framework/internal/effect"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A World is one game's entities and state.
type World struct {
	Game  *schema.Game
	Store *storage.Store
	// Types is indexed as the store's are.
	Types []*Type
	On    *Listeners
	timeline

	// byDefinition is indexed as the game's are, and has nil for an abstract type.
	byDefinition []*Type
	// scene has the simulation's scene, and any that is to be loaded. cosmeticScene has the one that the
	// cosmetic entities belong to, which a resimulation can leave behind.
	scene, cosmeticScene *state.Table
	// placeholders are what a redone tick has been given for its cosmetic spawns, since the real entities
	// exist already. The commit removes them.
	placeholders []storage.Entity
	family       *family

	// Online is as in Options. CosmeticCode is set while code runs that a redone tick leaves out.
	Online, CosmeticCode bool
	inTick, untracked    bool
	cosmeticSpawns       cosmeticSpawns
	births               births
}

// Listeners are the plugins' functions that a world calls.
type Listeners struct {
	Spawn, Destroy   []func(storage.Entity) error
	Release, Respawn []func(storage.Entity)
	SceneEnd         []func()
	Scene            []func(string) error
	Rename           []func(map[storage.Handle]storage.Handle)
}

// Options says what to make a world of.
type Options struct {
	Game *schema.Game
	Seed uint64
	On   *Listeners
	// Hashing makes TickHash work.
	Hashing bool
	// Timed, if set, wraps the work of placing children, to time it.
	Timed func(work func() error) func() error
	// Online is framework.Options.Online.
	Online bool
	// Report is given each fault of a definition.
	Report func(error)
}

// New returns an empty world.
func New(o Options) (*World, error) {
	w := &World{Game: o.Game, On: o.On, Online: o.Online}
	w.cosmeticSpawns.ledger.Tolerance = effect.Tolerance(o.Game.Engine.TickRate)
	if err := w.createStore(o.Report); err != nil {
		return nil, err
	}
	w.open(o.Seed, o.Hashing, w.Store.Frames(storage.Temporal))
	w.scene, w.cosmeticScene = w.State("tnx", false), w.State("tnx", true)
	w.family = newFamily(w)
	if w.family != nil && o.Timed != nil {
		w.family.timedFollow = o.Timed(w.family.follow)
	}
	return w, nil
}

// SitsOut reports whether a type is cosmetic, and the tick is being redone.
func (w *World) SitsOut(t *storage.Type) bool { return t.Cosmetic() && w.Store.Redoing() }

// Last returns the last tick that has ended, which is -1 at first.
func (w *World) Last() storage.Tick { return w.Store.Tick() - 1 }

// Open starts a tick.
func (w *World) Open() { w.placeholders, w.inTick = w.placeholders[:0], true }

// Publish ends the tick.
func (w *World) Publish() {
	redone := w.Store.Redoing()
	if redone && !w.Online {
		w.discardCosmetic()
	}
	w.births.note(w)
	if w.births.undone != nil && w.Store.Tick()+1 >= w.Store.Frontier() {
		w.rename()
	}
	w.Store.Publish()
	oldest, last := w.Store.Window()
	w.record(last, oldest)
	w.inTick, w.births.recent = false, w.births.recent[w.births.after(oldest):]
	w.cosmeticSpawns.published(redone)
}

// Begin starts the world's history at the last tick. What has been done to state since then, as by loading
// scripts, becomes part of that tick.
func (w *World) Begin() {
	w.first = max(w.Last(), 0)
	w.record(w.Last(), w.Last())
	if w.family != nil {
		w.family.decor.begin()
	}
}

// Discard undoes all that has been done since the last tick.
func (w *World) Discard() {
	w.Store.Discard()
	w.discard(w.Last())
	w.family.rewound()
	w.cosmeticSpawns.ledger.Discard(w.Last())
	w.inTick, w.births.open = false, w.births.open[:0]
}

// Rewound takes the state back to the tick that the store has just been rewound to.
func (w *World) Rewound() {
	w.rewind(w.Last())
	w.family.rewound()
	if w.Online && w.Store.Redoing() {
		w.cosmeticSpawns.rewound(w.Last())
		w.births.rewound(w.Last())
	}
}

// Qualified returns the name of a definition as saves and messages have it.
func Qualified(m *schema.Mod, name string) string { return m.Name + ":" + name }
