package wire

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// Never is later than any tick of a session.
const Never storage.Tick = 1 << 48

const (
	maxControls = 1 << 16
	maxItems    = 4096
	maxEntries  = math.MaxInt32
)

func (c *codec) tick(t *storage.Tick) { number(c, t, Never) }

// since codes a tick as its distance from an earlier one.
func (c *codec) since(t *storage.Tick, earlier, most storage.Tick) {
	distance := *t - earlier
	number(c, &distance, most)
	*t = earlier + distance
}

func (m *Hello) fields(c *codec) {
	number(c, &m.Protocol, math.MaxInt32)
	if m.Protocol != Protocol { // The rest may have another shape.
		c.rest(new([]byte))
		return
	}
	c.text(&m.Engine)
	list(c, &m.Plugins, maxItems, func(name *string, c *codec) { c.text(name) })
	list(c, &m.Mods, maxItems, func(m *Mod, c *codec) {
		c.text(&m.Name)
		c.text(&m.Version)
		fixed(c, &m.Hash)
	})
	fixed(c, &m.Spectate)
	number(c, &m.Seat, MaxPlayers)
	fixed(c, &m.Token)
	c.tick(&m.LastTick)
}

func (m *Welcome) fields(c *codec) {
	number(c, &m.Seat, MaxPlayers)
	fixed(c, &m.Token)
	number(c, &m.Applied, maxEntries)
	fixed(c, &m.Checksum)
	fixed(c, &m.Sum)
	c.rest(&m.Save)
}

// The forms of a value, which share a number with its control. A button takes one byte, and a stick two or three.
const (
	atRest = iota
	pressed
	inSteps
	exact
	forms

	steps, maxSteps = 128, 1 << 24
)

func (v *Value) fields(c *codec) {
	form, scaled := exact, v.Value*steps
	switch {
	case v.Value == 0:
		form = atRest
	case v.Value == 1:
		form = pressed
	case scaled == math.Floor(scaled) && math.Abs(scaled) < maxSteps:
		form = inSteps
	}
	head := v.Control*forms + form
	number(c, &head, maxControls*forms)
	v.Control = head / forms
	switch head % forms {
	case pressed:
		v.Value = 1
	case inSteps:
		n := int(math.Abs(scaled))*2 + bit(scaled < 0)
		number(c, &n, 2*maxSteps)
		v.Value = float64(n/2*(1-n%2*2)) / steps
	case exact:
		fixed(c, &v.Value)
		c.require(!math.IsNaN(v.Value))
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (m *Entries) fields(c *codec) {
	number(c, &m.First, maxEntries)
	list(c, &m.List, maxItems, func(e *Entry, c *codec) {
		c.tick(&e.Tick)
		list(c, &e.Values, maxControls, (*Value).fields)
		list(c, &e.Commands, MaxCommands, (*Command).fields)
	})
}

// fields packs the usual move, which is one entry with a few values and no command, behind a single byte.
func (m *Move) fields(c *codec) {
	head := (len(m.Values)*2+bit(m.Applied != 1 || len(m.Commands) > 0))*MaxPlayers + m.Player - 1
	number(c, &head, maxControls*2*MaxPlayers)
	m.Player = head%MaxPlayers + 1
	items(c, &m.Values, head/MaxPlayers/2, (*Value).fields)
	if head/MaxPlayers%2 == 0 {
		m.Applied = 1
		return
	}
	number(c, &m.Applied, maxEntries)
	list(c, &m.Commands, MaxCommands, (*Command).fields)
}

func (m *Frames) fields(c *codec) {
	c.tick(&m.After)
	c.since(&m.Last, m.After, MaxTicks)
	fixed(c, &m.Sum)
	previous := m.After
	list(c, &m.List, MaxTicks, func(f *Frame, c *codec) {
		c.since(&f.Tick, previous+1, m.Last-previous-1)
		previous = f.Tick
		head := len(f.Moves)*2 + bit(f.Reseated)
		number(c, &head, MaxPlayers*2+1)
		f.Reseated = head%2 == 1
		if f.Reseated {
			fixed(c, &f.Seats)
		}
		items(c, &f.Moves, head/2, (*Move).fields)
	})
}

func (m *Update) fields(c *codec) {
	fixed(c, &m.Serial)
	fixed(c, &m.Echo)
	number(c, &m.Received, maxEntries)
	m.Frames.fields(c)
}

func (m *Status) fields(c *codec) {
	fixed(c, &m.Serial)
	fixed(c, &m.Stamp)
	fixed(c, &m.RoundTrip)
	fixed(c, &m.Ready)
	c.tick(&m.Verified)
	c.since(&m.Received, m.Verified, Never)
	m.Entries.fields(c)
}

func (m *Mismatch) fields(c *codec) {
	c.tick(&m.After)
	list(c, &m.Hashes, MaxTicks, func(hash *uint32, c *codec) { fixed(c, hash) })
	c.tick(&m.Oldest)
}

func (m *Evidence) fields(c *codec) {
	c.tick(&m.First)
	c.tick(&m.Tick)
	c.rest(&m.Save)
}

func (m *Finding) fields(c *codec) { c.text(&m.Text) }

func (m *End) fields(c *codec) {
	c.tick(&m.Tick)
	c.text(&m.Failure)
}

func (m *Bye) fields(c *codec) { c.text(&m.Reason) }
