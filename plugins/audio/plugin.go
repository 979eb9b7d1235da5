package audio

import (
	"maps"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
)

// Plugin adds tnx.sound. A run without sound needs it too, since scripts call it and
// saves hold its loops.
type Plugin struct {
	// Mixer is nil for a silent run.
	Mixer *Mixer
	// Thorough makes loading decode a long sound to its end, and refuse one that is damaged anywhere.
	Thorough bool

	clips    *clipCache
	loops    loops
	requests requests
	backlog  backlog
	online   onlineShots
	volumes  volumes

	warnedOfBareFade bool
}

// Name returns "audio".
func (*Plugin) Name() string { return "audio" }

// Build adds the script functions, and arranges for the Mixer to follow the game.
func (p *Plugin) Build(r *framework.Registry) error {
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.Feature(framework.Feature{Enable: func() {
		r.Function(p.setFunction())
		for _, f := range p.busFunctions() {
			r.ClientFunction(f)
		}
	}})
	r.OnLoad(p.load)
	r.OnLiteral(checkBusLiteral)
	r.OnLiteral(func(l framework.Literal) error { return p.clips.preload(l) })
	r.OnPublish(p.published)
	r.OnLoad(func(app *framework.App) error {
		if app.Online() && p.Mixer != nil {
			p.online.attach(r, p.Mixer, &p.backlog)
		}
		r.OnPublish(p.deliver)
		return nil
	})
	r.OnSceneEnd(p.loops.endCosmetic)
	r.OnRewind(func() { p.requests, p.loops.changed, p.loops.rewound = requests{}, true, true })
	return nil
}

func (p *Plugin) load(app *framework.App) error {
	const name = "audio.loops"
	p.clips, p.backlog.stops = newClipCache(app.Game(), p.Thorough), stops{}
	p.loadVolumes(app)
	p.loops = loops{
		tables: [...]*state.Table{app.State(name, false), app.State(name, true), new(state.Journal).NewTable()},
		fresh:  map[soundID]*sound{}, changed: true,
	}
	return nil
}

// published takes the requests of a tick that stands.
func (p *Plugin) published(app *framework.App) error {
	asked := p.requests
	p.requests = requests{}
	if p.Mixer == nil {
		return nil
	}
	maps.Copy(p.backlog.stops, asked.stops)
	p.backlog.changes = append(p.backlog.changes, asked.changes...)
	if app.Online() {
		p.online.take(asked.shots, &p.backlog)
	} else {
		p.backlog.takeOffline(app, asked.shots)
	}
	return nil
}

// deliver waits for the present, since the earlier ticks of a resimulation would restart a loop that began after them.
func (p *Plugin) deliver(app *framework.App) error {
	if app.Redoing() {
		return nil
	}
	if p.loops.changed {
		// Even a silent run finds the files, so that it fills the cache as any other does.
		wanted := p.loops.list(app, p.clips)
		if p.Mixer != nil {
			p.Mixer.setLoops(wanted, p.backlog.stops, p.loops.rewound)
		}
		p.loops.changed, p.loops.rewound = false, false
	}
	if p.Mixer == nil {
		return nil
	}
	p.backlog.deliver(p.Mixer)
	for _, s := range p.Mixer.takeFaults() {
		p.clips.reportFault(app, s)
	}
	return nil
}
