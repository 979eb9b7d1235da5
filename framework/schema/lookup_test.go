package schema

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/diag"
)

// diamond returns a game in which top depends on left and right, and left on base.
func diamond() (g *Game, top *Mod, hero *Entity) {
	base, right := &Mod{Name: "base"}, &Mod{Name: "right"}
	left := &Mod{Name: "left", Depends: []*Mod{base}}
	top = &Mod{Name: "top", Dir: "top", Depends: []*Mod{left, right}}
	g = &Game{Builtin: &Mod{Name: "tnx"}, Mods: []*Mod{base, left, right, top}}
	g.Components = []*Component{
		{Name: "Transform", Mod: g.Builtin, Fields: []*Field{{Name: "PosX"}, {Name: "Mode", Values: []string{"off", "on"}}}},
		{Name: "Color", Mod: g.Builtin},
		{Name: "Color", Mod: base},
		{Name: "Health", Mod: left},
		{Name: "Health", Mod: right},
		{Name: "Mana", Mod: right},
		{Name: "Mana", Mod: top},
	}
	parent := &Entity{Name: "Being", Mod: base}
	hero = &Entity{Name: "Hero", Mod: top, Parent: parent, Components: []*Component{g.Components[0], g.Components[3], g.Components[4]}}
	g.Entities = []*Entity{parent, hero}
	g.Link()
	return g, top, hero
}

// outcome is a component's qualified name, or the hint for not finding one.
func outcome(c *Component, err error) string {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return d.Hint
	}
	return c.qualified
}

func TestComponentName(t *testing.T) {
	for name, want := range map[string]string{"CTransform": "Transform", "CColor": "Color", "Color": "Color", "CPU": "CPU", "C": "C", "C3po": "C3po", "": ""} {
		if got := ComponentName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestModComponent(t *testing.T) {
	g, top, _ := diamond()
	for name, want := range map[string]string{
		"CTransform":    "tnx:Transform",
		"Color":         "base:Color",
		"tnx:CColor":    "tnx:Color",
		"Mana":          "top:Mana",
		"top:Mana":      "top:Mana",
		"right:CHealth": "right:Health",
		"Health":        `write "left:Health" or "right:Health"`,
		"mana":          `did you mean "Mana"?`,
	} {
		if got := outcome(top.Component(name)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if got := outcome(g.Mods[0].Component("Health")); !strings.Contains(got, "add left to depends") {
		t.Errorf("a dependant's component gave %s", got)
	}
}

func TestEntity(t *testing.T) {
	g, _, hero := diamond()
	for name, want := range map[string]string{
		"CTransform":    "tnx:Transform",
		"Health":        "left:Health",
		"left:Health":   "left:Health",
		"right:CHealth": "right:Health",
		"Helth":         `did you mean "Health"?`,
		"Wings":         "expected one of: Transform, Health",
	} {
		if got := outcome(hero.Component(name)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	left, right, mana := g.Components[3], g.Components[4], g.Components[5]
	if hero.Key(left) != "Health" || hero.Key(right) != "right:Health" {
		t.Errorf("the keys are %s and %s", hero.Key(left), hero.Key(right))
	}
	if !hero.Has(left) || !hero.Has(right) || hero.Has(mana) {
		t.Error("Has disagrees with Components")
	}
	if !hero.Is(hero) || !hero.Is(hero.Parent) || hero.Parent.Is(hero) {
		t.Error("Is disagrees with Parent")
	}
}

func TestLookupsDoNotAllocate(t *testing.T) {
	_, top, hero := diamond()
	allocations := testing.AllocsPerRun(10, func() {
		transform, err1 := top.Component("CTransform")
		_, err2 := top.Entity("base:Being")
		health, err3 := hero.Component("right:CHealth")
		mode, err4 := transform.Field("Mode")
		on, err5 := mode.Member("on")
		if errors.Join(err1, err2, err3, err4, err5) != nil || on != 1 || !hero.Has(health) || hero.Key(health) != "right:Health" {
			t.Error("a lookup failed")
		}
	})
	if allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestReadFile(t *testing.T) {
	m := &Mod{Name: "m", Files: fstest.MapFS{
		"ai/wolf.lua": {Data: []byte("howl")},
		"pipe":        {Mode: fs.ModeNamedPipe},
		"big":         {Data: make([]byte, maxFileSize+1)},
	}}
	if data, err := m.ReadFile("./ai/wolf.lua"); err != nil || string(data) != "howl" {
		t.Errorf("got %q, %v", data, err)
	}
	for name, want := range map[string]string{
		"ai/Wolf.lua": `did you mean "ai/wolf.lua"?`,
		"ai/../../x":  "outside mod m",
		"ai/wlof.lua": `did you mean "ai/wolf.lua"?`,
		"pipe/x":      `has no file "pipe/x"`,
		"pipe":        "not an ordinary file",
		".":           "not an ordinary file",
		"big":         "at most 67108864",
	} {
		if m.HasFile(name) != (name == "big") {
			t.Errorf("%s: HasFile disagrees with ReadFile", name)
		}
		_, err := m.ReadFile(name)
		if d, ok := errors.AsType[*diag.Diagnostic](err); !ok || !strings.Contains(d.Render(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
