package scene

import (
	"math"
	"testing"
)

func TestAnEntityIsDrawnAsIfItsTypeLackedWhatIsAbsent(t *testing.T) {
	w := start(t, `{ entity = "Ghost" }`)
	ghost, _ := w.app.Store().Lookup(1)
	toggle := func(name string, present bool) *Instance {
		c, err := w.app.Game().Builtin.Component(name)
		must(t, err)
		if present {
			must(t, w.app.Add(ghost, c, nil))
		} else {
			must(t, w.app.Remove(ghost, c))
		}
		must(t, w.app.Step())
		w.Sync()
		return &w.Instances[ghost.Column()]
	}
	const white = Bytes4(math.MaxUint32)
	if i := toggle("Transform", true); i.Material != 0 {
		t.Error("it is drawn with only a position")
	}
	if i := toggle("MeshRef", true); i.Material == 0 || i.Color != white {
		t.Errorf("with a mesh it has the material %d and the colour %x", i.Material, i.Color)
	}
	if i := toggle("Color", true); i.Color == white {
		t.Error("it does not take its colour")
	}
	if i := toggle("Color", false); i.Material == 0 || i.Color != white {
		t.Errorf("it keeps the colour %x", i.Color)
	}
	if i := toggle("Transform", false); i.Material != 0 || len(w.Batches) != 0 {
		t.Error("it is drawn with no position")
	}
}
