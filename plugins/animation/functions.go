package animation

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

const (
	playName    = "animation.play"
	playExample = `tnx.animation.play(self, "run", { speed = 2 })`
	// callCost prices a call in instructions.
	callCost = 20
	maxSpeed = 1000
	maxFade  = 1000
)

func (p *Plugin) functions() []framework.Function {
	entity := framework.Param{Name: "entity", Type: "tnx.Entity"}
	return []framework.Function{{
		Name: playName, Run: p.play, Cost: callCost, Purity: framework.Pure,
		Doc:    "Plays a clip. The one that the entity has already goes on, unless restart is set.",
		Params: []framework.Param{entity, {Name: "clip", Type: "string"}, {Name: "opts", Type: "table", Optional: true}},
		Options: []framework.Param{
			{Name: "speed", Type: "number", Optional: true}, {Name: "loop", Type: "boolean", Optional: true}, {Name: "restart", Type: "boolean", Optional: true},
			{Name: "fade", Type: "number", Optional: true},
		},
	}, {
		Name: "animation.time", Cost: callCost, Purity: framework.Pure, Unpack: true, Params: []framework.Param{entity}, Returns: "number, number",
		Doc: "Returns the seconds into the entity's clip, and the clip's length.",
		Run: func(c framework.Call) (state.Value, error) {
			at, err := p.position(c, "local seconds, length = tnx.animation.time(self)")
			return c.Results(state.Number(at.Seconds), state.Number(at.Length)), err
		},
	}, {
		Name: "animation.frame", Cost: callCost, Purity: framework.Pure, Params: []framework.Param{entity}, Returns: "integer",
		Doc: "Returns which of its clip's frames the entity is at, from 1, or 0 if it has no clip.",
		Run: func(c framework.Call) (state.Value, error) {
			at, err := p.position(c, "if tnx.animation.frame(self) == 3 then strike() end")
			return state.Number(float64(at.Frame)), err
		},
	}}
}

// subject returns the entity that is a call's first argument.
func subject(c framework.Call, o *args.Options) storage.Entity {
	v := c.Arg(0)
	if v.Kind() != state.KindEntity {
		o.Fail("the first argument must be an entity, not %s", args.Describe(v))
		return storage.Entity{}
	}
	e, ok := c.App.Store().Lookup(v.Entity())
	if !ok {
		o.Report(diag.Errorf(diag.Pos{}, "the entity has been destroyed").WithHint("check e:alive() first"))
	}
	return e
}

func (p *Plugin) position(c framework.Call, example string) (Position, error) {
	o := args.ReadOptions(state.Value{}, example)
	e := subject(c, o)
	if o.Err() != nil {
		return Position{}, o.Err()
	}
	return p.Position(e)
}

func (p *Plugin) play(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(2), playExample, "speed", "loop", "restart", "fade")
	e, options := subject(c, o), Options{Restart: o.Bool("restart", false)}
	if c.Arg(1).Kind() != state.KindString {
		o.Fail("the clip must be a string, not %s", args.Describe(c.Arg(1)))
	}
	if o.Get("speed").Kind() != state.KindNil {
		options.Speed = new(float32(o.Number("speed", 1, -maxSpeed, maxSpeed)))
	}
	if o.Get("fade").Kind() != state.KindNil {
		options.Fade = new(float32(o.Number("fade", 0, 0, maxFade)))
	}
	if o.Bool("loop", false) {
		options.Loop = LoopAlways
	} else if !o.Bool("loop", true) {
		options.Loop = LoopNever
	}
	switch {
	case o.Err() != nil:
		return state.Value{}, o.Err()
	case c.ReadOnly:
		return state.Value{}, diag.Errorf(diag.Pos{}, "a clip cannot be played from a hook that only reads, such as draw").WithHint("play it in update")
	case c.Cosmetic && !e.Type().Cosmetic():
		return state.Value{}, diag.Errorf(diag.Pos{}, "cosmetic code cannot animate an entity of the simulation").
			WithHint("play it from the simulation, or animate a cosmetic child of the entity")
	}
	return state.Value{}, p.Play(e, c.Arg(1).Text(), options)
}
