// Package particles adds [particles.NAME], CEmitter and tnx.particles. A game has them only if a mod has the table.
//
// A particle is a cosmetic entity of the type EParticle, so it is drawn as any other is, and no rollback
// touches it. The arenas grow by maxParticles, and so particles never take the room of a game's own entities.
//
//	CEmitter ─────────── each new tick ───────────────────────┬─▶ spawn ─▶ move, fade ─▶ destroy
//	Burst ─▶ framework.Effects ─ once its tick stands ─▶ due ─┘
package particles

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// maxParticles is how many can live at once.
const maxParticles = 1 << 16

const definitions = `
[component.CEmitter]
tier = "volatile"
fields.Effect = "name"
fields.Rate = { type = "f32", default = 1 }

[component.CParticle]
tier = "volatile"
fields.Effect = "name"
fields.Age = "f32"
fields.Lifetime = "f32"
fields.VelX = "f32"
fields.VelY = "f32"
fields.VelZ = "f32"

[entity.EParticle]
components = ["CVisualTransform", "CMeshRef", "CColor", "CScale", "CParticle"]
entities_per_chunk = 1024
`

// Plugin adds particles. It must come before the scripting plugin.
type Plugin struct {
	app *framework.App
	// effects has those of each name in load order, and byID each under the Name of its "mod:name".
	effects map[string][]*effect
	order   []*effect
	byID    map[storage.Name]*effect

	emitterField *schema.Field
	emitters     []*emitterType
	pool         pool
	bursts       bursts
	// warned has the lines that the log has had.
	warned map[string]bool
}

// Name returns "particles".
func (*Plugin) Name() string { return "particles" }

// Build claims [particles].
func (p *Plugin) Build(r *framework.Registry) error {
	p.effects, p.byID, p.warned = map[string][]*effect{}, map[storage.Name]*effect{}, map[string]bool{}
	r.Feature(framework.Feature{
		Table: "particles", Schema: tableSchema(), Definitions: definitions, Room: maxParticles,
		Names: []string{"CEmitter", "tnx.particles"}, Read: p.readTable, Enable: func() { p.enable(r) },
	})
	return nil
}

func (p *Plugin) enable(r *framework.Registry) {
	r.Function(p.burstFunction())
	p.bursts.attach(r)
	r.System(framework.System{Name: "particles", Phase: framework.Update, Stage: framework.ClientHooks, Run: p.tick})
	r.OnLiteral(p.checkLiteral)
	r.OnLoad(func(app *framework.App) error {
		p.app, p.emitterField = app, builtinField(app, "Emitter", "Effect")
		p.pool.open(p)
		p.findEmitters()
		for _, e := range p.order {
			e.bind(r, app)
			p.byID[e.id] = e
		}
		if faults := p.checkDefinitions(); len(faults) > 0 {
			return faults
		}
		return nil
	})
}

func (p *Plugin) tick(app *framework.App) error {
	if app.Redoing() {
		return nil
	}
	p.pool.advance()
	// Bursts come first, since a missing one is noticed, and a thinner stream is not.
	for _, b := range p.bursts.take() {
		if err := p.pool.spawn(b.effect, b.origin, b.count); err != nil {
			return err
		}
	}
	for _, t := range p.emitters {
		if err := p.emit(t); err != nil {
			return err
		}
	}
	return nil
}

// Count returns how many particles are alive.
func (p *Plugin) Count() int {
	if p.app == nil {
		return 0
	}
	return p.pool.stored.Len()
}

// Driver returns the function with which a mod's test counts them, if the game has any.
func (p *Plugin) Driver() []framework.Function {
	if p.app == nil {
		return nil
	}
	return []framework.Function{{
		Name: "particles", Doc: "Returns how many particles are alive.", Returns: "integer",
		Run: func(framework.Call) (state.Value, error) { return state.Number(float64(p.Count())), nil },
	}}
}

func (p *Plugin) warn(message, hint string) {
	const most = 100
	if !p.warned[message] && len(p.warned) < most {
		p.warned[message] = true
		p.app.Log().Warn().Str("hint", hint).Msg(message)
	}
}

func builtinField(app *framework.App, component, field string) *schema.Field {
	c, _ := app.Game().Builtin.Component(component) // The engine or this plugin defines it.
	f, _ := c.Field(field)
	return f
}
