package physics_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

func TestALightBodyBearsAHeavyOne(t *testing.T) {
	for _, rate := range []string{"tick_rate=60", "tick_rate=128"} {
		for heavy, shift := range map[string]float64{"box{ PosY = 1.5": 0.01, "box{ PosY = 5.5": 0.05, "box{ PosY = 11.5": 0.2, "ball{ PosY = 4.5": 0.05} {
			t.Run(rate+"/"+heavy, func(t *testing.T) {
				s := newScene(t, rate+" solver=soft", `floor() box{ PosY = 0.5 } `+heavy+`, PosX = 0.1, PosZ = 0.05, Mass = 100, AngularDamping = 5 }`, nil)
				s.run(4)
				s.near("the light one's distance from its place", s.position(1).Sub(geom.Vec{Y: 0.5}).Len(), 0, shift)
				s.near("the heavy one's height", s.position(2).Y, 1.5, 0.01)
				s.wantAwake(0)
			})
		}
	}
}

func TestAPyramidOfTwentyRowsStands(t *testing.T) {
	s := newScene(t, "tick_rate=60 solver=soft", `floor() for row = 0, 19 do for i = 0, 19 - row do box{ PosX = (i + row / 2) * 1.05, PosY = row * 1.01 + 0.5 } end end`, nil)
	s.run(4)
	s.wantAwake(0)
	s.near("the top's distance from its place", s.position(210).Sub(geom.Vec{X: 9.5 * 1.05, Y: 19.5}).Len(), 0, 0.06)
}

func TestATowerOfFortyStands(t *testing.T) {
	s := newScene(t, "tick_rate=60 solver=soft", `floor() for i = 1, 40 do box{ PosX = i % 3 / 50, PosZ = i % 4 / 50, PosY = i * 1.01 - 0.5 } end`, nil)
	s.run(3)
	s.wantAwake(0)
	s.near("the top's distance from its place", s.position(40).Sub(geom.Vec{Y: 39.5}).Len(), 0, 0.06)
}

func TestTheGamesOwnModChoosesTheSolver(t *testing.T) {
	const body = "\n[[spawn]]\nentity = \"EInstanced\""
	fall := func(base, addOn, set string) uint64 {
		app, err := framework.New(framework.Options{Mods: []string{"more"}, Set: strings.Fields(set), Plugins: []framework.Plugin{&physics.Plugin{}}, Bundled: fstest.MapFS{
			"base/mod.toml": {Data: []byte("[mod]\nname = \"base\"\napi = " + base + body)},
			"more/mod.toml": {Data: []byte("[mod]\nname = \"more\"\ndepends = { base = \"*\" }\napi = " + addOn)},
		}})
		must(t, err)
		defer func() { must(t, app.Close()) }()
		must(t, app.Step())
		return app.Checksum()
	}
	for _, c := range [][3]string{{"1", "1", "classic"}, {"1", "2", "classic"}, {"2", "1", "soft"}, {"2", "2", "soft"}} {
		for _, solver := range []string{"classic", "soft"} {
			if same := fall(c[0], c[1], "") == fall(c[0], c[1], "solver="+solver); same != (solver == c[2]) {
				t.Errorf("api %s under api %s: that the solver is %s is %v", c[0], c[1], solver, same)
			}
		}
	}
}

func TestGoldenSubstepsAndJoints(t *testing.T) {
	for script, want := range map[string]uint64{car + ` for e in tnx.each("Link") do e.Joint.MotorSpeed = 9 end`: 0x92baad777ea8dcba, tinkering: 0xddcb4237a7b8cbaa} {
		s := jointScene(t, "tick_rate=60 solver=soft", script, nil)
		s.run(3)
		if s.Checksum() != want {
			t.Errorf("%.20s… gives the checksum %#x, want %#x", script, s.Checksum(), want)
		}
	}
}
