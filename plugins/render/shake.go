package render

import (
	"cmp"
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
)

// A shake moves the picture by up to its strength, which dies away.
type shake struct{ strength, seconds, left float64 }

func (s *shake) now() float64 {
	if s.left <= 0 {
		return 0
	}
	return s.strength * s.left / s.seconds
}

// add keeps the stronger, so that shakes in every tick do not pile up.
func (s *shake) add(other shake) {
	if other.now() >= s.now() {
		*s = other
	}
}

// offset is a sum of waves that seldom line up, and so is the same at any tick rate.
func (s *shake) offset(time float64) (right, up float64) {
	wave := func(fast, slow float64) float64 { return 0.6*math.Sin(time*fast) + 0.4*math.Sin(time*slow+1) }
	return s.now() * wave(83, 47), s.now() * wave(71, 37)
}

func (p *Plugin) shakeFunction() framework.Function {
	return framework.Function{
		Name: "camera.shake", Run: p.shakeView, Cost: hudCost, Doc: "Shakes the view by up to some units, dying away over some seconds.",
		Params: []framework.Param{{Name: "strength", Type: "number"}, {Name: "seconds", Type: "number", Optional: true}},
	}
}

func (p *Plugin) shakeView(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(state.Value{}, "tnx.camera.shake(0.3, 0.5)")
	s := shake{strength: o.Finite("the strength", c.Arg(0)), seconds: 0.3}
	if v := c.Arg(1); v.Kind() != state.KindNil {
		s.seconds = o.Finite("the time", v)
	}
	s.left = s.seconds
	if s.strength < 0 || s.seconds < 0 {
		o.Fail("the strength and the time cannot be negative")
	}
	if err := cmp.Or(o.Err(), checkMovable(c)); err != nil {
		return state.Value{}, err
	}
	if c.Cosmetic {
		p.rig.shake.add(s)
	} else {
		p.rig.shakes.Add(0, math.Float64bits(s.strength), s)
	}
	return state.Value{}, nil
}
