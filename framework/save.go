package framework

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Save is a world that has been read from a file, for Options.Save. It can start
// any number of Apps.
type Save struct {
	// Seed is the one to run with. It starts as the saved one, and changing it
	// restarts the random generators.
	Seed uint64
	// Former, if set, is the definitions that the world was saved under. A field that
	// still has the default they gave it then takes the one it has now.
	Former *schema.Game

	name string
	file format.Save
}

// ReadSave reads what App.Save wrote. The error is a *diag.Diagnostic that calls the
// file by name.
func ReadSave(r io.Reader, name string) (*Save, error) {
	s := &Save{name: name}
	if err := s.file.Decode(r); err != nil {
		return nil, unreadable(name, "save", err)
	}
	s.Seed = s.file.Seed
	return s, nil
}

func unreadable(name, noun string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	d := diag.Errorf(diag.Pos{File: name}, "cannot read the %s: %v", noun, err)
	if d.Cause = err; errors.Is(err, format.ErrNewer) {
		d.Hint = "update tnx"
	}
	return d
}

// Save writes the world as the last tick left it, after Start and Resimulate if need
// be. Equal worlds give equal bytes.
func (a *App) Save(w io.Writer) error {
	if err := a.settle(); err != nil {
		return err
	}
	data, err := a.snapshot().Encode()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// settle makes the world follow from everything that it has been given.
func (a *App) settle() error {
	if a.inTick {
		return errInTick
	}
	if err := a.Start(); err != nil {
		return err
	}
	return a.Resimulate()
}

func (a *App) snapshot() *format.Save {
	now := &a.timeline.now
	s := &format.Save{
		Origin: a.origin(), Tick: a.Tick(), Elapsed: now.elapsed, Paused: now.paused,
		Generators: now.generators, IDs: a.store.IDs(), Input: make(format.Input, len(a.tracks)),
	}
	for _, t := range a.entities {
		if t.stored.Len() > 0 {
			s.Types = append(s.Types, a.snapshotType(t))
		}
	}
	s.State = encodeState(a.timeline.heaps())
	for i, t := range a.tracks {
		s.Input[i] = []format.Change{{Tick: s.Tick, Controls: t.at(s.Tick)}}
	}
	return s
}

func encodeState(roots [2]*heap.Table) []byte {
	var buf bytes.Buffer
	_ = graph.Encode(&buf, roots) // A buffer never fails.
	return buf.Bytes()
}

func qualified(m *schema.Mod, name string) string { return m.Name + ":" + name }

func (a *App) snapshotType(t *entityType) format.Type {
	saved := format.Type{Name: qualified(t.Mod, t.Name)}
	entities := make([]storage.Entity, 0, t.stored.Len())
	cursor := storage.NewCursor([]*storage.Type{t.stored})
	for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
		entities = append(entities, e)
		saved.Handles, saved.Positions = append(saved.Handles, e.Handle()), append(saved.Positions, e.Position())
	}
	for _, c := range t.Components {
		for _, f := range c.Fields {
			saved.Columns = append(saved.Columns, a.snapshotField(f, t.stored.Row(FieldID(f)), entities))
		}
	}
	return saved
}

// snapshotField numbers texts by first use, since the store's numbers depend on history.
func (a *App) snapshotField(f *schema.Field, row *storage.Row, entities []storage.Entity) format.Column {
	c := format.Column{Component: qualified(f.Component.Mod, f.Component.Name), Field: f.Name, Kind: f.Kind}
	numbers := map[int]float64{}
	c.Fill(len(entities), func(i int) float64 {
		v := entities[i].Get(row)
		if !format.Textual(f.Kind) {
			return v
		}
		number, seen := numbers[int(v)]
		if !seen {
			number = float64(len(c.Texts))
			numbers[int(v)], c.Texts = number, append(c.Texts, a.textOf(f, int(v)))
		}
		return number
	})
	return c
}

func (a *App) textOf(f *schema.Field, index int) string {
	if f.Kind == storage.KindEnum {
		return f.Values[index]
	}
	return a.store.Text(storage.Name(index))
}
