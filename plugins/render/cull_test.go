package render_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// In this game there are clumps of things all round a camera that turns and rests. Some of them dart about.
const clumps = `on_start = function(self)
  self.eye = tnx.spawn("Eye", { CameraLayer = { Projection = "%s", Far = 60 } })
  for clump = 1, 12 do
    local x, z = math.random(-40, 40), math.random(-40, 40)
    tnx.spawn_many(clump %% 2 == 0 and "Thing" or "Spark", 64, { [clump %% 2 == 0 and "Transform" or "VisualTransform"] =
      { PosX = { min = x - 4, max = x + 4 }, PosZ = { min = z - 4, max = z + 4 } }, Color = { A = clump %% 3 == 0 and 0.5 or 1 } })
  end
  tnx.spawn_many("Prop", 16)
end,
update = function(self)
  if tnx.tick %% 10 < 5 then self.eye:set_rotation(tnx.tick / 5) end
  for e in tnx.each("Prop") do
    if math.random(9) == 1 then e.Transform.PosX, e.Transform.PosZ, e.Scale.ScaleY = math.random(-30, 30), math.random(-30, 30), math.random(-20, 20) end
  end
end`

func TestCullingKeepsAllThatIsSeenAndLittleElse(t *testing.T) {
	for _, lens := range []string{"perspective", "orthographic"} {
		g, r := start(t, "tick_rate=1", fmt.Sprintf(clumps, lens)), rand.New(rand.NewPCG(3, 3))
		s, before, drawnInAll, all := g.Scene(), map[int]geom.Vec{}, 0, 0
		for range 100 {
			must(t, g.Step())
			s.SyncAt(time.Now().Add(time.Duration(r.IntN(1000)) * time.Millisecond))
			drawn, projection := map[int]bool{}, s.Picture.Camera.Projection()
			for _, b := range s.Batches {
				s.Each(b, func(column int, _ *scene.Instance) { drawn[column] = true })
			}
			for column, i := range s.Instances {
				if i.Material == 0 {
					continue
				}
				at := i.Position.Vec()
				if i.Stamp == s.Stamp {
					at = before[column].Along(at.Sub(before[column]), s.Picture.Progress)
				}
				before[column], all = i.Position.Vec(), all+1
				corner := geom.Vec{X: float64(r.IntN(2)) - 0.5, Y: float64(r.IntN(2)) - 0.5, Z: float64(r.IntN(2)) - 0.5}
				c := projection.Apply(at.Add(corner.Mul(i.Scale.Vec())))
				if max(c[0], -c[0], c[1], -c[1], c[2], -c[2]) < c[3] && !drawn[column] {
					t.Fatalf("%s: in tick %d, what is at %v is in view and is not drawn", lens, g.Tick(), at)
				}
			}
			drawnInAll += len(drawn)
		}
		if drawnInAll == 0 || drawnInAll > all/3 {
			t.Errorf("%s: %d of %d are drawn", lens, drawnInAll, all)
		}
	}
}
