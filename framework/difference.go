package framework

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A Difference is the first thing that two worlds disagree on.
type Difference struct {
	// Entity is 0, and Type nil, if the difference is not in an entity.
	Entity storage.Handle
	Type   *schema.Entity
	// What is a field such as "Transform.PosX", a path into state, or "existence".
	What string
	// Ours and Theirs are the two values, for people to read.
	Ours, Theirs string
}

// Compare returns the first difference between the simulation state of two Apps that
// have the same mods, or nil. It looks at fields, then state, then everything else.
func (a *App) Compare(other *App) *Difference {
	if d := a.compareEntities(other); d != nil {
		return d
	}
	if d := other.compareEntities(a); d != nil {
		d.Ours, d.Theirs = d.Theirs, d.Ours
		return d
	}
	if path, ours, theirs := compareTables(a.timeline.roots[simulation], other.timeline.roots[simulation]); path != nil {
		var what strings.Builder
		for _, key := range path {
			if key.Kind() == state.KindString {
				what.WriteString("." + key.Text())
			} else {
				what.WriteString("[" + describe(key) + "]")
			}
		}
		return &Difference{What: "state " + what.String()[1:], Ours: describe(ours), Theirs: describe(theirs)}
	}
	ours, theirs := a.timeline.now, other.timeline.now
	switch {
	case ours.generators[simulation] != theirs.generators[simulation]:
		return &Difference{
			What: "the next random number",
			Ours: fmt.Sprintf("%016x", ours.generators[simulation].Uint64()), Theirs: fmt.Sprintf("%016x", theirs.generators[simulation].Uint64()),
		}
	case ours.paused != theirs.paused:
		return &Difference{What: "paused", Ours: strconv.FormatBool(ours.paused), Theirs: strconv.FormatBool(theirs.paused)}
	case a.Checksum() != other.Checksum():
		return &Difference{What: "the checksum", Ours: fmt.Sprintf("%016x", a.Checksum()), Theirs: fmt.Sprintf("%016x", other.Checksum())}
	}
	return nil
}

func (a *App) compareEntities(other *App) *Difference {
	for e := range a.store.Query(nil, nil).Entities() {
		if e.Type().Cosmetic() {
			continue
		}
		definition := a.Definition(e.Type())
		twin, ok := other.store.Lookup(e.Handle())
		if !ok || twin.Type().Index() != e.Type().Index() {
			return &Difference{e.Handle(), definition, "existence", "alive", "absent"}
		}
		for _, c := range definition.Components {
			for _, f := range c.Fields {
				if c.Tier != storage.Temporal {
					break
				}
				ours, theirs := e.Get(e.Type().Row(FieldID(f))), twin.Get(twin.Type().Row(FieldID(f)))
				if ours == theirs && f.Kind != storage.KindName {
					continue
				}
				if d := (Difference{e.Handle(), definition, f.String(), a.show(f, ours), other.show(f, theirs)}); d.Ours != d.Theirs {
					return &d
				}
			}
		}
	}
	return nil
}

func (a *App) show(f *schema.Field, v float64) string {
	switch f.Kind {
	case storage.KindName:
		return strconv.Quote(a.store.Text(storage.Name(v)))
	case storage.KindEnum:
		return strconv.Quote(f.Values[int(v)])
	case storage.KindBool:
		return strconv.FormatBool(v != 0)
	}
	return describe(state.Number(v))
}

func describe(v state.Value) string {
	switch v.Kind() {
	case state.KindNumber:
		if n := v.Number(); n == math.Floor(n) && math.Abs(n) < 1e15 {
			return strconv.FormatInt(int64(n), 10)
		}
		return fmt.Sprint(v.Number())
	case state.KindString:
		return fmt.Sprintf("%.80q", v.Text())
	case state.KindBool:
		return strconv.FormatBool(v.Bool())
	case state.KindEntity:
		return fmt.Sprintf("entity %d", v.Entity())
	case state.KindTable:
		return "a table"
	}
	return "nil"
}

// compareTables returns the shortest path of keys at which two tables differ, or nil.
func compareTables(ours, theirs *state.Table) (path []state.Value, a, b state.Value) {
	type visit struct {
		ours, theirs *state.Table
		key          state.Value
		from         *visit
	}
	seen := map[*state.Table]bool{ours: true}
	for queue := []*visit{{ours: ours, theirs: theirs}}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		for _, keys := range []*state.Table{v.ours, v.theirs} {
			for key := range keys.All() {
				a, b = v.ours.Get(key), v.theirs.Get(key)
				bothTables, bothNaN := a.Table() != nil && b.Table() != nil, math.IsNaN(a.Number()) && math.IsNaN(b.Number())
				if bothTables && !seen[a.Table()] {
					seen[a.Table()], queue = true, append(queue, &visit{a.Table(), b.Table(), key, v})
				}
				if a == b || bothTables || bothNaN {
					continue
				}
				for path = []state.Value{key}; v.from != nil; v = v.from {
					path = append([]state.Value{v.key}, path...)
				}
				return path, a, b
			}
		}
	}
	return nil, a, b
}
