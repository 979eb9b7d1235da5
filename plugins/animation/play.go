package animation

import (
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/storage"
)

// Options says how to play a clip. What is left out is the default for a new clip, and stays as it is for the same one.
type Options struct {
	// Speed is 1 by default. A negative one plays backwards.
	Speed *float32
	Loop  Loop
	// Restart starts the clip again if it is the entity's already.
	Restart bool
	// Fade is the seconds that a model takes to leave its last clip. It is the entity's Animation.Fade by default.
	Fade *float32
}

func (p *Plugin) require(e storage.Entity) (*player, error) {
	if pl := p.playerOf(e); pl != nil {
		return pl, nil
	}
	return nil, diag.Errorf(diag.Pos{}, "the entity has no component Animation").WithHint(`add "CAnimation" to the components of its type`)
}

// Play gives an entity a clip of its Source, or with "" none. The clip that it has already goes on, or stays at its end.
func (p *Plugin) Play(e storage.Entity, clip string, o Options) error {
	pl, err := p.require(e)
	if err != nil {
		return err
	}
	was := pl.read(e)
	b := was
	b.clip = p.app.Store().Intern(clip)
	if c := pl.lookUp(&b); clip != "" && c.err != nil {
		return pl.fault(c)
	}
	if b.clip != was.clip {
		b.speed, b.loop = 1, LoopDefault
	}
	if o.Speed != nil {
		b.speed = *o.Speed
	}
	if o.Restart {
		b.playing = 0
	}
	if o.Loop != LoopDefault && o.Loop != b.loop {
		if clip != "" && b.clip == b.playing { // The laps so far must not count towards an end.
			b.settle(pl.lookUp(&b).clip, p.clock())
		}
		b.loop = o.Loop
	}
	if b == was && b.clip == b.playing {
		return nil
	}
	b.fade = o.Fade
	_, err = pl.refresh(e, b, false)
	return err
}

// A Position is how far an entity is in its clip. It is the zero one if there is no clip.
type Position struct {
	// Seconds goes from 0 to Length, and neither depends on the speed.
	Seconds, Length float64
	// Frame counts the clip's own frames, from 1.
	Frame int
}

// Position returns an entity's. Unlike MeshRef.Frame, it is simulation state.
func (p *Plugin) Position(e storage.Entity) (Position, error) {
	pl, err := p.require(e)
	if err != nil {
		return Position{}, err
	}
	b, at := pl.read(e), p.clock()
	c := pl.lookUp(&b)
	if c.err != nil {
		return Position{}, nil //nolint:nilerr // Nothing plays, and the system says why.
	}
	if b.unsettled(at) {
		b.settle(c.clip, at)
	}
	seconds := b.time(c.clip, at)
	return Position{seconds, c.length, c.index(seconds) + 1}, nil
}
