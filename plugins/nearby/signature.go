package nearby

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/nearby/internal/tree"
)

// A signature is the arguments that one of the script functions takes.
type signature struct {
	name, usage string
	// nearest wants one entity, and so can do without a radius.
	nearest bool
}

var (
	nearSignature    = signature{name: "tnx.near", usage: "(query, x, y, z, radius [, except])"}
	nearestSignature = signature{name: "tnx.nearest", usage: "(query, x, y, z [, radius] [, except])", nearest: true}
)

func (s signature) read(c framework.Call) (q tree.Query, err error) {
	q = tree.Query{Radius: math.Inf(1), Nearest: s.nearest}
	for axis, name := range [...]string{"x", "y", "z"} {
		if q.Centre[axis], err = s.number(c.Arg(1+axis), name); err != nil {
			return q, err
		}
		if math.IsInf(q.Centre[axis], 0) {
			return q, s.errorf("%s must be finite", name)
		}
	}

	radius, except := c.Arg(4), c.Arg(5)
	if s.nearest && radius.Kind() == state.KindEntity && except.Kind() == state.KindNil {
		radius, except = except, radius
	}
	if !s.nearest || radius.Kind() != state.KindNil {
		if q.Radius, err = s.number(radius, "the radius"); err != nil {
			return q, err
		}
	}
	if q.Radius < 0 {
		return q, s.errorf("the radius must not be negative, got %v", q.Radius)
	}
	if kind := except.Kind(); kind != state.KindEntity && kind != state.KindNil {
		return q, s.errorf("what to leave out must be an entity, got %s", kind)
	}
	q.Except = except.Entity()
	return q, nil
}

func (s signature) number(v state.Value, name string) (float64, error) {
	switch {
	case v.Kind() != state.KindNumber:
		return 0, s.errorf("%s must be a number, got %s", name, v.Kind())
	case math.IsNaN(v.Number()):
		return 0, diag.Errorf(diag.Pos{}, "%s is NaN", name).WithHint("look for a division of zero by zero, such as by a distance")
	}
	return v.Number(), nil
}

func (s signature) errorf(format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint("call it as " + s.name + s.usage)
}
