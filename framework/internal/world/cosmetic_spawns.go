package world

import (
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/internal/effect"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// cosmeticSpawns gives, online, the cosmetic entities that the simulation spawns an identity that
// survives a rollback. A redone tick spawns real ones, with no hooks yet. When the redo ends, those that
// repeat an earlier spawn are removed unseen, and the next tick runs the spawn hooks of the others.
type cosmeticSpawns struct {
	ledger effect.Ledger[storage.Handle]
	// unannounced have yet to have their spawn hooks, and unwanted are for the next commit to remove.
	unannounced, unwanted []storage.Handle
}

// tracks reports whether a spawn is one of those.
func (w *World) tracks(t *Type) bool {
	return w.Online && t.Stored.Cosmetic() && w.inTick && !w.CosmeticCode && !w.untracked
}

// suspendTracking is for the spawns that TOML declares, which the world makes good in other ways. It returns what undoes it.
func (w *World) suspendTracking() (resume func()) {
	was := w.untracked
	w.untracked = true
	return func() { w.untracked = was }
}

// track notes one, and reports whether it only repeats what has been shown.
func (w *World) track(e storage.Entity, set []schema.Init) (repeats bool) {
	spawn := effect.Effect[storage.Handle]{Tick: w.Store.Tick(), Kind: uint64(e.Type().Index()), Value: e.Handle()}
	for _, init := range set { // A sum, since a table's order may differ.
		spawn.Detail += mix(uint64(init.Field.Component.Index<<16+init.Field.Index), math.Float64bits(init.Number)^xxhash.Sum64String(init.Text))
	}
	ledger := &w.cosmeticSpawns.ledger
	if w.Store.Redoing() {
		ledger.Wait(spawn)
		return false
	}
	_, repeats = ledger.Claim(spawn)
	if !repeats {
		ledger.Show(spawn)
	}
	return repeats
}

func mix(a, b uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (a*odd ^ b) * odd
	return (h ^ h>>32) * odd
}

// AnnounceLateSpawns starts a new tick, with the spawn hooks of what only redone ticks have spawned.
func (w *World) AnnounceLateSpawns() (err error) {
	if w.Store.Redoing() {
		return nil
	}
	for _, h := range w.cosmeticSpawns.unannounced {
		if e, ok := w.Store.Lookup(h); ok && e.Alive() && err == nil {
			e.Reinit(func() { err = w.introduce(w.Types[e.Type().Index()], e, nil) })
		}
	}
	return err
}

// settleCosmeticSpawns makes placeholders of the entities that the commit is to remove.
func (w *World) settleCosmeticSpawns() {
	s, now := &w.cosmeticSpawns, w.Store.Tick()
	unwanted := func(h storage.Handle) { s.unwanted = append(s.unwanted, h) }
	if now+1 == w.Store.Frontier() {
		s.ledger.Settle(now, func(again, _ storage.Handle) { unwanted(again) }, func(h storage.Handle) { s.unannounced = append(s.unannounced, h) })
	} else if !w.Store.Redoing() {
		oldest, _ := w.Store.Window()
		s.ledger.Expire(oldest, now, unwanted)
	}
	for _, h := range s.unwanted {
		if e, ok := w.Store.Lookup(h); ok {
			w.placeholders = append(w.placeholders, e)
		}
	}
}

func (s *cosmeticSpawns) published(redone bool) {
	s.unwanted = s.unwanted[:0]
	if !redone {
		s.unannounced = s.unannounced[:0]
	}
}

func (s *cosmeticSpawns) rewound(last storage.Tick) {
	for _, e := range s.ledger.Rewind(last) {
		s.unwanted = append(s.unwanted, e.Value)
	}
}
