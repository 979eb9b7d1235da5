package render

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A follower moves the view after an entity. It has a focus, which is the point that the view is centred on:
//
//	target ─ dead zone ─▶ goal ─ bounds ─ smoothing ─▶ focus ─ distance ─▶ camera ─ shake ─ snap ─▶ picture
//
// It runs when a new tick stands, and so sees children in their places, and never a tick that is redone.
type follower struct {
	target storage.Handle
	// types is set while [camera] chooses the target, and has the types that it may be of.
	types []*storage.Type

	offset, deadZone geom.Vec
	// low and high bound what is seen, and are infinite where nothing does.
	low, high                          geom.Vec
	smoothing, distance, pixelsPerUnit float64
	// inMap is set while the bounds are those of the scene's map.
	inMap bool

	goal, focus geom.Vec
	// placed is false if the next step is to jump.
	placed bool
}

func newFollower() follower {
	return follower{low: geom.Splat(math.Inf(-1)), high: geom.Splat(math.Inf(1)), smoothing: 0.1, distance: 10}
}

// find returns where the target is.
func (f *follower) find(app *framework.App) (geom.Vec, bool) {
	e, ok := app.Store().Lookup(f.target)
	if f.types != nil { // A rollback may have given the handle to another.
		e, ok = storage.NewCursor(f.types).Next()
	}
	if !ok {
		return geom.Vec{}, false
	}
	f.target = e.Handle()
	return drawnAt(app, e)
}

// jumped makes the view jump with a target that has been teleported.
func (f *follower) jumped(entity storage.Handle) { f.placed = f.placed && entity != f.target }

// followType makes the first entity of a type, or of one that extends it, the target.
func (f *follower) followType(app *framework.App, wanted *schema.Entity) {
	for _, t := range app.Store().Types() {
		if app.Definition(t).Is(wanted) {
			f.types = append(f.types, t)
		}
	}
}

// step moves the focus on by some seconds, and returns where the camera then is.
func (f *follower) step(target geom.Vec, view scene.Camera, seconds float64) geom.Vec {
	axes, half := view.Rotation.Axes(), view.Height
	if !view.Orthographic {
		half *= f.distance
	}
	reach := axes[0].Abs().Scale(half*view.Aspect).Along(axes[1].Abs(), half)
	target = target.Add(f.offset)
	if !f.placed {
		f.goal = target
	}
	slack := f.deadZone.Scale(0.5)
	f.goal = f.confine(f.goal.Max(target.Sub(slack)).Min(target.Add(slack)), reach)
	if f.placed && f.smoothing > 0 {
		f.focus = f.confine(f.goal.Along(f.focus.Sub(f.goal), math.Exp(-seconds/f.smoothing)), reach)
	} else {
		f.focus = f.goal
	}
	f.placed = true
	return f.focus.Along(axes[2], f.distance)
}

// confine keeps what is within reach of a point inside the bounds. Where they are too narrow, it centres them.
func (f *follower) confine(point, reach geom.Vec) geom.Vec {
	along := func(axis int) float64 {
		low, high := f.low.At(axis)+reach.At(axis), f.high.At(axis)-reach.At(axis)
		if low > high {
			return (low + high) / 2
		}
		return min(max(point.At(axis), low), high)
	}
	return geom.Vec{X: along(0), Y: along(1), Z: along(2)}
}
