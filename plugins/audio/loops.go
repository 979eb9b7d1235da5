package audio

import (
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
)

// maxLoops is for each side, so that cosmetic loops cannot crowd out the simulation's.
const maxLoops = 32

// loops holds the sounds that repeat.
type loops struct {
	// tables are the simulation's, the cosmetic side's and the client scripts'. Each maps an id to
	// { path, volume, pitch, pan }, with its bus and fades if it has any. The last is not saved, since the scripts start again after a load.
	tables [3]*state.Table
	// changed and rewound say what has happened since the Mixer was last told.
	changed, rewound bool
	// fresh has those that have been added since then.
	fresh map[soundID]*sound
	// warned spares the log a line in every tick.
	warned map[string]bool
}

func (l *loops) table(id soundID, client bool) *state.Table {
	if client || l.tables[2].Get(id.value()).Kind() != state.KindNil {
		return l.tables[2]
	}
	if id.cosmetic() {
		return l.tables[1]
	}
	return l.tables[0]
}

// add starts a loop, or drops it if there is no room. The oldest is likely to be the music,
// and an error would end a game over one torch too many.
func (l *loops) add(app *framework.App, s sound, client bool) {
	table := l.table(s.id, client)
	if table.Size() >= maxLoops {
		l.warn(app, s.path, "too many sounds are looping; stop those that are no longer needed")
		return
	}
	entry := table.Journal().NewTable()
	entry.Set(state.String("path"), state.String(s.path))
	if s.bus != effectsBus {
		entry.Set(state.String("bus"), state.String(busNames[s.bus]))
	}
	writeKnobs(entry, s)
	table.Set(s.id.value(), entry.Value())
	l.changed, l.fresh[s.id] = true, &s
}

func writeKnobs(entry *state.Table, s sound) {
	for k, spec := range knobSpecs {
		var fade state.Value
		if s.fades[k] > 0 {
			fade = state.Number(s.fades[k])
		}
		entry.Set(state.String(spec.name), state.Number(s.knobs[k]))
		entry.Set(state.String(spec.fadeKey), fade)
	}
}

// readEntry checks one as a script's call is checked, since a save may hold anything.
func readEntry(entry state.Value) (s sound, ok bool) {
	o := args.ReadOptions(entry, "", "path", "volume", "pitch", "pan", "bus", "volume_fade", "pitch_fade", "pan_fade")
	s.cue = readCue(o.Get("path").Text(), o)
	s.loop = true
	for k, spec := range knobSpecs {
		s.fades[k] = readFade(o, spec.fadeKey)
	}
	return s, o.Err() == nil && strings.Contains(s.path, ":")
}

func (l *loops) change(c change) (found bool) {
	entry := l.table(c.id, false).Get(c.id.value())
	s, found := readEntry(entry)
	was := s
	c.apply(&s)
	if found && s != was {
		writeKnobs(entry.Table(), s)
		l.changed = true
	}
	return found
}

func (l *loops) remove(id soundID) {
	table := l.table(id, false)
	if table.Get(id.value()).Kind() != state.KindNil {
		table.Set(id.value(), state.Value{})
		l.changed = true
	}
}

// endCosmetic stops the cosmetic loops at the end of a scene, which removes every entity that could.
func (l *loops) endCosmetic() {
	for id := range l.tables[1].All() {
		l.tables[1].Set(id, state.Value{})
		l.changed = true
	}
}

// list returns the loops that can be played. A save may name a file that has gone since.
func (l *loops) list(app *framework.App, from *clipCache) (playable []sound) {
	for _, table := range l.tables {
		room := maxLoops
		for key, entry := range table.All() {
			s, whole := readEntry(entry)
			id, ok := readID(key)
			if !ok || !whole || room == 0 {
				continue
			}
			room--
			clip, err := from.find(nil, s.path)
			if err != nil {
				l.warn(app, s.path, err.Error())
				continue
			}
			s.id, s.clip, s.played = id, clip, l.fresh[id]
			playable = append(playable, s)
		}
	}
	clear(l.fresh)
	return playable
}

func (l *loops) warn(app *framework.App, path, reason string) {
	if l.warned == nil {
		l.warned = map[string]bool{}
	}
	if !l.warned[reason] {
		l.warned[reason] = true
		app.Log().Warn().Str("sound", path).Str("reason", reason).Msg("a loop is not being played")
	}
}
