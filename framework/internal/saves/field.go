package saves

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A conversion returns a saved value as its field now holds it, or else why it cannot.
type conversion func(float64) (v float64, misfit string)

// restoreField leaves the default wherever a value is lost, or was the former default. So it does for
// an entity that had not the component, if that is now required.
func (r *restoration) restoreField(t *world.Type, f *schema.Field, column *format.Column, entities []storage.Entity, had func(int) bool) error {
	row, convert := t.Stored.Row(world.FieldID(f)), r.conversion(column, f, t.Stored.Cosmetic())
	drawn := slices.IndexFunc(t.Drawn, func(i schema.Init) bool { return i.Field == f })
	misfits := map[string]int{}
	former, follows := r.formerDefault(t, column)
	for i, e := range entities {
		cell := column.At(i)
		v, misfit := convert(cell)
		if misfit != "" && had(i) {
			misfits[misfit]++
		}
		var err error
		present := e.Present(row.Presence())
		if untouched := follows && cell == former || present && !had(i); misfit == "" && !untouched {
			err = e.Init(row, v)
		} else if drawn >= 0 && present {
			err = r.Initialise(t, e, &t.Drawn[drawn])
		}
		if err != nil {
			return fmt.Errorf("%s of entity %d: %w", f, e.Handle(), err)
		}
	}
	for _, misfit := range slices.Sorted(maps.Keys(misfits)) {
		r.lose("field %s.%s of %s %s: %s", column.Component, f.Name, world.Qualified(t.Mod, t.Name), misfit, entityCount(misfits[misfit]))
	}
	return nil
}

func (r *restoration) conversion(from *format.Column, to *schema.Field, cosmeticHolder bool) conversion {
	misfit := fmt.Sprintf("has become %s, which cannot hold its %s value", to.Kind, from.Kind)
	switch {
	case format.Textual(from.Kind) && format.Textual(to.Kind):
		return r.textConversion(from.Texts, to)
	case from.Kind == storage.KindEntity && to.Kind == storage.KindEntity:
		return func(v float64) (float64, string) {
			h, ok := r.currentHandle(storage.Handle(v), cosmeticHolder)
			if !ok {
				return 0, "cannot name an entity that is now cosmetic"
			}
			return float64(h), ""
		}
	case from.Kind == to.Kind:
		return func(v float64) (float64, string) { return v, "" }
	case from.Kind >= storage.KindEnum || to.Kind >= storage.KindEnum:
		return func(float64) (float64, string) { return 0, misfit }
	}
	return func(v float64) (float64, string) {
		if !fits(v, from.Kind, to.Kind) {
			return 0, misfit
		}
		return v, ""
	}
}

// fits allows a real number the rounding of any store, but nothing may saturate.
func fits(v float64, from, to storage.Kind) bool {
	switch {
	case to == storage.KindBool:
		return v == 0 || v == 1
	case to == storage.KindFixed:
		return v >= storage.Fixed32(math.MinInt32).Float64() && v <= storage.Fixed32(math.MaxInt32).Float64()
	case to.Real() && from.Real():
		return true
	}
	cell, err := to.Encode(v)
	return err == nil && to.Decode(cell) == v
}

func (r *restoration) textConversion(texts []string, to *schema.Field) conversion {
	values, misfits := make([]float64, len(texts)), make([]string, len(texts))
	for i, text := range texts {
		if to.Kind == storage.KindName {
			values[i] = float64(r.Store.Intern(text))
			continue
		}
		values[i] = float64(slices.Index(to.Values, text))
		if values[i] < 0 {
			misfits[i] = fmt.Sprintf("no longer has the value %.80q", text)
		}
	}
	return func(v float64) (float64, string) { return values[int(v)], misfits[int(v)] }
}

// currentHandle returns what a saved handle has become. It reports false if its entity
// exists and the holder may not name it: the simulation holds no cosmetic handle.
func (r *restoration) currentHandle(h storage.Handle, cosmeticHolder bool) (storage.Handle, bool) {
	if now := r.renamed[h]; now != 0 {
		h = now
	}
	if h.Cosmetic() && !cosmeticHolder {
		_, exists := r.Store.Lookup(h)
		return 0, !exists
	}
	return h, true
}
