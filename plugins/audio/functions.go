package audio

import (
	"cmp"
	"math"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// playCost prices a play in instructions.
const playCost = 50

func (p *Plugin) functions() []framework.Function {
	return []framework.Function{{
		Name: "sound.play", Run: p.play, Cost: playCost, Doc: "Plays a WAV, Ogg Vorbis or MP3 file, and returns a sound for tnx.sound.stop.",
		Params: []framework.Param{
			{Name: "path", Type: "string"},
			{Name: "opts", Type: "{ volume?: number, loop?: boolean, pitch?: number, pan?: number, bus?: string, fade?: number }", Optional: true},
		},
		Returns: "number",
	}, {
		Name: "sound.stop", Run: p.stop, Doc: "Stops a sound. It does nothing for nil, or for a sound that has ended.",
		Params: []framework.Param{{Name: "sound", Type: "number", Optional: true}, {Name: "opts", Type: "{ fade?: number }", Optional: true}},
	}}
}

func (p *Plugin) setFunction() framework.Function {
	return framework.Function{
		Name: "sound.set", Run: p.set, Cost: playCost, Doc: "Changes a sound that is playing, over the seconds of fade.",
		Params: []framework.Param{{Name: "sound", Type: "number?"}, {Name: "opts", Type: "{ volume?: number, pitch?: number, pan?: number, fade?: number }"}},
	}
}

func refuse(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

func checkCaller(c framework.Call, function string) error {
	switch {
	case c.App.Tick() < 0:
		return refuse("call it from a hook, such as the main script's on_start", "%s cannot be called while scripts are loading", function)
	case c.ReadOnly:
		return refuse("call it from a tick hook, such as update", "%s cannot be called from a hook that only reads, such as draw", function)
	}
	return nil
}

func (p *Plugin) play(c framework.Call) (state.Value, error) {
	if err := checkCaller(c, "tnx.sound.play"); err != nil {
		return state.Value{}, err
	}
	o := args.ReadOptions(c.Arg(1), `tnx.sound.play("jump.wav", { volume = 0.5 })`, "volume", "loop", "pitch", "pan", "bus", "fade")
	if c.Arg(0).Kind() != state.KindString {
		o.Fail("the path of a sound must be a string, not %s", args.Describe(c.Arg(0)))
	}
	s := sound{cue: readCue(c.Arg(0).Text(), o)}
	s.loop, s.fades[volumeKnob] = o.Bool("loop", false), readFade(o, "fade")
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	var err error
	s.clip, err = p.clips.find(c.Mod, s.path)
	if err != nil {
		return state.Value{}, err
	}
	if !strings.Contains(s.path, ":") {
		s.path = c.Mod.Name + ":" + s.path
	}
	if p.clips.firstReport(s.clip) {
		c.App.Log().Warn().Str("sound", s.path).Str("reason", s.clip.loss.Error()).Msg("part of a sound is left out")
	}
	// Between ticks, the store's tick is the next one, to which the call then belongs.
	s.id = p.requests.newID(c.App.Store().Tick(), s.cue, c.Cosmetic)
	if s.loop {
		p.loops.add(c.App, s, c.Client)
	} else {
		p.requests.shots = append(p.requests.shots, s)
	}
	return s.id.value(), nil
}

// subject returns the sound that a function is to do something to, or 0 for nil.
func subject(c framework.Call, function, verb string) (soundID, error) {
	v := c.Arg(0)
	if err := checkCaller(c, function); err != nil || v.Kind() == state.KindNil {
		return 0, err
	}
	id, ok := readID(v)
	switch {
	case !ok:
		return 0, refuse("pass what tnx.sound.play returned", "%s takes a sound, not %s", function, args.Describe(v))
	case c.Cosmetic && !id.cosmetic():
		return 0, refuse("add a temporal component to the entity, or "+verb+" the sound from the main script",
			"cosmetic code cannot %s a sound that the simulation played", verb)
	}
	return id, nil
}

func (p *Plugin) stop(c framework.Call) (state.Value, error) {
	id, err := subject(c, "tnx.sound.stop", "stop")
	var options state.Value
	switch given := c.Arg(1); {
	case c.Mod.API < 2: // Older mods may pass anything, to no effect.
	case given.Table() != nil:
		options = given
	case given.Kind() == state.KindNumber && !p.warnedOfBareFade:
		p.warnedOfBareFade = true
		c.App.Log().Warn().Str("mod", c.Mod.Name).Str("hint", "to fade it out, write tnx.sound.stop(music, { fade = 2 })").
			Msg("tnx.sound.stop ignores a number after the sound")
	}
	o := args.ReadOptions(options, "tnx.sound.stop(music, { fade = 2 })", "fade")
	fade := readFade(o, "fade")
	if err := cmp.Or(err, o.Err()); err != nil || id == 0 {
		return state.Value{}, err
	}
	p.loops.remove(id)
	p.requests.stop(id, fade)
	return state.Value{}, nil
}

func (p *Plugin) set(c framework.Call) (state.Value, error) {
	id, err := subject(c, "tnx.sound.set", "change")
	o := args.ReadOptions(c.Arg(1), "tnx.sound.set(music, { volume = 0.2, fade = 1 })", "volume", "pitch", "pan", "fade")
	asked := change{id: id, knobs: readCue("", o).knobs, fade: readFade(o, "fade")}
	for k, spec := range knobSpecs {
		asked.given[k] = o.Get(spec.name).Kind() != state.KindNil
	}
	if err := cmp.Or(err, o.Err()); err != nil || id == 0 {
		return state.Value{}, err
	}
	if !p.loops.change(asked) {
		p.requests.changes = append(p.requests.changes, asked)
	}
	return state.Value{}, nil
}

func readID(v state.Value) (soundID, bool) {
	n := math.Abs(v.Number())
	if n >= 1 && n <= maxID && n == math.Floor(n) {
		return soundID(v.Number()), true
	}
	return 0, false
}
