package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// tinkering has joints of every kind that come, go, break, sleep and are changed, as their bodies do.
const tinkering = `floor() end,
  update = function(self)
    local function any(type)
      local all = {}
      for e in tnx.each(type) do if type == "Link" or e.JoltBody.ShapeHalfExtentX < 9 then all[#all + 1] = e end end
      return all[math.random(#all + 1)]
    end
    local roll, a, b, link = math.random(30), any("Body"), any("Body"), any("Link")
    if tnx.tick % 200 > 120 then return end
    if roll <= 3 then box{ PosX = math.random(-9, 9), PosY = 1, LinearDamping = 5, AngularDamping = 5 }
    elseif roll <= 6 and a and a ~= b then
      join{ Kind = ({ "distance", "ball", "hinge", "slider", "fixed" })[math.random(5)], A = a, B = b, PosX = a.Transform.PosX, PosY = 2, BreakForce = 200 }
    elseif roll == 7 and a then a:destroy()
    elseif roll == 8 and link then link:destroy()
    elseif roll == 9 and link then link.Joint.Broken = not link.Joint.Broken
    elseif roll == 10 and link then link.Joint.Max, link.Joint.SpringStiffness = math.random(), math.random(0, 9)
    elseif roll == 11 and a then a.RigidBody.VelY = 9
    elseif roll == 12 and a then a.JoltBody.Motion = a.JoltBody.Motion == "static" and "dynamic" or "static"
    end`

func TestJointsRollBackAndSave(t *testing.T) {
	const settings = "tick_rate=60 solver=soft"
	r := rand.New(rand.NewPCG(8, 0))
	plain, rewound, saved := jointScene(t, settings, tinkering, nil), jointScene(t, settings, tinkering, nil), jointScene(t, settings, tinkering, nil)
	for range 500 {
		for _, s := range []*scene{plain, rewound, saved} {
			must(t, s.Step())
		}
		if oldest, newest := rewound.Window(); r.IntN(3) == 0 {
			must(t, rewound.Redo(max(oldest, newest-1-newest%4)))
		}
		if r.IntN(40) == 0 {
			saved = jointScene(t, settings, tinkering, saved.savedGame())
		}
		for name, s := range map[string]*scene{"redoing": rewound, "saving": saved} {
			if s.Checksum() != plain.Checksum() {
				t.Fatalf("at tick %d, %s gives %+v", s.Tick(), name, plain.Compare(s.App))
			}
		}
	}
	if n := plain.State("physics.joints", false).Size(); n < 5 {
		t.Errorf("there are only %d joints", n)
	}
}

func TestADamagedJointIsAnErrorOrHarmless(t *testing.T) {
	s, r := jointScene(t, "tick_rate=60", `join{ Kind = "hinge", Max = 1, A = box{}, B = box{ PosX = 1 } }`, nil), rand.New(rand.NewPCG(9, 0))
	s.run(0.1)
	records, key, refused := s.State("physics.joints", false), state.Number(float64(s.bodies[2].Handle())), 0
	for range 1000 {
		record := []byte(records.Get(key).Text())
		record[r.IntN(len(record))] = byte(r.Uint32())
		must(t, s.Rewind(s.Tick()))
		records.Set(key, state.String(string(record[:len(record)-r.IntN(9)/8])))
		if s.Step() != nil {
			refused++
		} else {
			must(t, s.Rewind(s.Tick()-1))
		}
	}
	if refused < 50 {
		t.Errorf("only %d damaged records were refused", refused)
	}
}

// elder has the names of joints, and is older than they are.
type elder struct{ hook framework.Hook }

func (*elder) Name() string { return "elder" }

func (p *elder) Build(r *framework.Registry) error {
	framework.Declare[struct{ Grease float64 }](r, "Joint", storage.Temporal)
	p.hook.Name = "on_joint_break"
	r.Hook(&p.hook)
	return nil
}

func TestAPluginsOwnJointIsLeftAlone(t *testing.T) {
	s := openScene(t, jointTOML, sceneLua+`box{} tnx.spawn("Link", { Joint = { Grease = 3 } }) end }`, "", nil, &elder{})
	s.run(0.1)
	s.near("the grease", s.get(1, "Joint.Grease"), 3, 0)
	if s.HasState("physics.joints", false) {
		t.Error("physics keeps joints")
	}
}
