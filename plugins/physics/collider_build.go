package physics

import (
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/render/model"
	"github.com/tnxrun/tnx/systems/geom"
)

const (
	// maxTriangles bounds what all of a game's colliders are made from.
	maxTriangles = 4_000_000
	// A height takes far less time and memory than a triangle, and a hull's fixed cost is that of many.
	heightsPerTriangle, trianglesPerHull = 32, 200
)

// A formBuilder reads the colliders' files, and makes their forms.
type formBuilder struct {
	registry *framework.Registry
	models   *asset.Library[*model.Model]
	maps     *asset.Library[*model.HeightMap]
	// triangles counts towards maxTriangles.
	triangles int
	// digest takes all that the collider in hand is made from.
	digest xxhash.Digest
	buffer []byte
}

func newFormBuilder(r *framework.Registry, game *schema.Game) *formBuilder {
	return &formBuilder{registry: r, models: asset.NewLibrary(game, model.Models), maps: asset.NewLibrary(game, model.HeightMaps)}
}

// build gives a collider its form and its hash.
func (b *formBuilder) build(c *collider) (fault *diag.Diagnostic) {
	b.digest.Reset()
	switch first := &c.parts[0]; first.kind {
	case kindMesh:
		c.form, fault = b.mesh(c.mod, first)
	case kindHeights:
		c.form, fault = b.heightField(c.mod, first)
	default:
		c.form, fault = b.solid(c.mod, c.parts)
	}
	c.hash, c.parts = b.digest.Sum64(), nil
	return fault
}

func (b *formBuilder) hash(values ...float64) {
	b.buffer = appendFloats(b.buffer[:0], values...)
	_, _ = b.digest.Write(b.buffer) // It never fails.
}

func (b *formBuilder) spend(p *partSpec, triangles int) *diag.Diagnostic {
	b.triangles += triangles
	if b.triangles > maxTriangles {
		return diag.Errorf(p.pos, "a game's colliders may be made from %d triangles in all", maxTriangles).
			WithHint("make them from simpler models, or have entities share one")
	}
	return nil
}

func (b *formBuilder) note(from model.Origin) {
	for _, path := range from.Paths {
		b.registry.SimulationFile(from.Mod, path)
	}
}

// A geometry is triangles with positions of their own, which are scaled and placed.
type geometry struct {
	name      string
	positions []geom.Vec
	triangles [][3]int32
}

// read returns the chosen objects of a part's model: all as one, or with kindHulls one for each name.
func (b *formBuilder) read(mod *schema.Mod, p *partSpec) ([]*geometry, *diag.Diagnostic) {
	if p.file == "" {
		g := &geometry{}
		for _, point := range p.points {
			g.positions = append(g.positions, b.place(p, point))
		}
		return []*geometry{g}, b.spend(p, len(p.points))
	}
	m, err := b.models.Find(mod, p.file)
	if err != nil {
		return nil, asset.Place(err, p.pos)
	}
	b.note(m.Origin)
	var all []*geometry
	// slots has, for each of the model's positions, the last geometry to take it and its index there.
	slots := make([]struct {
		in    *geometry
		index int32
	}, len(m.Positions))
	byName, names := map[string]*geometry{}, map[string]bool{}
	if fault := b.spend(p, len(slots)/heightsPerTriangle+len(m.Objects)); fault != nil {
		return nil, fault
	}
	for _, o := range m.Objects {
		names[o.Name] = true
		if !strings.HasPrefix(o.Name, p.only) {
			continue
		}
		if fault := b.spend(p, len(o.Triangles)); fault != nil {
			return nil, fault
		}
		if p.kind != kindHulls {
			o.Name = ""
		}
		if byName[o.Name] == nil {
			all = append(all, &geometry{name: o.Name})
			byName[o.Name] = all[len(all)-1]
		}
		g := byName[o.Name]
		for _, t := range o.Triangles {
			for i, corner := range t {
				slot := &slots[corner]
				if slot.in != g {
					slot.in, slot.index, g.positions = g, int32(len(g.positions)), append(g.positions, b.place(p, m.Positions[corner]))
				}
				t[i] = slot.index
			}
			g.triangles = append(g.triangles, t)
			b.hash(float64(t[0]), float64(t[1]), float64(t[2]))
		}
		if slices.ContainsFunc(g.positions[max(len(g.positions)-3*len(o.Triangles), 0):], func(v geom.Vec) bool { return !(v.Len() < 10*mostSize) }) {
			return nil, diag.Errorf(p.pos, "%s reaches more than %.0f units from its origin", p.file, 10*mostSize).WithHint("give it a smaller scale, or remove its stray vertices")
		}
	}
	if all == nil {
		return nil, diag.Errorf(p.pos, "%s has no object whose name starts with %q", p.file, p.only).WithHint(diag.Suggest(p.only, slices.Sorted(maps.Keys(names))))
	}
	return all, nil
}

func (b *formBuilder) place(p *partSpec, point geom.Vec) geom.Vec {
	axes := p.rotation.Axes()
	point = p.at.Add(axes.Apply(point.Mul(p.scale)))
	b.hash(point.X, point.Y, point.Z)
	return point
}

func (b *formBuilder) mesh(mod *schema.Mod, p *partSpec) (shape.Form, *diag.Diagnostic) {
	all, fault := b.read(mod, p)
	if fault != nil {
		return nil, fault
	}
	if m := shape.NewMesh(all[0].positions, all[0].triangles); m != nil {
		return m, nil
	}
	return nil, diag.Errorf(p.pos, "no triangle of %s has an area", p.file).WithHint("look for a scale of 0 in the model")
}

func (b *formBuilder) heightField(mod *schema.Mod, p *partSpec) (shape.Form, *diag.Diagnostic) {
	heights, columns := p.heights, p.columns
	if p.file != "" {
		m, err := b.maps.Find(mod, p.file)
		if err != nil {
			return nil, asset.Place(err, p.pos)
		}
		b.note(m.Origin)
		heights, columns = m.Heights, m.Columns
	}
	if fault := b.spend(p, len(heights)/heightsPerTriangle); fault != nil {
		return nil, fault
	}
	b.hash(p.scale.X, p.scale.Y, p.scale.Z, float64(columns))
	for row := range slices.Chunk(heights, columns) {
		b.buffer = appendSingles(b.buffer[:0], row)
		b.hash(float64(xxhash.Sum64(b.buffer) >> 11))
	}
	return shape.NewHeightField(heights, columns, p.scale), nil
}

var primitives = map[partKind]shape.Kind{kindBox: shape.Box, kindSphere: shape.Sphere, kindCapsule: shape.Capsule}

func (b *formBuilder) solid(mod *schema.Mod, specs []partSpec) (shape.Form, *diag.Diagnostic) {
	var parts []shape.Part
	for i := range specs {
		p := &specs[i]
		kind, primitive := primitives[p.kind]
		var hulls []*geometry
		var fault *diag.Diagnostic
		if primitive {
			b.hash(float64(kind), p.half.X, p.half.Y, p.half.Z, p.at.X, p.at.Y, p.at.Z, p.rotation.V.X, p.rotation.V.Y, p.rotation.V.Z)
			parts = append(parts, shape.Primitive(kind, p.half).Placed(p.at, p.rotation))
		} else {
			hulls, fault = b.read(mod, p)
		}
		if fault == nil {
			fault = b.spend(p, trianglesPerHull*len(hulls))
		}
		if count := len(parts) + len(hulls); count > shape.MaxParts {
			fault = diag.Errorf(p.pos, "a collider may have %d parts, and this makes it %d", shape.MaxParts, count).
				WithHint("use fewer, or use mesh for a body that is not dynamic")
		}
		if fault != nil {
			return nil, fault
		}
		for _, g := range hulls {
			hull, ok := shape.Hull(g.positions)
			if !ok {
				return nil, flatHull(p, g)
			}
			parts = append(parts, hull)
		}
	}
	return shape.NewSolid(parts), nil
}

func flatHull(p *partSpec, g *geometry) *diag.Diagnostic {
	d := diag.Errorf(p.pos, "this hull has no volume, since its points lie in a plane").WithHint("give it some thickness, or use mesh for a body that is not dynamic")
	if g.name != "" {
		d.Notes = append(d.Notes, "it is that of the object "+g.name)
	}
	return d
}
