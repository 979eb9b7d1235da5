package input

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
)

// A Pointer is where a player points. Its ray is input, and is not derived from X
// and Y, because cameras and the window's size are not simulation state.
type Pointer struct {
	// X and Y are in the HUD's virtual pixels, from the top left.
	X, Y float64
	// Origin and Dir are the ray through that point, in world space.
	Origin, Dir [3]float64
}

const maxPixel, maxCoordinate = 1 << 15, 1 << 24

// pointerControls is in the order of Pointer.parts.
var pointerControls = [...]framework.Control{
	{Name: "input:pointer_x", Min: -maxPixel, Max: maxPixel},
	{Name: "input:pointer_y", Min: -maxPixel, Max: maxPixel},
	{Name: "input:pointer_origin_x", Min: -maxCoordinate, Max: maxCoordinate},
	{Name: "input:pointer_origin_y", Min: -maxCoordinate, Max: maxCoordinate},
	{Name: "input:pointer_origin_z", Min: -maxCoordinate, Max: maxCoordinate},
	{Name: "input:pointer_dir_x", Min: -1, Max: 1},
	{Name: "input:pointer_dir_y", Min: -1, Max: 1},
	{Name: "input:pointer_dir_z", Min: -1, Max: 1},
}

func isPointerControl(name string) bool {
	return slices.ContainsFunc(pointerControls[:], func(c framework.Control) bool { return c.Name == name })
}

func (p *Pointer) parts() [len(pointerControls)]*float64 {
	return [...]*float64{&p.X, &p.Y, &p.Origin[0], &p.Origin[1], &p.Origin[2], &p.Dir[0], &p.Dir[1], &p.Dir[2]}
}

// AddTo stores the pointer in a player's input, within the controls' ranges. Dir
// may have any length.
func (p Pointer) AddTo(controls framework.Controls) {
	p.Dir = direction(p.Dir)
	for i, part := range p.parts() {
		c := pointerControls[i]
		controls[c.Name] = min(max(*part, c.Min), c.Max)
	}
}

func pointerIn(controls framework.Controls) (p Pointer) {
	for i, part := range p.parts() {
		*part = controls[pointerControls[i].Name]
	}
	p.Dir = direction(p.Dir)
	return p
}

// direction scales v to length 1. With no length, it looks along -Z as a camera does.
func direction(v [3]float64) [3]float64 {
	// The conversions forbid fused multiply-adds, whose results differ between CPUs.
	length := math.Sqrt(float64(v[0]*v[0]) + float64(v[1]*v[1]) + float64(v[2]*v[2]))
	if length == 0 {
		return [3]float64{0, 0, -1}
	}
	return [3]float64{v[0] / length, v[1] / length, v[2] / length}
}

func (p Pointer) table(j *state.Journal) *state.Table {
	t := args.Vector(j, p.X, p.Y)
	t.Set(state.String("origin"), args.Vector(j, p.Origin[:]...).Value())
	t.Set(state.String("dir"), args.Vector(j, p.Dir[:]...).Value())
	return t
}
