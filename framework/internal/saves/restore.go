package saves

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Source is a save to restore.
type Source struct {
	Name string
	File *format.Save
	// Former is as in framework.Save, and AcceptLoss as in framework.Options.
	Former     *schema.Game
	AcceptLoss bool
	// ErrLoss is the Cause of the diagnostic that lists the losses.
	ErrLoss error
}

// A restoration is the work of fitting a save to the mods as they are now.
type restoration struct {
	*Game
	Source
	// renamed maps the handles that did not survive to their entities' new ones, or to 0.
	renamed map[storage.Handle]storage.Handle
	losses  []string
}

// Restore fills an empty world, in the place of tick 0. The error may be a diag.List that has only warnings.
func (g *Game) Restore(s Source) error {
	r := &restoration{Game: g, Source: s, renamed: map[storage.Handle]storage.Handle{}}
	pos := diag.Pos{File: s.Name}
	g.Now.Elapsed, g.Now.Paused, g.Now.Seats = s.File.Elapsed, s.File.Paused, s.File.Seats
	if g.Origin.Seed == s.File.Seed {
		g.Now.Generators = s.File.Generators
	}
	err := r.restoreEntities()
	if err == nil {
		err = r.restoreState()
	}
	if full, ok := errors.AsType[*storage.FullError](err); ok {
		d := diag.From(g.ExplainFull(g.Types[full.Type.Index()], full))
		d.Pos, d.Message = pos, "the saved world does not fit: "+full.Error()
		return d
	} else if err != nil {
		return Unreadable(s.Name, "save", fmt.Errorf("it is corrupted: %w", err))
	}
	g.RemoveLocal()
	if s.Former != nil {
		g.NoteEdits(s.Former)
	}
	g.Inputs.Load(s.File.Input)
	g.Store.Publish()
	g.Begin()
	return r.reportLosses(pos)
}

// Unreadable returns the diagnostic for a file of some kind that cannot be used.
func Unreadable(name, noun string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	d := diag.Errorf(diag.Pos{File: name}, "cannot read the %s: %v", noun, err)
	d.Cause = err
	if errors.Is(err, format.ErrNewer) {
		d.Hint = "update tnx"
	}
	return d
}

func (r *restoration) lose(format string, args ...any) {
	r.losses = append(r.losses, fmt.Sprintf(format, args...))
}

// gone describes a saved definition that no longer exists, and blames its mod if that is missing too.
func (r *restoration) gone(noun, name string) string {
	if owner, _, _ := strings.Cut(name, ":"); !r.hasMod(owner) {
		return fmt.Sprintf("mod %.80s is gone, with its %s %.200s", owner, noun, name)
	}
	return fmt.Sprintf("%s %.200s is gone", noun, name)
}

func (g *Game) hasMod(name string) bool {
	return name == g.Game.Builtin.Name || slices.ContainsFunc(g.Game.Mods, func(m *schema.Mod) bool { return m.Name == name })
}

// reportLosses returns the losses as an error, or with AcceptLoss as a warning.
func (r *restoration) reportLosses(pos diag.Pos) error {
	var list diag.List
	switch {
	case len(r.losses) == 0:
		for _, m := range r.File.Mods {
			if !r.hasMod(m.Name) {
				list = append(list, diag.Warnf(pos, "it was saved with mod %.80s, which is not loaded and had no data", m.Name))
			}
		}
		return list
	case r.AcceptLoss:
		list = diag.List{diag.Warnf(pos, "loading the save has lost data")}
	default:
		list = diag.List{diag.Errorf(pos, "%v", r.ErrLoss).WithHint("bring back what is gone, or load without it by adding --accept-loss")}
	}
	list[0].Notes, list[0].Cause = r.losses, r.ErrLoss
	return list
}

func entityCount(n int) string {
	if n == 1 {
		return "1 entity"
	}
	return fmt.Sprintf("%d entities", n)
}
