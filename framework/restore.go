package framework

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// ErrLoss is the Cause of the diagnostic that lists what loading a save would lose.
var ErrLoss = errors.New("loading the save would lose data")

// A restoration is the work of fitting a save to the mods as they are now.
type restoration struct {
	*App
	save   *format.Save
	former *schema.Game
	// renamed maps the handles that did not survive to their entities' new ones, or to 0.
	renamed map[storage.Handle]storage.Handle
	losses  []string
}

// restore takes the place of tick 0.
func (a *App) restore(s *Save) error {
	r := &restoration{App: a, save: &s.file, former: s.Former, renamed: map[storage.Handle]storage.Handle{}}
	now, pos := &a.timeline.now, diag.Pos{File: s.name}
	now.elapsed, now.paused = s.file.Elapsed, s.file.Paused
	if a.Seed() == s.file.Seed {
		now.generators = s.file.Generators
	}
	err := r.restoreEntities()
	if err == nil {
		err = r.restoreState()
	}
	if full, ok := errors.AsType[*storage.FullError](err); ok {
		d := diag.From(a.explainFull(a.entities[full.Type.Index()], full))
		d.Pos, d.Message = pos, "the saved world does not fit: "+full.Error()
		return d
	} else if err != nil {
		return unreadable(s.name, "save", fmt.Errorf("it is corrupted: %w", err))
	}
	for _, changes := range s.file.Input {
		a.tracks = append(a.tracks, a.trackOf(changes))
	}
	a.store.Publish()
	a.timeline.first = s.file.Tick
	a.timeline.record(s.file.Tick, s.file.Tick)
	a.restored = true
	return r.verdict(pos)
}

// finishRestore is Start for a world that has a tick already. What has been done to
// its state since loading, such as bringing the profile up to date, joins that tick.
func (a *App) finishRestore() error {
	if !a.restored {
		return nil
	}
	a.restored = false
	a.timeline.record(a.Tick(), a.Tick())
	a.recording.begin(a)
	return notify(a.registry.onPublish, a)
}

// trackOf leaves out the values that no control can have any more. They are no loss,
// since input is not the world's.
func (a *App) trackOf(changes []format.Change) track {
	t := make(track, len(changes))
	for i, change := range changes {
		t[i] = sample{change.Tick, Controls{}}
		for _, c := range a.registry.controls {
			if v := change.Controls[c.Name]; v != 0 && v >= c.Min && v <= c.Max && (!c.Digital || v == float64(int64(v))) {
				t[i].controls[c.Name] = v
			}
		}
	}
	return t
}

func (r *restoration) lose(format string, args ...any) {
	r.losses = append(r.losses, fmt.Sprintf(format, args...))
}

// gone says that a definition is, or that its whole mod is.
func (r *restoration) gone(noun, name string) string {
	if owner, _, _ := strings.Cut(name, ":"); !r.hasMod(owner) {
		return fmt.Sprintf("mod %.80s is gone, with its %s %.200s", owner, noun, name)
	}
	return fmt.Sprintf("%s %.200s is gone", noun, name)
}

func (a *App) hasMod(name string) bool {
	return name == a.game.Builtin.Name || slices.ContainsFunc(a.game.Mods, func(m *schema.Mod) bool { return m.Name == name })
}

func (r *restoration) verdict(pos diag.Pos) error {
	var list diag.List
	switch {
	case len(r.losses) == 0:
		for _, m := range r.save.Mods {
			if !r.hasMod(m.Name) {
				list = append(list, diag.Warnf(pos, "it was saved with mod %.80s, which is not loaded and had no data", m.Name))
			}
		}
		return list
	case r.options.AcceptLoss:
		list = diag.List{diag.Warnf(pos, "loading the save has lost data")}
	default:
		list = diag.List{diag.Errorf(pos, "%v", ErrLoss).WithHint("bring back what is gone, or load without it by adding --accept-loss")}
	}
	list[0].Notes, list[0].Cause = r.losses, ErrLoss
	return list
}

func entityCount(n int) string {
	if n == 1 {
		return "1 entity"
	}
	return fmt.Sprintf("%d entities", n)
}
