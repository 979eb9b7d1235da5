package particles

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// An effect is a [particles.NAME].
type effect struct {
	mod  *schema.Mod
	name string

	rate            float64
	count           int
	lifetime, speed span
	// spread is the whole angle of the cone, in radians.
	spread                           float64
	flat                             bool
	direction, offset, area, gravity geom.Vec
	drag                             float64
	size                             curve
	color                            [4]curve
	mesh, texture                    file
	columns, rows                    int

	// id is "mod:name", and kept is how much of its speed a particle has after a tick.
	id   storage.Name
	kept float32
}

// A span is a range from which each particle draws its own value.
type span struct{ low, high float64 }

func (s span) at(u float64) float64 { return s.low + float64((s.high-s.low)*u) }

// A curve has values at even steps over a particle's life, with straight lines between them.
type curve []float32

// at takes the part of the life that has gone, from 0 to 1.
func (c curve) at(life float32) float32 {
	if len(c) == 1 {
		return c[0]
	}
	x := float32(life * float32(len(c)-1))
	i := min(int(x), len(c)-2)
	return c[i] + float32((c[i+1]-c[i])*(x-float32(i)))
}

// A file is the name of a mesh or a texture.
type file struct {
	path string
	pos  diag.Pos
	name storage.Name
}

// bind has the render plugin check the file, and gives it a name that leads to this mod's.
func (f *file) bind(r *framework.Registry, app *framework.App, m *schema.Mod, field string) {
	if f.pos.File != "" {
		r.Literal(framework.Literal{Text: f.path, Mod: m, Pos: f.pos, Field: builtinField(app, "MeshRef", field), Direct: true})
	}
	path := f.path
	if strings.Contains(path, ".") && !strings.Contains(path, ":") {
		path = m.Name + ":" + path
	}
	f.name = app.Store().Intern(path)
}

func (e *effect) bind(r *framework.Registry, app *framework.App) {
	e.id, e.kept = app.Store().Intern(e.mod.Name+":"+e.name), float32(portable.Exp(-e.drag*app.Delta()))
	e.mesh.bind(r, app, e.mod, "Mesh")
	e.texture.bind(r, app, e.mod, "Texture")
}

// heading returns a direction within the spread of another, which has length 1, given two random numbers.
func (e *effect) heading(along geom.Vec, u, v float64) geom.Vec {
	side := geom.Vec{X: -along.Y, Y: along.X}
	if side.Len() < 1e-6 {
		side = geom.Vec{X: 1}
	}
	side = side.Unit()
	if e.flat {
		angle := (u - 0.5) * e.spread
		return along.Scale(portable.Cos(angle)).Along(side, portable.Sin(angle))
	}
	// A sphere's area is even along its axis.
	cos := span{1, portable.Cos(e.spread / 2)}.at(u)
	sin, turn := math.Sqrt(max(1-float64(cos*cos), 0)), 2*math.Pi*v
	return along.Scale(cos).Along(side, sin*portable.Cos(turn)).Along(along.Cross(side), sin*portable.Sin(turn))
}

// find returns what "name" or "mod:name" means: a mod's own effect, or else the last of that name.
func (p *Plugin) find(name string, own *schema.Mod) (*effect, error) {
	owner, local, qualified := strings.Cut(name, ":")
	if !qualified {
		local = name
	}
	list := p.effects[local]
	for _, e := range list {
		if qualified && e.mod.Name == owner || !qualified && e.mod == own {
			return e, nil
		}
	}
	if qualified || list == nil {
		return nil, diag.Errorf(diag.Pos{}, "there is no [particles.%.80s]", name).WithHint(diag.Suggest(name, p.names(nil)))
	}
	return list[len(list)-1], nil
}

func (p *Plugin) names(*schema.Mod) []string { return slices.Sorted(maps.Keys(p.effects)) }
