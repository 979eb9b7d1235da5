package character

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
)

// Plugin adds CCharacter, and to a game that uses it the system "character" and the hook on_bump. The zero
// value is ready to add to an App. It needs the physics plugin, and must come before the scripting one.
type Plugin struct{}

// Name returns "character".
func (*Plugin) Name() string { return "character" }

// Build adds the component. All else waits for a type that has it.
func (*Plugin) Build(r *framework.Registry) error {
	r.Feature(framework.Feature{Definitions: definition, Enable: func() {
		r.OnLoad(func(app *framework.App) error { return load(r, app) })
	}})
	return nil
}

func load(r *framework.Registry, app *framework.App) error {
	component, err := app.Game().Builtin.Component("Character")
	if err != nil {
		return err
	}
	types := app.Query([]*schema.Component{component}, nil).Types()
	if len(types) == 0 {
		return nil
	}
	if faults := check(app, types, component); faults != nil {
		return faults
	}
	return install(r, app)
}

func install(r *framework.Registry, app *framework.App) (err error) {
	world, ok := framework.PluginOf[*physics.Plugin](app)
	if !ok {
		return diag.Errorf(diag.Pos{}, "characters need physics, which this runner lacks").WithHint("add physics.Plugin to its plugins")
	}
	engine := app.Game().Engine
	c := &controller{app: app, gravity: vec(engine.Gravity[0], engine.Gravity[1], engine.Gravity[2])}
	c.characters, err = framework.BindComponent[fields](app, "Character")
	if err != nil {
		return err
	}
	if err := c.bodies.open(app); err != nil {
		return err
	}
	c.mover = mover{
		probe:     probe{world: world},
		dt:        float64(engine.PhysicsInterval) / float64(engine.TickRate),
		hasOneWay: slices.ContainsFunc(c.bodies.Types(), func(t *storage.Type) bool { return app.Rows(app.Definition(t), "OneWay.") != nil }),
		yields: func(h storage.Handle) bool {
			_, ok := c.bodies.pushable(h)
			return ok
		},
	}
	c.onBump = framework.Hook{
		Name: "on_bump", Doc: "a character has landed on a body or been stopped by it. Both hear, and the normal points from the other to this one.",
		Params: []framework.Param{
			{Name: "other", Type: "tnx.AnyEntity"},
			{Name: "bump", Type: "{ point: " + args.VectorType + ", normal: " + args.VectorType + ", speed: number }"},
		},
	}
	r.Hook(&c.onBump)
	r.System(framework.System{Name: "character", Phase: framework.Physics, After: []string{"physics"}, Run: c.step})
	return nil
}
