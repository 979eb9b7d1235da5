package audio

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
)

// Plugin adds tnx.sound. A run without sound needs it too, since scripts call it and
// saves hold its loops.
type Plugin struct {
	// Mixer is nil for a silent run.
	Mixer *Mixer

	clips    *clipCache
	loops    loops
	requests requests
	online   onlineShots
}

// Name returns "audio".
func (*Plugin) Name() string { return "audio" }

// Build adds the script functions, and arranges for the Mixer to follow the game.
func (p *Plugin) Build(r *framework.Registry) error {
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.OnLoad(p.load)
	r.OnLiteral(func(l framework.Literal) error { return p.clips.preload(l) })
	r.OnPublish(p.published)
	r.OnLoad(func(app *framework.App) error {
		if app.Online() && p.Mixer != nil {
			p.online.attach(r, p.Mixer)
		}
		return nil
	})
	r.OnSceneEnd(p.loops.endCosmetic)
	r.OnRewind(func() { p.requests, p.loops.changed, p.loops.rewound = requests{}, true, true })
	return nil
}

func (p *Plugin) load(app *framework.App) error {
	const name = "audio.loops"
	p.clips = newClipCache(app.Game())
	p.loops = loops{tables: [...]*state.Table{app.State(name, false), app.State(name, true), new(state.Journal).NewTable()}, changed: true}
	return nil
}

func (p *Plugin) published(app *framework.App) error {
	if p.Mixer != nil && app.Online() {
		p.online.take(&p.requests)
	} else if p.Mixer != nil {
		p.requests.deliver(app, p.Mixer)
	}
	p.requests = requests{}
	// The earlier ticks of a resimulation would restart a loop that began after them.
	if p.loops.changed && !app.Redoing() {
		// Even a silent run finds the files, so that it fills the cache as any other does.
		wanted := p.loops.list(app, p.clips)
		if p.Mixer != nil {
			p.Mixer.setLoops(wanted, p.loops.rewound)
		}
		p.loops.changed, p.loops.rewound = false, false
	}
	return nil
}
