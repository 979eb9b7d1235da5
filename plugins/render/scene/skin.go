package scene

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Skin bends a Mesh: each vertex goes where the weighted sum of four joints takes it. A part that
// moves rigidly is a joint too, with all the weight of its vertices. Like a Mesh, a Skin never changes.
type Skin struct {
	// Influences has one for each of the mesh's Vertices.
	Influences []Influence
	// Joints counts them.
	Joints int
	// Lengths has the seconds of each clip. The first is 0, and stands for the pose at rest.
	Lengths []float64
	// Clips has the name of each, which for the first is empty.
	Clips []string
	Rig   Rig
}

// An Influence is laid out as the GPU takes it. Its Joints are all below the skin's count, and its Weights add up to 1.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// A Rig works out poses. It is called on the goroutine that draws.
type Rig interface {
	// Pose fills in all of a skin's joints.
	Pose(a Animation, joints []Joint)
}

// A Joint takes a vertex, as the mesh has it, to its place in the posed model. It is the top three rows of a 4 × 4 matrix.
type Joint [3][4]float32

// Apply returns where the joint takes a point.
func (j *Joint) Apply(p geom.Vec) geom.Vec {
	axes := j.Axes()
	return axes.Apply(p).Add(j.column(3))
}

// Axes returns where the joint takes X, Y and Z.
func (j *Joint) Axes() geom.Mat { return geom.Mat{j.column(0), j.column(1), j.column(2)} }

func (j *Joint) column(i int) geom.Vec { return Float3{j[0][i], j[1][i], j[2][i]}.Vec() }

// A Moment is a time in one of a skin's clips, from 0 to its length. The zero Moment is the pose at rest.
type Moment struct {
	Clip    int
	Seconds float64
}

// An Animation is a Moment, mixed with a fraction of another that is Fading out.
type Animation struct {
	Moment
	From   Moment
	Fading float64
}

// An Actor is an entity whose mesh has a Skin, in a frame. It is good only until the animator returns.
type Actor struct {
	Skin  *Skin
	Frame *storage.Frame
	Chunk *storage.Snapshot
	Lane  int
	// Time is the seconds of game time that the picture shows. It is up to a tick before FrameTime.
	Time, FrameTime float64
}

// SetAnimator gives the function that says what an actor is doing, from its fields. It is called for each actor in each
// picture, on the goroutine that draws, so animation costs the tick nothing. Without one, all are at rest. Call it from OnLoad.
func (s *Scene) SetAnimator(animator func(Actor) Animation) { s.animator = animator }

// A sphere is around the vertices that a joint moves. Its radius is negative if there are none.
type sphere struct {
	centre geom.Vec
	radius float64
}

func jointSpheres(m *Mesh) []sphere {
	boxes, spheres := make([]geom.Bounds, m.Skin.Joints), make([]sphere, m.Skin.Joints)
	for i := range boxes {
		boxes[i] = noBounds
	}
	for v, influence := range m.Skin.Influences {
		at := m.Vertices[v].Position.Vec()
		for i, joint := range influence.Joints {
			if influence.Weights[i] != 0 {
				boxes[joint] = boxes[joint].Union(&geom.Bounds{Lo: at, Hi: at})
			}
		}
	}
	for i, b := range boxes {
		spheres[i].radius = -1
		if b.Lo.X <= b.Hi.X {
			spheres[i] = sphere{b.Lo.Add(b.Hi).Scale(0.5), b.Hi.Sub(b.Lo).Len() / 2}
		}
	}
	return spheres
}

// reachOf returns a distance from the model's origin within which all its vertices are, in a pose.
func reachOf(spheres []sphere, joints []Joint) (reach float64) {
	for i, s := range spheres {
		if s.radius >= 0 {
			a := joints[i].Axes()
			// This bounds how far the joint can stretch anything, and is exact unless it shears.
			skew := math.Abs(a[0].Dot(a[1])) + math.Abs(a[1].Dot(a[2])) + math.Abs(a[2].Dot(a[0]))
			stretch := math.Sqrt(max(a[0].Dot(a[0]), a[1].Dot(a[1]), a[2].Dot(a[2])) + skew)
			reach = max(reach, joints[i].Apply(s.centre).Len()+s.radius*stretch)
		}
	}
	return reach
}
