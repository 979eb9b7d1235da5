package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func follow(s Set, o operands) {
	s.Follow(o.fixed, (*Pose)(o.dst), (*Pose)(o.src), (*Pose)(o.other), (*Pose)(o.other[7:]), [2]int{64, -64}, o.live)
}

type gatherKernel struct{}

func (gatherKernel) compare(t *testing.T, simd Set, tr trial) {
	var got, src Pose
	for f := range got {
		got[f], src[f] = fill(tr, tr.cells[f], tr.n, tr.Uint32), fill(tr, tr.cells[7+f], tr.n, tr.Uint32)
	}
	var picks []Pick
	for range tr.n / 8 {
		anywhere := func() uint32 { return uint32(pick(tr.Rand, 0, tr.n-8, tr.IntN(tr.n-7))) }
		p := Pick{To: anywhere(), From: anywhere()}
		for i := range p.Lanes {
			p.Lanes[i] = int8(tr.IntN(9) - 1)
		}
		picks = append(picks, p)
	}
	want := clone(got[:])
	Set{}.Gather((*Pose)(want), &src, picks)
	simd.Gather(&got, &src, picks)
	if !slices.EqualFunc(got[:], want, slices.Equal) {
		t.Fatalf("%v, picks %v: got %v, and the twin %v", tr, picks, got, want)
	}
	for _, beyond := range []Pick{{To: uint32(max(tr.n-7, 0))}, {From: uint32(max(tr.n-7, 0))}} {
		if !panics(func() { simd.Gather(&got, &src, []Pick{beyond}) }) {
			t.Fatalf("%v: %v was accepted", tr, beyond)
		}
	}
}

func (gatherKernel) call(s Set, n int) func() {
	var dst, src Pose
	for f := range dst {
		dst[f], src[f] = make([]uint32, n), make([]uint32, n)
	}
	picks := make([]Pick, n/8)
	for i := range picks {
		picks[i].To, picks[i].From = uint32(8*i), uint32(8*i)
	}
	return func() { s.Gather(&dst, &src, picks) }
}

// followed runs FollowLane on numbers.
func (b body) followed(parent, offset [7]float64) (pose [7]float64) {
	var p, o, cells [7]uint32
	for i := range p {
		p[i], o[i] = uniformCell(b.fixed, parent[i]), uniformCell(b.fixed, offset[i])
	}
	FollowLane(b.fixed, &cells, &p, &o)
	for i, cell := range cells {
		pose[i] = b.either(float64(float(cell)), float64(integer(cell))/fixedOne)
	}
	return pose
}

func TestFollowAgreesWithGeometry(t *testing.T) {
	inBothFormats(t, func(b body) {
		r := rand.New(rand.NewPCG(3, 4))
		vec := func() geom.Vec { return geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()} }
		pose := func(p geom.Vec, q geom.Quat) [7]float64 { return [7]float64{p.X, p.Y, p.Z, q.V.X, q.V.Y, q.V.Z, q.W} }
		for range 200 {
			// The parent's quaternion has any length.
			at, offset, q, turn := vec(), vec(), geom.Quat{V: vec(), W: 1}, geom.Quat{V: vec(), W: r.NormFloat64()}.Unit()
			axes := q.Unit().Axes()
			got, want := b.followed(pose(at, q), pose(offset, turn)), pose(at.Add(axes.Apply(offset)), turn.Then(q))
			if !slices.EqualFunc(got[:], want[:], func(x, y float64) bool { return math.Abs(x-y) < b.either(1e-5, 2e-4) }) {
				b.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestFollowIsExactUnderAParentThatIsNotTurned(t *testing.T) {
	inBothFormats(t, func(b body) {
		far := b.either(20000.5, 20000+1.0/fixedOne)
		for _, w := range []float64{1, 0} {
			got := b.followed([7]float64{1, 2, far, 6: w}, [7]float64{far, -3, 4, 0.5, 0.5, 0.5, 0.5})
			if want := [7]float64{far + 1, -1, far + 4, w / 2, w / 2, w / 2, w / 2}; got != want {
				b.Errorf("got %v, want %v", got, want)
			}
		}
	})
}
