package audio

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/preferences"
)

// A bus is a group of sounds whose volume the player chooses. The master's applies to all.
type bus int

const (
	effectsBus bus = iota
	musicBus
	masterBus
)

var busNames = [...]string{"effects", "music", "master", "voice", "ambience", "interface"}

// volumes has one for each bus, from 0 to 1.
type volumes [len(busNames)]float64

// volumesSection is where the preferences keep them.
const volumesSection = "volumes"

func unknownBus(name state.Value) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "there is no bus %s", args.Describe(name)).WithHint(diag.Suggest(name.Text(), busNames[:]))
}

func readBus(name state.Value, o *args.Options) bus {
	i := slices.Index(busNames[:], name.Text())
	if i < 0 {
		o.Report(unknownBus(name))
	}
	return bus(max(i, 0))
}

func checkBusLiteral(l framework.Literal) error {
	if l.Function != "sound.volume" && l.Function != "sound.set_volume" || l.Arg != 0 || slices.Contains(busNames[:], l.Text) {
		return nil
	}
	d := unknownBus(state.String(l.Text))
	d.Severity = diag.Warning
	return d
}

// gain returns what a bus's sounds are multiplied by.
func (m *Mixer) gain(b bus) float64 {
	switch v := m.volumes.Load(); {
	case v == nil:
		return 1
	case b == masterBus:
		return v[b]
	default:
		return v[b] * v[masterBus]
	}
}

func (p *Plugin) loadVolumes(app *framework.App) {
	chosen := preferences.Get[map[string]float64](preferences.Of(app), volumesSection)
	for b, name := range busNames {
		p.volumes[b] = 1
		if v, ok := chosen[name]; ok {
			p.volumes[b] = min(max(v, 0), 1)
		}
	}
	p.applyVolumes()
}

func (p *Plugin) applyVolumes() {
	if p.Mixer != nil {
		p.Mixer.volumes.Store(new(p.volumes))
	}
}

func (p *Plugin) busFunctions() []framework.Function {
	named := framework.Param{Name: "bus", Type: "string", Choices: func(*schema.Mod) []string { return busNames[:] }}
	return []framework.Function{{
		Name: "sound.volume", Params: []framework.Param{named}, Returns: "number", Doc: "Returns the volume that this player has chosen for a bus, from 0 to 1.",
		Run: func(c framework.Call) (state.Value, error) {
			o := args.ReadOptions(state.Value{}, "")
			b := readBus(c.Arg(0), o)
			return state.Number(p.volumes[b]), o.Err()
		},
	}, {
		Name: "sound.set_volume", Run: p.setVolume, Cost: playCost, Params: []framework.Param{named, {Name: "volume", Type: "number"}},
		Doc: "Sets a bus's volume for this player, from 0 to 1. It is kept between runs.",
	}}
}

func (p *Plugin) setVolume(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(state.Value{}, `tnx.sound.set_volume("music", 0.5)`)
	b, volume := readBus(c.Arg(0), o), min(max(o.Finite("the volume", c.Arg(1)), 0), 1)
	if err := cmp.Or(checkCaller(c, "tnx.sound.set_volume"), o.Err()); err != nil || p.volumes[b] == volume {
		return state.Value{}, err
	}
	p.volumes[b] = volume
	p.applyVolumes()
	chosen := map[string]float64{}
	for b, name := range busNames {
		if p.volumes[b] != 1 {
			chosen[name] = p.volumes[b]
		}
	}
	return state.Value{}, preferences.Set(preferences.Of(c.App), volumesSection, chosen)
}
