package audio

import (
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
			{Name: "opts", Type: "{ volume?: number, loop?: boolean, pitch?: number, pan?: number }", Optional: true},
		},
		Returns: "number",
	}, {
		Name: "sound.stop", Run: p.stop, Doc: "Stops a sound. It does nothing for nil, or for a sound that has ended.",
		Params: []framework.Param{{Name: "sound", Type: "number", Optional: true}},
	}}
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
	o := args.ReadOptions(c.Arg(1), `tnx.sound.play("jump.wav", { volume = 0.5 })`, "volume", "loop", "pitch", "pan")
	if c.Arg(0).Kind() != state.KindString {
		o.Fail("the path of a sound must be a string, not %s", args.Describe(c.Arg(0)))
	}
	s := sound{cue: readCue(c.Arg(0).Text(), o)}
	s.loop = o.Bool("loop", false)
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

func (p *Plugin) stop(c framework.Call) (state.Value, error) {
	v := c.Arg(0)
	if err := checkCaller(c, "tnx.sound.stop"); err != nil || v.Kind() == state.KindNil {
		return state.Value{}, err
	}
	id, ok := readID(v)
	switch {
	case !ok:
		return state.Value{}, refuse("pass what tnx.sound.play returned", "tnx.sound.stop takes a sound, not %s", args.Describe(v))
	case c.Cosmetic && !id.cosmetic():
		return state.Value{}, refuse("add a temporal component to the entity, or stop the sound from the main script",
			"cosmetic code cannot stop a sound that the simulation played")
	}
	if !p.loops.remove(id) {
		p.requests.stop(id)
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
