package framework

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Loop runs a rule over typed slices of every entity that has the rule's components.
// The rule is a struct R, whose fields say what it uses, with a method Run:
//
//	PosX []float32          `tnx:"Transform"`      a field that it may write
//	V    ReadOnly[float32]  `tnx:"Velocity.VelX"`  one that it reads, under another name
//	Self ReadOnly[Handle]   `tnx:"id"`             the entities' handles
//	Wind float64                                   an input, given to Loop.Run
//	_    struct{}           `with:"A" without:"B,C"`
//
// Elements have the types that [Component] lists. An input is a float64, an int64 or a
// uint64, such as the seed and the tick that systems.Draw takes.
//
// The method is called for each run of neighbouring entities that tick, so the slices have
// one length and no holes. It must not keep them. It is called on several workers at once,
// and again when a rollback reaches a chunk, so what it does to an entity must follow from
// that entity's elements and the inputs alone.
//
// Only a block that the rule changes costs history and makes its chunk dirty. Values
// are rounded and saturated as a script's are, and one that cannot be stored is an error.
type Loop[R any] struct {
	app    *App
	inputs []member
	values []float64 // of the inputs
	sweeps []*ruleSweep[R]
}

// ReadOnly is a slice of a [Loop]'s rule that cannot be written, and so needs no copy.
type ReadOnly[T any] struct{ values []T }

// At returns the value of entity i.
func (r ReadOnly[T]) At(i int) T { return r.values[i] }

func (ReadOnly[T]) element() reflect.Type { return reflect.TypeFor[T]() }

// A sliceField is a slice of a rule, and the field that it stands for.
type sliceField struct {
	member                // whose kind is that of the elements
	field   *schema.Field // nil for the handles
	written bool
}

// inputKinds all have 64 bits. A sweep only copies and compares the bits of its inputs, so
// an integer travels as the float64 that has the same ones.
var inputKinds = []reflect.Kind{reflect.Float64, reflect.Int64, reflect.Uint64}

// BindLoop returns the loop of the rule R. Components are named as for [BindComponent].
// The error is a diag.List of all that does not fit.
func BindLoop[R any, P interface {
	*R
	Run()
}](a *App) (*Loop[R], error) {
	var (
		loop   = &Loop[R]{app: a}
		goType = reflect.TypeFor[R]()
		faults bindFaults
		fields []sliceField
		filter = map[string][]*schema.Component{}
	)
	for _, f := range structFields(goType) {
		goName := goType.String() + "." + f.Name
		for _, key := range []string{"with", "without"} {
			for _, name := range tagList(f, key) {
				c, err := findComponent(a.Game(), name)
				faults.add(goName, err)
				filter[key] = append(filter[key], c)
			}
		}
		switch {
		case f.Name == "_":
			if tagList(f, "with") == nil && tagList(f, "without") == nil {
				faults.add(goName, errors.New(`a blank field needs a tag such as with:"A" or without:"B,C"`))
			}
		case slices.Contains(inputKinds, f.Type.Kind()) && f.Tag.Get("tnx") == "":
			loop.inputs = append(loop.inputs, member{f.Offset, reflect.Float64})
		default:
			s, err := bindSlice(a.Game(), f)
			if err == nil && s.written && slices.ContainsFunc(fields, func(o sliceField) bool { return o.written && o.field == s.field }) {
				err = errors.New(s.field.String() + " is written through another slice already")
			}
			faults.add(goName, err)
			fields = append(fields, s)
			if s.field != nil {
				filter["with"] = append(filter["with"], s.field.Component)
			}
		}
	}
	if faults.list != nil {
		return nil, faults.list
	}
	query := a.Query(filter["with"], filter["without"])
	for _, t := range query.Types() {
		s := &ruleSweep[R]{loop: loop, fields: fields, run: func(rule *R) { P(rule).Run() }}
		s.sweep = Sweep{Type: t, Filter: query.Filter(t), Run: s.sweepChunks}
		loop.sweeps = append(loop.sweeps, s)
	}
	return loop, nil
}

func bindSlice(game *schema.Game, f reflect.StructField) (s sliceField, err error) {
	var element reflect.Type
	if f.Type.Kind() == reflect.Slice {
		element, s.written = f.Type.Elem(), true
	} else if f.Type.PkgPath() == reflect.TypeFor[App]().PkgPath() {
		if r, ok := reflect.Zero(f.Type).Interface().(interface{ element() reflect.Type }); ok {
			element = r.element()
		}
	}
	tag := f.Tag.Get("tnx")
	if element == nil || tag == "" {
		return s, errors.New(`a rule's field is a float64, int64 or uint64 input, or a slice or ReadOnly with a tag such as tnx:"Transform.PosX"`)
	}
	s.member = member{f.Offset, element.Kind()}
	if tag == "id" {
		if f.Type != reflect.TypeFor[ReadOnly[storage.Handle]]() {
			err = errors.New("id needs the type ReadOnly[storage.Handle]")
		}
		return s, err
	}
	componentName, name, _ := strings.Cut(tag, ".")
	c, err := findComponent(game, componentName)
	if err != nil {
		return s, err
	}
	s.field, err = findField(c, cmp.Or(name, f.Name), element)
	if err == nil && s.written && c.Tier == storage.Static {
		err = errors.New(s.field.String() + " is static, and can only be bound as ReadOnly")
	}
	return s, err
}

// Run applies the rule, with the input fields of the given value. Call it from a system,
// and return its error: the tick must fail, since some entities may have been written.
func (l *Loop[R]) Run(inputs R) error {
	l.values = l.values[:0]
	for _, m := range l.inputs {
		l.values = append(l.values, m.get(unsafe.Pointer(&inputs)))
	}
	for _, s := range l.sweeps {
		if s.sweep.Type.Len() == 0 {
			continue
		}
		s.faults = s.faults[:0]
		l.app.Sweep(&s.sweep, l.values)
		if err := cmp.Or(s.faults...); err != nil {
			return fmt.Errorf("%s: %w", reflect.TypeFor[R](), err)
		}
	}
	return nil
}
