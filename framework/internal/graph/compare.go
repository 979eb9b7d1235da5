package graph

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// A Difference is a place at which two states differ, and what each has there, for people to read.
type Difference struct{ Path, Ours, Theirs string }

// Compare returns the nearest difference between what the roots of two worlds reach, or nil.
// The worlds must have the same mods.
func Compare(ours, theirs *heap.Table) *Difference {
	c := comparison{twins: map[unsafe.Pointer]heap.Value{}, languages: [2]heap.Language{ours.Journal().Language(), theirs.Journal().Language()}}
	c.queue = []*visit{{ours: ours.Value(), theirs: theirs.Value()}}
	if a, b := ours.Journal().Loaded(), theirs.Journal().Loaded(); a != nil && b != nil {
		c.queue = append(c.queue, &visit{ours: a.Value(), theirs: b.Value()})
	}
	for ; len(c.queue) > 0 && c.found == nil; c.queue = c.queue[1:] {
		switch v := c.queue[0]; v.ours.Kind() {
		case heap.KindTable:
			c.tables(v, v.ours.Table(), v.theirs.Table())
		case heap.KindCell:
			c.meet(v, heap.Step{}, v.ours.Cell().Value, v.theirs.Cell().Value)
		default:
			for i, capture := range c.languages[0].Symbol(v.ours).Captures {
				step := heap.Step{Kind: heap.ToCapture, Key: heap.String(capture.Name)}
				c.meet(v, step, v.ours.Function().Cells[i].Captured(), v.theirs.Function().Cells[i].Captured())
			}
		}
	}
	return c.found
}

type comparison struct {
	languages [2]heap.Language
	// twins has their object for each of ours that has been met.
	twins map[unsafe.Pointer]heap.Value
	queue []*visit
	found *Difference
}

type visit struct {
	ours, theirs heap.Value
	step         heap.Step
	from         *visit
}

func (c *comparison) tables(v *visit, ours, theirs *heap.Table) {
	for _, keys := range [...]*heap.Table{ours, theirs} {
		for key := range keys.Sorted {
			if key.Kind() <= heap.KindEntity {
				c.meet(v, heap.Step{Key: key}, ours.Get(key), theirs.Get(key))
			}
		}
	}
	c.meet(v, heap.Step{Kind: heap.ToMeta}, ours.MetaValue(), theirs.MetaValue())
	// In turn, which also matches the keys that are objects.
	var a, b, x, y heap.Value
	for ours.Ordered() && c.found == nil {
		a, x = ours.Next(a)
		b, y = theirs.Next(b)
		c.meet(v, heap.Step{Kind: heap.ToKey}, a, b)
		c.meet(v, heap.Step{Key: a}, x, y)
		if a.IsNil() {
			break
		}
	}
}

func (c *comparison) meet(from *visit, step heap.Step, a, b heap.Value) {
	if c.found != nil || a.Kind() <= heap.KindEntity && heap.Same(a, b) {
		return
	}
	here, ours, theirs := &visit{a.Object(), b.Object(), step, from}, c.describe(0, a), c.describe(1, b)
	twin, met := c.twins[here.ours.Pointer()]
	switch {
	case a.Kind() != b.Kind() || ours != theirs || a.Kind() <= heap.KindEntity:
	case here.ours.IsNil() || met && twin.Identical(here.theirs):
		return
	case met:
		theirs = "another than it is elsewhere"
	default:
		c.twins[here.ours.Pointer()], c.queue = here.theirs, append(c.queue, here)
		return
	}
	var steps []heap.Step
	for ; here.from != nil; here = here.from {
		steps = append(steps, here.step)
	}
	slices.Reverse(steps)
	c.found = &Difference{spell(steps), ours, theirs}
}

func (c *comparison) describe(world int, v heap.Value) string {
	switch v.Kind() {
	case heap.KindFunction:
		return "function " + c.languages[world].Symbol(v).Name
	case heap.KindObject:
		return fmt.Sprintf("%s of entity %d", c.languages[world].Symbol(v).Name, v.Payload())
	}
	return Describe(v)
}

// Describe returns a value for people to read.
func Describe(v heap.Value) string {
	switch v.Kind() {
	case heap.KindNil:
		return "nil"
	case heap.KindNumber:
		if n := v.Float(); n == math.Floor(n) && math.Abs(n) < 1e15 {
			return strconv.FormatInt(int64(n), 10)
		}
		return fmt.Sprint(v.Float())
	case heap.KindString:
		return fmt.Sprintf("%.80q", v.Text())
	case heap.KindBool:
		return strconv.FormatBool(v.Truth())
	case heap.KindEntity:
		return fmt.Sprintf("entity %d", v.Payload())
	case heap.KindTable, heap.KindView:
		return "a table"
	}
	return "an object"
}
