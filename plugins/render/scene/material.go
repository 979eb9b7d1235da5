package scene

// A MaterialID is an index into Scene.Materials.
type MaterialID uint32

// A Material is what entities must share to be drawn together.
type Material struct {
	Mesh  *Mesh
	Sheet Sheet
	// opaque and blended are the parts for each sort of batch.
	opaque, blended []Part
	// sorter is nil unless the order of the blended triangles matters.
	sorter *sorter
	// casters is opaque as a shadow needs it, once one has.
	casters []Part
	// reach is how far the mesh extends from its origin.
	reach float32
}

// An appearance is the assets of a material, and whether the entity's own colour is translucent.
type appearance struct {
	mesh        *Mesh
	texture     *Image
	sheet       Sheet
	translucent bool
}

// newMaterial divides a mesh's parts between the two passes. An entity's texture takes the place of
// all the mesh's own surfaces.
func (s *Scene) newMaterial(a appearance) Material {
	m, parts := Material{Mesh: a.mesh, Sheet: a.sheet}, a.mesh.Parts
	if a.texture != nil {
		parts = []Part{{Span{End: len(a.mesh.Indices)}, Surface{Sampler: Sampler{Texture: a.texture, Scale: [2]float32{1, 1}, Wrap: Tiling(a.mesh.Tiled)}}}}
	}
	m.reach = float32(a.mesh.Bounds.Lo.Abs().Max(a.mesh.Bounds.Hi.Abs()).Len())
	indices := 0
	for _, part := range parts {
		part.Unlit = part.Unlit || a.mesh.Unlit
		blended := a.translucent || part.translucent()
		if blended {
			m.blended, indices = append(m.blended, part), indices+part.End-part.First
		}
		// Sorting cannot untangle triangles that cross, as leaves do, so their solid pixels get a depth.
		if !blended || !a.translucent && !part.Clear && !a.mesh.SingleLayer {
			m.opaque = append(m.opaque, part)
		}
	}
	if len(m.blended) > 0 && !a.mesh.SingleLayer {
		key := sorterKey{a.mesh, indices}
		if s.sorters[key] == nil {
			s.sorters[key] = newSorter(a.mesh, m.blended)
		}
		m.sorter = s.sorters[key]
	}
	return m
}

// casting returns the opaque parts with only what decides their shape, joined where they have no holes.
func (m *Material) casting() []Part {
	if m.casters != nil {
		return m.casters
	}
	for _, part := range m.opaque {
		part.Unlit, part.Emissive, part.Emission = true, Float3{}, Sampler{}
		if part.Alpha == AlphaOpaque || !part.Clear && (part.Texture == nil || part.Texture.Opaque()) {
			part.Surface = Surface{Unlit: true}
		}
		if n := len(m.casters) - 1; n >= 0 && m.casters[n].End == part.First && m.casters[n].Surface == part.Surface {
			m.casters[n].End = part.End
		} else {
			m.casters = append(m.casters, part)
		}
	}
	return m.casters
}

// A sorterKey lets materials share a sorter. They blend all of a mesh or just its own translucent
// parts, so the number of indices says which triangles.
type sorterKey struct {
	mesh    *Mesh
	indices int
}
