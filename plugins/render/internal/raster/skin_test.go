package raster

import (
	"math"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// An arm is a rig of one joint. Clip 1 turns it about Z, by half a turn in a second, and clip 2 mirrors it and moves it far to the right.
type arm struct{ calls int }

func (a *arm) Pose(animation scene.Animation, joints []scene.Joint) {
	a.calls++
	sin, cos := math.Sincos(math.Pi * (animation.Seconds*(1-animation.Fading) + animation.From.Seconds*animation.Fading))
	joints[0] = scene.Joint{{float32(cos), float32(-sin)}, {float32(sin), float32(cos)}, {2: 1}}
	if animation.Clip == 2 {
		joints[0] = scene.Joint{{-1, 0, 0, 50}, {1: 1}, {2: 1}}
	}
}

func startArm(t *testing.T, spawn string, animation *scene.Animation) (*world, *arm) {
	mesh, rig := panel(scene.Surface{}), &arm{}
	mesh.Skin = &scene.Skin{Joints: 1, Lengths: []float64{0, 1, 0}, Rig: rig, Influences: slices.Repeat([]scene.Influence{{Weights: [4]float32{1}}}, 4)}
	w := start(t, mesh, spawn)
	w.SetAnimator(func(scene.Actor) scene.Animation { return *animation })
	return w, rig
}

func TestASkinFollowsItsAnimation(t *testing.T) {
	var now scene.Animation
	w, _ := startArm(t, "", &now)
	for animation, turns := range map[scene.Animation]float64{
		{}: 0,
		{Moment: scene.Moment{Clip: 1, Seconds: 0.257}}:      0.257,
		{Moment: scene.Moment{Clip: 1, Seconds: 7}}:          1,
		{Moment: scene.Moment{Clip: 1, Seconds: math.NaN()}}: 0,
		{Moment: scene.Moment{Clip: 9, Seconds: 0.5}}:        0,
		// The mean of these two matrices would have no length at all.
		{Moment: scene.Moment{Clip: 1, Seconds: 1}, Fading: 0.5}: 0.5,
	} {
		now = animation
		at := w.picture()
		y, x := math.Sincos(math.Pi * turns)
		if at(2.8*x, 2.8*y) == empty || at(3.2*x, 3.2*y) != empty || at(2.8*x-0.7*y, 2.8*y+0.7*x) != empty {
			t.Errorf("with %v, the arm does not end at %.2f, %.2f", animation, 3*x, 3*y)
		}
	}
}

func TestAModelIsCulledAndWoundAsItIsPosed(t *testing.T) {
	var now scene.Animation
	w, _ := startArm(t, "set.Transform.PosX = -50", &now)
	w.Sync()
	if len(w.Batches) != 0 {
		t.Error("at rest it is out of view, and is drawn")
	}
	now.Clip = 2
	if got := w.picture()(-1, 0); got.R != 181 {
		t.Errorf("posed into view and mirrored, its front is %v", got)
	}
}

func TestActorsShareTheSamplesOfAClip(t *testing.T) {
	now := scene.Animation{Moment: scene.Moment{Clip: 1, Seconds: 0.51}}
	w, rig := startArm(t, "count = 1000", &now)
	w.Sync()
	w.Sync()
	if rig.calls != 2 || len(w.Batches) != 1 || len(w.Poses) != 1000 || w.JointsKept != len(w.Joints) {
		t.Errorf("%d actors take %d poses and %d batches, and upload %d joints again", len(w.Poses), rig.calls, len(w.Batches), len(w.Joints)-w.JointsKept)
	}
}
