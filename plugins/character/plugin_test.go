package character

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

func TestFaultsAreFoundAtLoad(t *testing.T) {
	for want, toml := range map[string]string{
		"no JoltBody":            `components = ["CTransform", "CCharacter"]`,
		"only a kinematic body":  `components = ["CTransform", "CCharacter", "CJoltBody"]`,
		"another velocity":       "extends = 'Hero'\ncomponents = ['CVelocity']",
		"not as its Collider":    "extends = 'Hero'\ncomponents = ['CCollider']\n[collider.ball]\nsphere = 1",
		"MaxSlope must be from":  "extends = 'Hero'\ndefaults.Character.MaxSlope = 90",
		"StepHeight must be 0 o": "extends = 'Hero'\ndefaults.Character.StepHeight = -1",
	} {
		var s stage
		s.toml.WriteString("[entity.Bad]\n" + toml)
		if _, err := framework.New(s.options(&physics.Plugin{})); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "mod.toml:1") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if _, err := framework.New(new(stage).options()); err == nil || !strings.Contains(err.Error(), "need physics") {
		t.Errorf("with no physics, got %v", err)
	}
}

// A rival is an older plugin with a component of the same name.
type rival struct{}

func (rival) Name() string { return "rival" }

func (rival) Build(r *framework.Registry) error {
	framework.Declare[struct{ Level int32 }](r, "Character", storage.Temporal)
	return nil
}

func TestOthersKeepTheName(t *testing.T) {
	own := new(stage)
	own.toml.WriteString("[component.CCharacter.fields]\nLevel = 'i32'\n")
	for _, o := range []framework.Options{
		own.spawn("Hero", origin, "Character.Level = 3").options(&physics.Plugin{}),
		new(stage).spawn("Hero", origin, "Character.Level = 3").options(&physics.Plugin{}, rival{}),
	} {
		app, err := framework.New(o)
		must(t, err)
		must(t, app.Step())
		if len(app.Hooks()) != 2 || len(app.Warnings()) > 0 {
			t.Errorf("the game has %d hooks, and the warnings %v", len(app.Hooks()), app.Warnings())
		}
		must(t, app.Close())
	}
}

func TestBumpsAndTriggers(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		s := new(stage).floor().block(vec(2, 1, 0), geom.Splat(0.2), "JoltBody.Trigger = true").spawn("Hero", vec(5, 0.9, 0))
		s.files = map[string]string{
			"hero.lua": `return {
				on_contact = function(self) tnx.state.coins = tnx.state.coins + 1 end,
				on_bump = function(self, other, bump)
					table.insert(tnx.state.log, ("%d %s %.0f %.0f %.0f"):format(self.id, other.type, bump.normal.x, bump.normal.y, bump.speed))
					if other.type == "Hero" and self.id == 3 then self:destroy() end
				end,
			}`,
			"main.lua": `return {
				on_start = function(self) self.log, self.coins = {}, 0 end,
				update = function(self)
					local log = table.concat(self.log, ", ")
					assert(tnx.tick < 90 or self.coins == 1 and log == "3 Block 0 1 0, 4 Block 0 1 6, 4 Hero -1 0 4, 3 Hero 1 0 4", log)
				end,
			}`,
		}
		w := s.start(t, vec(0, 1, 0), shape)
		w.run(90, 4, 0)
		w.require(w.soles().X > 5.5, "it has not gone on")
	})
}

func TestExtremeFieldsDoNoHarm(t *testing.T) {
	for _, n := range []float64{3e38, -3e38, 1e-40} {
		w := new(stage).floor().ramp(2, 30).start(t, origin)
		for _, edit := range []func(*fields){
			func(f *fields) { f.MaxSlope, f.StepHeight, f.SnapDistance, f.PushForce = n, n, n, n },
			func(f *fields) { f.Grounded, f.Ground, f.AnchorX, f.AnchorQw, f.AnchorQz = true, w.hero, n, n, n },
			func(f *fields) { f.UpX, f.VelY = n, n },
		} {
			w.change(edit)
			w.run(3, 5, 0)
			w.run(2, n, n)
		}
	}
}
