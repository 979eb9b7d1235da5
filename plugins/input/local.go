package input

import (
	"slices"
	"sync"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// local is the local player's input as client scripts see it. It is sampled in every new tick, and
// shown at each of their updates, so that a tap between two of those is not lost.
type local struct {
	gathered, shown map[string]reading
	sampled         storage.Tick
	// restoredAt is the tick of the save that the world has started from, or 0.
	restoredAt storage.Tick
	pointer    Pointer
	wheel      [2]float64
	capture    scriptCapture

	// mutex guards turned, which is how far the wheel has gone since the last update.
	mutex  sync.Mutex
	turned [2]float64
}

func (p *Plugin) wheelFunction() framework.Function {
	return framework.Function{
		Name: "input.wheel", Doc: "Returns how far the mouse wheel has turned since the client script's last update: up, and then to the side.",
		Returns: "number, number", Unpack: true,
		Run: func(c framework.Call) (state.Value, error) {
			return c.Results(state.Number(p.local.wheel[1]), state.Number(p.local.wheel[0])), nil
		},
	}
}

func (p *Plugin) buildLocal(r *framework.Registry) {
	r.OnLoad(func(app *framework.App) error {
		p.openBindings(app)
		if slices.ContainsFunc(app.Game().Mods, func(m *schema.Mod) bool { return m.Client.Path != "" }) {
			p.local.gathered, p.local.shown = map[string]reading{}, map[string]reading{}
			p.local.restoredAt = -1
			r.OnPublish(func(*framework.App) error {
				if p.local.restoredAt < 0 {
					p.local.restoredAt = app.Tick()
				}
				p.sample()
				return nil
			})
			r.OnClientUpdate(p.show)
		}
		return nil
	})
}

// localControls returns the local player's as they are now.
func (p *Plugin) localControls() framework.Controls {
	peer := p.app.Peer()
	if peer.Input != nil || peer.Player == 0 {
		return peer.Input
	}
	return p.app.Input(p.app.Tick(), peer.Player)
}

// sample passes over a tick that it has seen.
func (p *Plugin) sample() {
	l := &p.local
	if p.app.Tick() <= l.sampled {
		return
	}
	l.sampled = p.app.Tick()
	controls := p.localControls()
	for _, a := range p.actions {
		now := l.gathered[a.Control].then(controls[a.Control])
		// What is held through a load is no new press, or the key that loads would do so for ever.
		if l.restoredAt > 0 && l.sampled <= l.restoredAt+1 {
			now = reading{value: now.value}
		}
		l.gathered[a.Control] = now
	}
}

func (p *Plugin) show() {
	p.sample()
	p.showCapture()
	l := &p.local
	for name, r := range l.gathered {
		l.shown[name], l.gathered[name] = r, reading{value: r.value}
	}
	l.pointer = pointerIn(p.localControls())
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.wheel, l.turned = l.turned, [2]float64{}
}

// asksForLocal reports whether a call, with this for its player, is a client script's about its own.
func asksForLocal(c framework.Call, player state.Value) bool {
	return c.Client && (player.Kind() == state.KindNil || player.Number() == float64(c.App.Peer().Player))
}

// Scroll turns the local mouse wheel, which only client scripts can read. Up is positive y. It is safe on any goroutine.
func (p *Plugin) Scroll(x, y float64) {
	p.local.mutex.Lock()
	defer p.local.mutex.Unlock()
	p.local.turned[0] += x
	p.local.turned[1] += y
}
