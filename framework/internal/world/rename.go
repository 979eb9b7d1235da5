package world

import "github.com/tnxrun/tnx/storage"

// rename ends a redo, by making all that was not rewound follow the handles that have changed their meaning.
// It is part of the last redone tick, so that another rollback does not undo what it writes.
func (w *World) rename() {
	defer func() { w.births.cosmetic = nil }()
	renamed := w.births.settle()
	if len(renamed) == 0 {
		return
	}
	for _, t := range w.Types {
		if !t.Stored.Cosmetic() || t.references == nil {
			continue
		}
		cursor := storage.NewCursor([]*storage.Type{t.Stored})
		for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
			for _, row := range t.references {
				if now, changed := renamed[storage.Handle(e.Get(row))]; changed && !w.SpawnedInRedo(e.Handle()) {
					e.Reinit(func() { _ = e.Init(row, float64(now)) }) // Any handle fits.
				}
			}
		}
	}
	for _, follow := range w.On.Rename {
		follow(renamed)
	}
}

// SpawnedInRedo reports whether the redo that is running has spawned a cosmetic entity.
func (w *World) SpawnedInRedo(h storage.Handle) bool { return w.births.cosmetic[h] }
