package render_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
)

// In churn, an entity's Z is its id, and its X only creeps. So a streak shows as a change of Z.
const churn = `on_start = function() tnx.spawn("Eye", { Transform = { PosZ = 40000 }, CameraLayer = { Size = 1e5, Far = 1e5 } }) end,
update = function()
  local types = { "Thing", "Prop" }
  for _ = 1, tnx.tick % 60 < 30 and 3 or 0 do
    local e = tnx.spawn(types[math.random(2)])
    e.Transform.PosZ = e.id % 30011
  end
  for e in tnx.each("Thing") do
    local roll = math.random(30)
    if roll == 1 then e:destroy()
    elseif roll == 2 then e.MeshRef.Mesh = ({ "cube", "quad", "" })[math.random(3)]
    elseif roll == 3 then e.Color.A = math.random(2) / 2
    elseif roll == 4 then e.Scale.ScaleX = math.random(9)
    elseif roll < 9 then e.Transform.PosX = e.Transform.PosX + 1
    end
  end
end`

// A gpu keeps only what it is sent, as the window's does.
type gpu struct {
	current, previous []scene.Instance
	moving            int
}

// draw returns the X, ScaleX and Z of all that would be drawn at the end of a movement.
func (g *gpu) draw(t *testing.T, s *scene.Scene) (positions [][3]float32) {
	if g.current == nil {
		g.current, g.previous = make([]scene.Instance, len(s.Instances)), make([]scene.Instance, len(s.Instances))
	}
	s.Sync()
	for _, span := range s.Changed {
		copy(g.previous[span.First:span.End], g.current[span.First:])
		copy(g.current[span.First:span.End], s.Instances[span.First:])
	}
	for _, b := range s.Batches {
		s.Each(b, func(column int, i *scene.Instance) {
			now, before := g.current[column], g.previous[column]
			if now != *i {
				t.Errorf("column %d has changed, and was not uploaded", column)
			}
			positions = append(positions, [3]float32{now.Position[0], now.Scale[0], now.Position[2]})
			if now.Stamp == s.Stamp {
				g.moving++
				if before.Position[2] != now.Position[2] {
					t.Errorf("column %d streaks from %v to %v", column, before.Position, now.Position)
				}
			}
		})
	}
	return sorted(positions)
}

func sorted(positions [][3]float32) [][3]float32 {
	slices.SortFunc(positions, func(a, b [3]float32) int { return cmp.Or(cmp.Compare(a[2], b[2]), cmp.Compare(a[0], b[0])) })
	return positions
}

func (g game) visible() (positions [][3]float32) {
	for e := range g.Store().Query(nil, nil).Entities() {
		definition := g.Definition(e.Type())
		if rows := g.Position(definition); definition.Name != "Eye" && e.Get(g.Rows(definition, "MeshRef.Mesh")[0]) != 0 {
			positions = append(positions, [3]float32{float32(e.Get(rows[0])), float32(e.Get(g.Rows(definition, "Scale.")[0])), float32(e.Get(rows[2]))})
		}
	}
	return sorted(positions)
}

func TestTheGPUFollowsTheWorldWithoutStreaks(t *testing.T) {
	for _, settings := range []string{"numeric=float", "numeric=fixed rollback=false"} {
		g, r, moved := start(t, settings, churn), rand.New(rand.NewPCG(7, 7)), 0
		var screen gpu
		for range 600 {
			must(t, g.Run(t.Context(), framework.Pace{Ticks: r.IntN(4)}))
			if oldest, newest := g.Window(); r.IntN(5) == 0 && oldest < newest {
				must(t, g.Rewind(oldest+storage.Tick(r.IntN(int(newest-oldest)))))
				must(t, g.Step())
			}
			if r.IntN(4) == 0 {
				moved += g.Store().Defragment()
				must(t, g.Step())
			}
			if got, want := screen.draw(t, g.Scene()), g.visible(); !slices.Equal(got, want) {
				t.Fatalf("at tick %d the GPU has\n%v, want\n%v", g.Tick(), got, want)
			}
		}
		if moved == 0 || screen.moving == 0 {
			t.Errorf("%d chunks were moved, and %d instances interpolated", moved, screen.moving)
		}
	}
}

func TestNoWriteIsLostWhileTheRendererRuns(t *testing.T) {
	g, done := start(t, "", churn), make(chan error)
	go func() { done <- g.Run(t.Context(), framework.Pace{Ticks: 3020}) }()
	var screen gpu
	for {
		screen.draw(t, g.Scene())
		select {
		case err := <-done:
			if got, want := screen.draw(t, g.Scene()), g.visible(); err != nil || len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("the GPU has\n%v, want\n%v; error %v", got, want, err)
			}
			return
		default:
		}
	}
}

func TestOnlyWhatChangesIsUploaded(t *testing.T) {
	g := start(t, "tick_rate=1", `on_start = function(self)
    tnx.spawn_many("Thing", 1000, { Color = { A = { min = 0.5, max = 1.5 } }, Transform = { PosZ = { min = 0, max = 9 } } })
    self.e = tnx.spawn("Prop")
  end,
  update = function(self) self.e.Transform.PosX = math.floor(tnx.tick / 3) end`)
	s := g.Scene()
	s.Sync()
	for _, want := range []int{0, 0, 1, 0} {
		must(t, g.Step())
		s.Sync()
		got := 0
		for _, span := range s.Changed {
			got += span.End - span.First
		}
		if got != want || s.Reordered {
			t.Errorf("tick %d uploads %d instances, want %d; reordered: %v", g.Tick(), got, want, s.Reordered)
		}
	}
	if early, late := s.Progress(time.Now().Add(-time.Hour)), s.Progress(time.Now().Add(time.Second)); early != 0 || late != 1 {
		t.Errorf("a movement runs from %v to %v", early, late)
	}
}
