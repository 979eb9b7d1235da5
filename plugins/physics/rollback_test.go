package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/framework/state"
)

// busy has bodies that come, go, sleep, wake and are searched for, and keeps what it hears in state.
const busy = `floor() self.heard = 0 end,
  update = function(self)
    local roll, some = math.random(40), tnx.physics.overlap{ x = math.random(-4, 4), y = 2, radius = 1.4, triggers = true }[1]
    if tnx.tick % 400 > 250 then return end
    if roll <= 4 then
      local shape = roll % 2 == 0 and box or ball
      shape{ PosX = math.random(-4, 4), PosY = 3, VelZ = math.random(), Trigger = roll == 1, AngularDamping = 4 }
    elseif roll == 8 then tnx.spawn("EInstanced", { Transform = { PosX = math.random(-4, 4), PosY = 5, RotQx = 0.3 } })
    elseif some and roll == 5 then some:destroy()
    elseif some and roll == 6 and some:is("Body") then some.RigidBody.VelY = 4
    elseif some and roll == 7 then some.JoltBody.Motion = some.JoltBody.Motion == "static" and "dynamic" or "static"
    end
    local hit = tnx.physics.raycast{ origin = { math.random(-4, 4), 9, 0 }, dir = { y = -1 } }
    self.heard = self.heard + hit.entity.id + hit.distance`

func TestTheCacheNeverShows(t *testing.T) {
	for _, settings := range []string{"tick_rate=60", "tick_rate=120 physics_interval=3 numeric=fixed solver=soft"} {
		r := rand.New(rand.NewPCG(6, 0))
		plain, rewound, saved := newScene(t, settings, busy, nil), newScene(t, settings, busy, nil), newScene(t, settings, busy, nil)
		for range 800 {
			for _, s := range []*scene{plain, rewound, saved} {
				must(t, s.Step())
			}
			if oldest, newest := rewound.Window(); r.IntN(3) == 0 {
				must(t, rewound.Redo(max(oldest, newest-1-newest%7)))
				rewound.Store().Defragment()
			}
			if r.IntN(60) == 0 {
				saved = newScene(t, settings, busy, saved.savedGame())
			}
			for name, s := range map[string]*scene{"redoing": rewound, "saving": saved} {
				if s.Checksum() != plain.Checksum() {
					t.Fatalf("%s: at tick %d, %s gives %+v", settings, s.Tick(), name, plain.Compare(s.App))
				}
			}
		}
		if n := plain.Store().Len(); n < 20 {
			t.Errorf("%s: there are only %d bodies", settings, n)
		}
	}
}

func TestDamagedStateIsAnErrorOrHarmless(t *testing.T) {
	s, r := newScene(t, "tick_rate=60", busy, nil), rand.New(rand.NewPCG(7, 0))
	s.run(3)
	memory, key, refused := s.State("physics", false), state.Number(0), 0
	for range 2000 {
		page := []byte(memory.Get(key).Text())
		page[r.IntN(len(page))] = byte(r.Uint32())
		if r.IntN(8) == 0 {
			page = page[:r.IntN(len(page))]
		}
		must(t, s.Rewind(s.Tick()))
		memory.Set(key, state.String(string(page)))
		if s.Step() != nil {
			refused++
		} else {
			must(t, s.Rewind(s.Tick()-1))
		}
	}
	if refused < 100 {
		t.Errorf("only %d damaged pages were refused", refused)
	}
}
