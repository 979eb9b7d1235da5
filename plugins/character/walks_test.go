package character

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

var walks = flag.Uint64("walks", 6, "how many random walks to take, of each kind")

func seeds() uint64 {
	if testing.Short() {
		return 2
	}
	return *walks
}

func (w *world) outside() {
	w.t.Helper()
	var p probe
	b := w.bodies.Get(w.entity())
	p.set(&b, geom.Quat{})
	overlaps := w.physics.Penetrations(nil, p.shape(w.place(w.hero), 1.25), p.free, physics.Filter{Ignore: w.hero, SkipOneWay: true})
	w.require(len(overlaps) == 0 && !w.fields().Crushed, fmt.Sprintf("it is inside %+v", overlaps))
}

// wander runs and jumps at random. Now and then it stops, and must come to a perfect rest, from which it can move on.
func (w *world) wander(r *rand.Rand, depth float64, bounds geom.Bounds) {
	w.t.Helper()
	within := func() {
		at := geom.Around(w.soles(), geom.Vec{})
		w.require(bounds.Contains(&at), "it has got out")
	}
	for leg := range 40 {
		speed := []float64{0.3, 5, 5, 9, 40}[r.IntN(5)]
		if w.fields().Grounded && r.IntN(2) == 0 {
			w.jump(6 + 8*r.Float64())
		}
		w.change(func(f *fields) { f.Drop = r.IntN(6) == 0 })
		w.run(5+r.IntN(30), speed*(2*r.Float64()-1), depth*speed*(2*r.Float64()-1), w.outside, within)
		if leg%8 != 7 {
			continue
		}
		for i := 0; i < 400 && !w.fields().Grounded; i++ {
			w.run(1, 0, 0, w.outside, within)
		}
		w.run(10, 0, 0)
		at, f := w.soles(), w.fields()
		w.run(10, 0, 0, w.grounded)
		w.require(w.soles() == at && w.fields() == f, fmt.Sprintf("it has not rested at %.4f", at))
		w.jump(3)
		farthest := 0.0
		for _, way := range [][2]float64{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			w.run(3, 3*way[0], 3*way[1]*depth, func() { farthest = max(farthest, w.soles().Sub(at).Len()) })
		}
		w.require(farthest > 0.05, "it is stuck")
	}
}

func TestRandomWalksAmongBoxes(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for seed := range seeds() {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				r := rand.New(rand.NewPCG(seed, 1))
				spread := func(half float64) float64 { return half * (2*r.Float64() - 1) }
				s, depth, plane := new(stage).floor(), float64(seed%2), []string{"xy", "none"}[seed%2]
				for _, side := range []geom.Vec{{X: 9}, {X: -9}, {Z: 9}, {Z: -9}} {
					s.block(side, geom.Splat(50).Along(side.Abs().Unit(), -49))
				}
				for range 8 + 22*(seed%2) {
					more := turned(vec(depth*spread(1), depth*spread(1), 1), float64(r.IntN(3))*spread(90))
					if r.IntN(5) == 0 {
						more = append(more, fmt.Sprintf("JoltBody.Shape = %q", "sphere"))
					}
					s.block(vec(spread(8), 1+spread(2), depth*spread(8)), vec(1.1+spread(1), 0.6+spread(0.5), 1.3+spread(1)), more...)
				}
				s.start(t, vec(0, 7, 0), shape, fmt.Sprintf("JoltBody.Plane = %q", plane)).wander(r, depth, geom.Bounds{Lo: vec(-8, -0.01, -8), Hi: vec(8, 99, 8)})
			})
		}
	})
}

// tileset has a block, slopes of 45° each way, the two halves of a gentler one, a one-way tile and a low step.
const tileset = `<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="7">
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 0,16 16,16"/></object></objectgroup></tile>
 <tile id="3"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8"/></object></objectgroup></tile>
 <tile id="4"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 0,16 16,16 16,0"/></object></objectgroup></tile>
 <tile id="5"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
 <tile id="6"><objectgroup><object id="1" x="0" y="12" width="16" height="4"/></objectgroup></tile>
</tileset>`

func level(rows ...string) *stage {
	s := &stage{files: map[string]string{"level.tmx": fmt.Sprintf(
		`<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">%s<layer name="a" width="%[1]d" height="%[2]d"><data encoding="csv">%[4]s</data></layer></map>`,
		len(rows[0]), len(rows), tileset, strings.Join(strings.Split(strings.ReplaceAll(strings.Join(rows, ""), ".", "0"), ""), ","))}}
	s.toml.WriteString("[[spawn]]\nmap = \"level.tmx\"\n")
	return s
}

const flatland = `JoltBody.Plane = "xy"`

func TestItCrossesHillsOfTilesAtOneSpeed(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for _, speed := range []float64{1, 6, 25} {
			w := level(
				"..........................",
				"........23................",
				".......2113.......4513....",
				"..7.451111132166111111323.",
				"11111111111111..1111111111",
			).start(t, vec(0.5, -4, 0), shape, flatland)
			w.run(1, 0, 0)
			for _, way := range []float64{1, -1} {
				for range int(25 * 60 / speed) {
					before := w.soles()
					w.run(1, way*speed, 0, w.outside, w.grounded)
					w.require(math.Abs((w.soles().X-before.X)*way-speed/60-0.006) < 0.007, fmt.Sprint("it has caught at ", speed))
				}
			}
		}
	})
}

func TestRandomWalksOnTiles(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for seed := range seeds() {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				r := rand.New(rand.NewPCG(seed, 2))
				rows := []string{strings.Repeat("1", 24)}
				for y := range 11 {
					row := []byte("1" + strings.Repeat(".", 22) + "1")
					for x := 1; x < 23; x++ {
						if r.IntN(20) < y-2 {
							row[x] = "1112345667"[r.IntN(10)]
						}
					}
					rows = append(rows, string(row))
				}
				w := level(append(rows, rows[0])...).start(t, vec(12, -3.5, 0), shape, flatland)
				w.wander(r, 0, geom.Bounds{Lo: vec(1, -12.01, 0), Hi: vec(23, -1, 0)})
			})
		}
	})
}

func TestACrowdNeverOverlaps(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		s := new(stage).floor().block(vec(9, 0, 0), vec(1, 99, 9)).block(vec(-9, 0, 0), vec(1, 99, 9))
		for i := range 7 {
			s.spawn("Hero", vec(float64(2*i-6), 1, 0), shape, flatland)
		}
		s.files = map[string]string{"hero.lua": `return { pre_physics = function(self)
			local c = self.Character
			if self:random(20) == 1 then c.VelX = self:random(-12, 12) end
			if c.Grounded and self:random(60) == 1 then c.VelY = 10 end
		end }`}
		w := s.start(t, vec(0, 4, 0), shape, flatland)
		for range 100 * seeds() {
			must(t, w.Step())
			for e := range w.heroes.All() {
				w.hero = e.Handle()
				w.outside()
			}
		}
	})
}
