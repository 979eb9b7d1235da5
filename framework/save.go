package framework

import (
	"errors"
	"io"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/internal/rollback"
	"github.com/tnxrun/tnx/framework/internal/saves"
	"github.com/tnxrun/tnx/framework/schema"
)

// ErrLoss is the Cause of the diagnostic that lists what loading a save would lose.
var ErrLoss = errors.New("loading the save would lose data")

// A Save is a world that has been read from a file, for Options.Save. It can start
// any number of Apps.
type Save struct {
	// Seed is the one to run with. It starts as the saved one, and changing it
	// restarts the random generators.
	Seed uint64
	// Former, if set, is the definitions that the world was saved under. A field that
	// still has the default they gave it then takes the one it has now, and the
	// first tick applies what has been edited in the objects of the scene's map.
	Former *schema.Game

	name string
	file format.Save
}

// ReadSave reads what App.Save wrote. The error is a *diag.Diagnostic that calls the
// file by name.
func ReadSave(r io.Reader, name string) (*Save, error) {
	s := &Save{name: name}
	if err := s.file.Decode(r); err != nil {
		return nil, saves.Unreadable(name, "save", err)
	}
	s.Seed = s.file.Seed
	return s, nil
}

// Carried reports whether a save carries the setting that a KEY=VALUE override is for. The others change only speed or memory.
func Carried(override string) bool { return len(load.WorthCarrying([]string{override})) > 0 }

// Save writes the world as the last tick left it, after Start and Resimulate if need
// be. Equal worlds give equal bytes.
func (a *App) Save(w io.Writer) error {
	return a.write(w, func() ([]byte, error) {
		snapshot, err := a.files.Snapshot()
		if err != nil {
			return nil, err
		}
		return snapshot.Encode()
	})
}

// write redoes any stale ticks, and then writes what encode returns.
func (a *App) write(w io.Writer, encode func() ([]byte, error)) error {
	if a.history.InTick() {
		return rollback.ErrInTick
	}
	if err := a.bringUpToDate(); err != nil {
		return err
	}
	data, err := encode()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
