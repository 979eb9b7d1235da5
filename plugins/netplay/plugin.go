package netplay

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// Plugin lets a session follow an App's ticks. It gives scripts nothing. The zero value is ready to add.
type Plugin struct {
	// session is nil until one adopts the App.
	session *Session
	// last is the tick that was published last, and highest the latest ever.
	last, highest storage.Tick
}

// Name returns "netplay".
func (*Plugin) Name() string { return "netplay" }

// Build listens for the end of each tick.
func (p *Plugin) Build(r *framework.Registry) error {
	r.OnPublish(p.published)
	return nil
}

// Stats returns those of the App's session, if it is in one.
func (p *Plugin) Stats() (Stats, bool) {
	if p.session == nil {
		return Stats{}, false
	}
	return p.session.Stats(), true
}

func (p *Plugin) published(app *framework.App) error {
	s, tick := p.session, app.Tick()
	if s == nil {
		return nil
	}
	if tick <= p.last {
		s.stats.Rollbacks++
	}
	if tick <= p.highest {
		s.stats.RedoneTicks++
	}
	p.last, p.highest = tick, max(p.highest, tick)
	s.role.hashed(tick, uint32(app.TickHash()))
	return nil
}
