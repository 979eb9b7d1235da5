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
	// { path, volume, pitch, pan }. The last is not saved, since the scripts start again after a load.
	tables [3]*state.Table
	// changed and rewound say what has happened since the Mixer was last told.
	changed, rewound bool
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
	entry.Set(state.String("volume"), state.Number(s.volume))
	entry.Set(state.String("pitch"), state.Number(s.pitch))
	entry.Set(state.String("pan"), state.Number(s.pan))
	table.Set(s.id.value(), entry.Value())
	l.changed = true
}

func (l *loops) remove(id soundID) (found bool) {
	table := l.table(id, false)
	found = table.Get(id.value()).Kind() != state.KindNil
	if found {
		table.Set(id.value(), state.Value{})
		l.changed = true
	}
	return found
}

// endCosmetic stops the cosmetic loops at the end of a scene, which removes every entity that could.
func (l *loops) endCosmetic() {
	for id := range l.tables[1].All() {
		l.tables[1].Set(id, state.Value{})
		l.changed = true
	}
}

// list returns the loops that can be played. A save may hold anything, and may name a
// file that has gone since, so each entry is checked as a script's call is.
func (l *loops) list(app *framework.App, from *clipCache) (playable []sound) {
	for _, table := range l.tables {
		room := maxLoops
		for key, entry := range table.All() {
			o := args.ReadOptions(entry, "", "path", "volume", "pitch", "pan")
			c := readCue(o.Get("path").Text(), o)
			id, ok := readID(key)
			if !ok || o.Err() != nil || !strings.Contains(c.path, ":") || room == 0 {
				continue
			}
			c.loop, room = true, room-1
			if clip, err := from.find(nil, c.path); err != nil {
				l.warn(app, c.path, err.Error())
			} else {
				playable = append(playable, sound{c, id, clip})
			}
		}
	}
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
