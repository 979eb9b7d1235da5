package nearby

import (
	"cmp"
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
)

// A signature is the arguments that one of the script functions takes.
type signature struct {
	name, usage string
	// nearest wants one entity, and so can do without a radius.
	nearest bool
}

var (
	nearSignature    = &signature{name: "tnx.near", usage: "(query, x, y, z, radius [, except])"}
	nearestSignature = &signature{name: "tnx.nearest", usage: "(query, x, y, z [, radius] [, except])", nearest: true}
)

// splitOptions takes the table of options, if there is one, off a call's arguments. It stands in
// place of the radius or of except.
func splitOptions(args []state.Value) ([]state.Value, *state.Table) {
	const radius, except = 4, 5
	for i := radius; i < min(len(args), except+1); i++ {
		if table := args[i].Table(); table != nil {
			return args[:i], table
		}
	}
	return args, nil
}

// read fills in a query from a call's other arguments. With options, it needs no radius.
func (s *signature) read(q *spatial.Query, args []state.Value, options bool) error {
	for axis := range q.Centre {
		v := arg(args, 1+axis)
		q.Centre[axis] = v.Number()
		if v.Kind() != state.KindNumber || !(math.Abs(q.Centre[axis]) <= math.MaxFloat64) {
			name := "xyz"[axis : axis+1]
			return cmp.Or(s.checkNumber(*v, name), s.errorf("%s must be finite", name))
		}
	}

	radius, except := arg(args, 4), arg(args, 5)
	if s.nearest && radius.Kind() == state.KindEntity && except.Kind() == state.KindNil {
		radius, except = except, radius
	}
	q.Radius = radius.Number()
	if (s.nearest || options) && radius.Kind() == state.KindNil {
		q.Radius = math.Inf(1)
	} else if radius.Kind() != state.KindNumber || !(q.Radius >= 0) {
		return cmp.Or(s.checkNumber(*radius, "the radius"), s.errorf("the radius must not be negative, got %v", q.Radius))
	}
	if kind := except.Kind(); kind != state.KindEntity && kind != state.KindNil {
		return s.errorf("what to leave out must be an entity, got %s", kind)
	}
	q.Except, q.Nearest = except.Entity(), s.nearest
	return nil
}

// absent stands for an argument that was not passed.
var absent state.Value

// arg is Call.Arg without the copies.
func arg(args []state.Value, i int) *state.Value {
	if i < len(args) {
		return &args[i]
	}
	return &absent
}

func (s *signature) checkNumber(v state.Value, name string) error {
	switch {
	case v.Kind() != state.KindNumber:
		return s.errorf("%s must be a number, got %s", name, v.Kind())
	case math.IsNaN(v.Number()):
		return diag.Errorf(diag.Pos{}, "%s is NaN", name).WithHint("look for a division of zero by zero, such as by a distance")
	}
	return nil
}

func (s *signature) errorf(format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint("call it as " + s.name + s.usage)
}
