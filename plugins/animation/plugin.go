// Package animation plays named clips on entities: [animation.NAME], CAnimation, tnx.animation and
// on_animation_end. A game has them only if a mod has the table.
//
// A playing clip is a line through time, and so writes no simulation state until something changes:
//
//	seconds = Offset + (now - Start) × Rate
//
// Scripts say what they want in Clip and Speed. Where those differ from Playing and Rate, a new line is
// drawn from the present. The frame that is shown follows from the line, and goes into MeshRef.
//
// For a model's clip nothing is written at all: the renderer follows the line itself, for each picture. The tick
// works out a pose only for the bones that a child with CBone follows.
package animation

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/model"
	"github.com/tnxrun/tnx/storage"
)

const definitions = `
[component.CAnimation.fields]
Source = "name"
Clip = "name"
Speed = { type = "f32", default = 1 }
Loop = { type = "enum", values = ["default", "always", "never"] }
Done = "bool"
Playing = "name"
Rate = "f32"
Start = "u32"
Offset = "f32"
Fade = { type = "f32", default = 0.2 }
From = "name"
FromOffset = "f32"
FromRate = "f32"
FromLoop = { type = "enum", values = ["default", "always", "never"] }
FromWeight = "f32"
Changed = "u32"
Fading = "f32"
`

// Plugin adds animation. It must come before the scripting plugin.
type Plugin struct {
	app      *framework.App
	declared []declaration
	// rangeRoom is how many more frames from and to may give.
	rangeRoom int
	// sources has those of each name, in load order. named has the names of all their clips, unless broken is set.
	sources map[string][]*source
	named   map[string]bool
	broken  bool

	sourceField, clipField, boneField *schema.Field
	// players is by the index of a type, and nil where that has no CAnimation.
	players []*player
	// followers is the same for CBone.
	followers []*follower
	ended     framework.Hook
	// newborn has the entities that were spawned since the system ran, and finished those whose hook is due.
	newborn  []storage.Handle
	finished []ending
}

// Name returns "animation".
func (*Plugin) Name() string { return "animation" }

// Build claims [animation].
func (p *Plugin) Build(r *framework.Registry) error {
	p.sources, p.named, p.rangeRoom = map[string][]*source{}, map[string]bool{}, maxFrames
	r.Feature(framework.Feature{
		Table: "animation", Schema: tableSchema(), Definitions: definitions + boneDefinition, Neutral: []string{"Animation", "Bone"},
		Names: []string{"CAnimation", "CBone", "tnx.animation"}, Read: p.readTable, Enable: func() { p.enable(r) },
	})
	return nil
}

func (p *Plugin) enable(r *framework.Registry) {
	p.ended = framework.Hook{
		Name: "on_animation_end", Doc: "Runs when a clip that does not loop has played to its end.",
		Params: []framework.Param{{Name: "clip", Type: "string"}},
	}
	r.Hook(&p.ended)
	for _, f := range p.functions() {
		r.Function(f)
	}
	// It sees what all of the simulation's hooks have asked for, so the picture is of the same tick.
	r.System(framework.System{Name: "animation", Phase: framework.Update, Stage: framework.ClientHooks, WhilePaused: true, Run: p.tick})
	r.OnSpawn(p.spawned)
	r.OnPublish(func(*framework.App) error {
		p.newborn = p.newborn[:0]
		return nil
	})
	r.OnRewind(func() { p.newborn = p.newborn[:0] })
	r.OnLiteral(p.checkLiteral)
	r.OnLoad(func(app *framework.App) error { return p.load(r, app) })
}

func (p *Plugin) load(r *framework.Registry, app *framework.App) error {
	p.app, p.sourceField, p.clipField = app, builtinField(app, "Animation", "Source"), builtinField(app, "Animation", "Clip")
	l := loader{app: app, registry: r, files: asset.NewLibrary(app.Game(), sheetFormat(r)), room: maxFrames}
	p.boneField, l.models = builtinField(app, "Bone", "Name"), asset.NewLibrary(app.Game(), model.Skeletons)
	for _, d := range p.declared {
		l.build(d)
		p.broken = p.broken || d.broken
		for name := range d.clips {
			p.named[name] = true
		}
	}
	p.declared = nil
	for _, t := range app.Store().Types() {
		p.players, p.followers = append(p.players, newPlayer(p, t)), append(p.followers, newFollower(app, t))
	}
	if drawing, ok := framework.PluginOf[*render.Plugin](app); ok && drawing.Scene() != nil {
		drawing.Scene().SetAnimator((&animator{p, map[modelClipKey]*clip{}}).animate)
	}
	l.faults = append(l.faults, p.checkDefinitions()...)
	if len(l.faults) > 0 {
		return l.faults
	}
	return nil
}
