package profile

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
)

const (
	// A profile's size is entrySize for each key at any depth, plus its strings' bytes.
	maxSize, entrySize = 256 << 10, 16
	maxDepth           = 16
)

// sizeKey holds a profile's size, so that set need not measure the other values and
// the size is rolled back with them. A script's keys are strings, and cannot reach it.
var sizeKey = state.Bool(true)

// A profile is one mod's values. They are trees, as they will be in the file: no
// table is in two places.
type profile struct{ table *state.Table }

func profileOf(app *framework.App, m *schema.Mod) profile {
	return profile{app.State(statePrefix+m.Name, false)}
}

// get returns a copy. A profile that a saved game restored has not been through set,
// so the value is checked first.
func (p profile) get(key state.Value, into *state.Journal) (state.Value, error) {
	value := p.table.Get(key)
	if err := new(sizeCheck).entry(key, value); err != nil {
		return state.Value{}, err
	}
	return clone(value, into), nil
}

// set changes nothing if it fails.
func (p profile) set(key, value state.Value) error {
	var old sizeCheck
	_ = old.entry(key, p.table.Get(key)) // A faulty value can still be replaced.
	g := sizeCheck{size: int(p.table.Get(sizeKey).Number()) - old.size}
	if err := g.entry(key, value); err != nil {
		return err
	}
	p.table.Set(key, clone(value, p.table.Journal()))
	var size state.Value // An empty profile must be an empty table, which no checksum counts.
	if g.size > 0 {
		size = state.Number(float64(g.size))
	}
	p.table.Set(sizeKey, size)
	return nil
}

func (p profile) replace(with *profile) {
	for key := range p.table.All() {
		p.table.Set(key, state.Value{})
	}
	for key, value := range with.table.All() {
		p.table.Set(key, clone(value, p.table.Journal()))
	}
}

func clone(v state.Value, into *state.Journal) state.Value {
	if v.Kind() != state.KindTable {
		return v
	}
	t := into.NewTable()
	for key, value := range v.Table().All() {
		t.Set(key, clone(value, into))
	}
	return t.Value()
}

// A sizeCheck adds up the size of values, and stops at the first that a file could not hold.
type sizeCheck struct {
	size      int
	enclosing []*state.Table
}

func (g *sizeCheck) entry(key, value state.Value) error {
	if value.Kind() == state.KindNil {
		return nil
	}
	g.size += entrySize + len(key.Text()) + len(value.Text())
	if g.size > maxSize {
		return refuse("keep less in it, or remove a key by setting it to nil", "a mod's profile cannot exceed %d KiB", maxSize>>10)
	}
	if err := g.value(key); err != nil {
		return err
	}
	return g.value(value)
}

func (g *sizeCheck) value(v state.Value) error {
	switch {
	case v.Kind() == state.KindEntity:
		return refuse("store the values of its fields", "a profile cannot hold an entity, which lasts for only one play")
	case math.IsNaN(v.Number()) || math.IsInf(v.Number(), 0):
		return refuse("use nil for a record that has not been set", "a profile can hold only finite numbers, got %v", v.Number())
	case !utf8.ValidString(v.Text()):
		return refuse("string.sub counts bytes, and can cut a character in two", "a profile can hold only UTF-8 text, got %.40q", v.Text())
	case v.Kind() != state.KindTable:
		return nil
	case slices.Contains(g.enclosing, v.Table()):
		return refuse("remove the reference that leads back to it", "a profile cannot hold a table that contains itself")
	case len(g.enclosing) == maxDepth:
		return refuse("flatten them", "a profile's tables cannot be nested more than %d deep", maxDepth)
	}
	g.enclosing = append(g.enclosing, v.Table())
	for key, value := range v.Table().All() {
		if err := g.entry(key, value); err != nil {
			return err
		}
	}
	g.enclosing = g.enclosing[:len(g.enclosing)-1]
	return nil
}
