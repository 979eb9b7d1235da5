package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// tiles is a plugin whose terrain is drawn in text, with the last row from y = 0 to 1. Scripts call
// tnx.dig(x, y) to remove a tile.
type tiles struct {
	rows []string
	// unmarked leaves out which edges are inner.
	unmarked bool
	physics  *physics.Plugin
	dug      *state.Table
}

var tileCorners = map[byte][]geom.Vec{
	'#':  {{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}},
	'=':  {{Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 0.8}, {Y: 0.8}},
	'/':  {{}, {X: 1}, {X: 1, Y: 1}},
	'\\': {{}, {Y: 1}, {X: 1}},
}

func (*tiles) Name() string { return "tiles" }

func (m *tiles) Build(r *framework.Registry) error {
	r.Function(framework.Function{Name: "dig", Run: func(c framework.Call) (state.Value, error) {
		corner := geom.Vec{X: c.Arg(0).Number(), Y: c.Arg(1).Number()}
		m.dug.Set(state.Number(corner.X*100+corner.Y), state.Bool(true))
		m.physics.TerrainChanged(geom.Bounds{Lo: corner, Hi: corner.Add(geom.Splat(1))})
		return state.Value{}, nil
	}})
	r.OnLoad(func(app *framework.App) error {
		m.dug = app.State("tiles", false)
		m.physics, _ = framework.PluginOf[*physics.Plugin](app)
		for _, t := range app.Store().Types() {
			if app.Definition(t).Name == "Map" {
				m.physics.AddTerrain(app, t, m)
			}
		}
		return nil
	})
	return nil
}

func (m *tiles) at(x, y int) byte {
	row := len(m.rows) - 1 - y
	if y < 0 || row < 0 || x < 0 || x >= len(m.rows[row]) || m.dug.Get(state.Number(float64(x*100+y))).Kind() != state.KindNil {
		return ' '
	}
	return m.rows[row][x]
}

func (m *tiles) Bounds(storage.Entity) geom.Bounds {
	return geom.Bounds{Hi: geom.Vec{X: float64(len(m.rows[len(m.rows)-1])), Y: float64(len(m.rows))}}
}

func (m *tiles) Polygons(found []physics.Polygon, _ storage.Entity, within geom.Bounds, _ uint32) []physics.Polygon {
	for y := int(within.Lo.Y) - 1; y <= int(within.Hi.Y); y++ {
		for x := int(within.Lo.X) - 1; x <= int(within.Hi.X); x++ {
			tile := m.at(x, y)
			p := physics.Polygon{Origin: geom.Vec{X: float64(x), Y: float64(y)}, Corners: tileCorners[tile], Layer: 1, Friction: 0.5}
			for i, covered := range [...]bool{m.at(x, y-1) == '#', m.at(x+1, y) == '#' || m.at(x+1, y) == '\\', m.at(x, y+1) != ' ' && m.at(x, y+1) != '=', m.at(x-1, y) == '#' || m.at(x-1, y) == '/'} {
				if covered && !m.unmarked && (tile == '#' || tile == '/' && i < 2) {
					p.Inner |= 1 << i
				}
			}
			if tile == '=' {
				p.OneWay, p.Layer = geom.Vec{Y: 1}, 2
			}
			if p.Corners != nil {
				found = append(found, p)
			}
		}
	}
	return found
}

const mapTOML = sceneTOML + `
[entity.Map]
components = ["CTransform"]
[[spawn]]
entity = "Map"
`

func onTiles(t *testing.T, m *tiles, script string, save *framework.Save) *scene {
	t.Helper()
	return openScene(t, mapTOML, sceneLua+script+" end }", "tick_rate=60", save, m)
}

var (
	flatMap = []string{"########################################", "########################################"}
	rampMap = []string{
		"             /##",
		"            /###",
		"           /####",
		"          /#####",
		"         /######",
		"        /#######",
		"################",
	}
	// standing has the fields that make each shape reach 0.4 below its centre.
	standing = map[string]string{
		"box":     "HalfX = 0.4, HalfY = 0.4",
		"sphere":  `Shape = "sphere", HalfX = 0.4`,
		"capsule": `Shape = "capsule", HalfX = 0.4, HalfY = 0.9, RotQz = 0.70710678, RotQw = 0.70710678`,
	}
)

func TestNothingCatchesOnTheSeamsOfTerrain(t *testing.T) {
	for name, fields := range standing {
		for _, speed := range []float64{0.7, 6, 30} {
			for _, unmarked := range []bool{false, true} {
				t.Run(fmt.Sprint(name, speed, unmarked), func(t *testing.T) {
					s := onTiles(t, &tiles{rows: flatMap, unmarked: unmarked}, fmt.Sprintf(
						"box{ %s, PosX = 2.3, PosY = 2.397, PosZ = 70, VelX = %g, Friction = 0, GravityScale = 5 }", fields, speed), nil)
					s.run(1, func() {
						s.near("the speed", s.velocity(0).X, speed, 1e-4)
						s.near("the height", s.position(0).Y, 2.4, 0.005)
					})
					// Down a slope of 45 degrees, half of gravity goes along X.
					s = onTiles(t, &tiles{rows: rampMap, unmarked: unmarked}, fmt.Sprintf(
						"box{ %s, PosX = 13 - 0.398 / 2^0.5, PosY = 6 + 0.398 / 2^0.5, Friction = 0, GravityScale = %g }:set_rotation(0, 0, math.pi * %g)",
						fields, speed/30, map[bool]float64{true: 0.75, false: 0.25}[name == "capsule"]), nil)
					s.run(1.1, func() { s.near("the speed down the slope", s.velocity(0).X, -gravity*speed/60*s.Time(), 1e-3) })
				})
			}
		}
	}
}

func TestABoxThatNeverTurnsClimbsOntoARamp(t *testing.T) {
	for _, unmarked := range []bool{false, true} {
		s := openScene(t, mapTOML+"[entity.Crate]\ncomponents = [\"CTranslation\", \"CVelocity\", \"CJoltBody\"]",
			`return { on_start = function() tnx.spawn("Crate", { Translation = { PosX = 6, PosY = 1.496 }, Velocity = { VelX = 10 }, JoltBody = { Friction = 0 } }) end }`,
			"tick_rate=60", nil, &tiles{rows: rampMap, unmarked: unmarked})
		top := 0.0
		s.run(1.2, func() { top = max(top, s.get(1, "Translation.PosY")) })
		s.near("the height that it reaches", top, 1.5+50/(2*gravity), 0.15)
	}
}

func TestABodyThatIsBuriedComesToTheSurface(t *testing.T) {
	s := onTiles(t, &tiles{rows: append(append([]string{}, flatMap...), append(flatMap, flatMap...)...)}, "box{ PosX = 5, PosY = 3.5 } ball{ PosX = 9.5, PosY = 4.5 }", nil)
	s.run(3)
	s.near("the box's height", s.position(0).Y, 6.5, 0.01)
	s.near("the ball's height", s.position(1).Y, 6.5, 0.01)
}

func TestOneWaySurfacesHoldOnlyFromAbove(t *testing.T) {
	for name, fields := range standing {
		script := fmt.Sprintf("box{ %s, PosX = 2, PosY = 1.4, VelY = 8 }", fields)
		body := `tnx.spawn("Ledge", { Transform = { PosX = 2, PosY = 2.5 }, JoltBody = { Motion = "kinematic", ShapeHalfExtentX = 2 } })`
		for _, s := range []*scene{
			onTiles(t, &tiles{rows: []string{"====", "", "####"}}, script, nil),
			openScene(t, sceneTOML+"[entity.Ledge]\nextends = \"Body\"\ncomponents = [\"COneWay\"]", sceneLua+script+body+" end }", "", nil),
		} {
			s.run(0.5, func() { s.near(name+"'s speed upwards", s.velocity(0).Y, 8-gravity*s.Time(), 1e-3) })
			s.run(2)
			s.near(name+"'s height", s.position(0).Y, 3.4, 0.006)
			probe := physics.Shape{Kind: physics.Capsule, Half: geom.Vec{X: 0.2, Y: 0.4}, Centre: geom.Vec{X: 3.5, Y: 1.5}}
			_, below := s.physics.Cast(probe, geom.Vec{Y: 1}, 9, physics.Filter{})
			probe.Centre.Y = 5
			hit, _ := s.physics.Cast(probe, geom.Vec{Y: -1}, 2, physics.Filter{})
			_, dropped := s.physics.Cast(probe, geom.Vec{Y: -1}, 2, physics.Filter{SkipOneWay: true})
			if below || !hit.OneWay || dropped {
				t.Errorf("a cast is stopped from below: %v, from above: %+v, and when it skips them: %v", below, hit, dropped)
			}
		}
	}
}

func TestDiggingWakesSleepersAlikeAfterARollbackAndALoad(t *testing.T) {
	const script = `box{ PosX = 2.5, PosY = 2.5, HalfX = 0.4 } box{ PosX = 9, PosY = 2.5 }
		self:after(1, "dig") end, dig = function() tnx.dig(2, 1)`
	s := onTiles(t, &tiles{rows: flatMap}, script, nil)
	s.run(0.9)
	s.wantAwake(0)
	for s.Tick() < 66 {
		loaded := onTiles(t, &tiles{rows: flatMap}, script, s.savedGame())
		must(t, loaded.Step())
		must(t, s.Step())
		want := s.Checksum()
		must(t, s.Rewind(s.Tick()-1))
		must(t, s.Step())
		if s.Checksum() != want || loaded.Checksum() != want {
			t.Fatalf("tick %d has the checksum %x, %x when redone and %x when loaded", s.Tick(), want, s.Checksum(), loaded.Checksum())
		}
	}
	s.wantAwake(1)
	s.run(1)
	s.near("the height in the hole", s.position(0).Y, 1.5, 0.006)
}

func TestQueriesOfTerrain(t *testing.T) {
	for _, unmarked := range []bool{false, true} {
		s := onTiles(t, &tiles{rows: rampMap, unmarked: unmarked}, "", nil)
		all, east, down := physics.Filter{}, geom.Vec{X: 1}, geom.Vec{Y: -1}
		slope := geom.Vec{X: -1, Y: 1}.Unit()
		for x := 8.25; x < 14; x += 0.25 {
			hit, _ := s.physics.Raycast(geom.Vec{X: x, Y: 50, Z: -900}, down, math.Inf(1), all)
			s.near("a ray's height", hit.Point.Y, x-7, 1e-9)
			if x != math.Floor(x) || !unmarked { // The tile under the slope has a corner there.
				s.near("its normal", hit.Normal.Dot(slope), 1, 1e-9)
			}
		}
		for kind, toe := range map[physics.ShapeKind]float64{physics.Box: 0.5, physics.Sphere: 0.5 * (math.Sqrt2 - 1), physics.Capsule: 0.5 * (math.Sqrt2 - 1)} {
			for _, sunk := range []float64{-0.01, 0, 1e-5} {
				shape := physics.Shape{Kind: kind, Half: geom.Splat(0.5), Centre: geom.Vec{X: 1.2, Y: 1.5 - sunk}}
				if kind == physics.Capsule {
					shape.Half.Y, shape.Centre.Y = 1, 2-sunk
				}
				hit, _ := s.physics.Cast(shape, east, math.Inf(1), all)
				s.near("the way to the ramp", hit.Distance, 8-1.2-toe-sunk, 2e-5)
				s.near("the normal there", hit.Normal.Dot(slope)*hit.Face.Dot(slope), 1, 1e-6)
				shape.Centre = shape.Centre.Along(east, hit.Distance)
				if hit, stopped := s.physics.Cast(shape, geom.Vec{X: 1, Y: 1}, 5, all); stopped {
					t.Errorf("kind %d, sunk by %v, catches on the ramp: %+v", kind, sunk, hit)
				}
			}
		}
		hit, _ := s.physics.Cast(physics.Shape{Kind: physics.Sphere, Half: geom.Splat(0.5), Centre: geom.Vec{X: 16.3, Y: 9}}, down, 9, all)
		s.near("the normal at a ledge", hit.Normal.Y, 0.8, 1e-6)
		s.near("the face at a ledge", hit.Face.Y, 1, 0)

		found := s.physics.Penetrations(nil, physics.Shape{Half: geom.Splat(0.5), Centre: geom.Vec{X: 3.51, Y: 1.3}}, geom.Vec{}, all)
		if len(found) != 1 || found[0].Normal != (geom.Vec{Y: 1}) || math.Abs(found[0].Depth-0.2) > 1e-9 || found[0].Entity != s.bodies[0].Handle() {
			t.Errorf("a box that is sunk across a seam has %+v", found)
		}
		count := func(radius float64, f physics.Filter) int {
			return len(s.physics.Overlap(nil, geom.Vec{X: 2, Y: 4}, radius, f))
		}
		if count(2.9, all) != 0 || count(3.1, all) != 1 || count(math.Inf(1), all) != 1 || count(9, physics.Filter{SkipLayers: 1}) != 0 {
			t.Error("an overlap does not find the terrain just when it reaches it")
		}
	}
}

// Wherever a cast stops, the shape is clear; and a little further on, it is not.
func TestCastsStopAtTheSurface(t *testing.T) {
	s := onTiles(t, &tiles{rows: rampMap}, `box{ Shape = "capsule", HalfY = 2, PosX = 3, PosY = 4, RotQz = 0.3 } box{ PosX = 7, PosY = 5, RotQx = 0.4, RotQy = 0.2 } ball{ PosX = 5, PosY = 7 }`, nil)
	r := rand.New(rand.NewPCG(1, 0))
	vector := func() geom.Vec { return geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64() / 4} }
	hits := 0
	for range 3000 {
		shape := physics.Shape{Kind: physics.ShapeKind(r.IntN(3)), Half: geom.Vec{X: 0.3, Y: 0.7, Z: 0.4}, Centre: geom.Vec{X: 6, Y: 6}.Along(vector(), 2)}
		if r.IntN(2) == 0 {
			shape.Rotation = geom.Quat{V: vector(), W: 1}
		}
		dir := vector().Unit()
		depth := func(at float64) float64 {
			moved := shape
			moved.Centre = shape.Centre.Along(dir, at)
			if found := s.physics.Penetrations(nil, moved, geom.Vec{}, physics.Filter{}); found != nil {
				return found[0].Depth
			}
			return 0
		}
		if depth(0) > 0 {
			continue
		}
		hit, ok := s.physics.Cast(shape, dir, 12, physics.Filter{})
		if ok {
			hits++
		} else {
			hit.Distance = 12
		}
		if depth(hit.Distance) > 1e-3 || depth(hit.Distance*r.Float64()) > 1e-3 || ok && (depth(hit.Distance+0.005) == 0 || hit.Normal.Dot(dir) >= 0) {
			t.Fatalf("%+v along %v: %+v, with a depth of %v there and %v beyond", shape, dir, hit, depth(hit.Distance), depth(hit.Distance+0.005))
		}
	}
	s.near("the hits", float64(hits), 1500, 700)
}
