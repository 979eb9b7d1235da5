package gltf

import (
	"maps"
	"slices"
)

// A checker keeps the first index that it finds out of range.
type checker struct {
	// list and at say which item is being checked.
	list string
	at   int
	err  error
}

// optional checks indices into a list of some length, which may be left out.
func (c *checker) optional(list string, length int, refs ...ref) {
	for _, r := range refs {
		if r.index() >= length && c.err == nil {
			c.err = corrupt("%s[%d] names %s[%d], and there are only %d", c.list, c.at, list, r.index(), length)
		}
	}
}

func (c *checker) required(list string, length int, refs ...ref) {
	if slices.Contains(refs, 0) && c.err == nil {
		c.err = corrupt("%s[%d] lacks an index into %s", c.list, c.at, list)
	}
	c.optional(list, length, refs...)
}

func each[T any](c *checker, list string, items []T, check func(*T)) {
	for i := range items {
		c.list, c.at = list, i
		check(&items[i])
	}
}

// check makes sure of every index that is followed later.
func (d *document) check() error {
	if d.Scene.index() >= len(d.Scenes) && len(d.Scenes) > 0 {
		return corrupt("its scene is scenes[%d], and there are only %d", d.Scene.index(), len(d.Scenes))
	}
	c := &checker{}
	d.checkShapes(c)
	d.checkLooks(c)
	each(c, "animations", d.Animations, func(a *animation) {
		for _, channel := range a.Channels {
			c.required("samplers", len(a.Samplers), channel.Sampler)
			c.optional("nodes", len(d.Nodes), channel.Target.Node)
		}
		for _, s := range a.Samplers {
			c.required("accessors", len(d.Accessors), s.Input, s.Output)
		}
	})
	each(c, "accessors", d.Accessors, func(a *accessor) {
		c.optional("bufferViews", len(d.BufferViews), a.BufferView)
		if s := a.Sparse; s != nil {
			c.required("bufferViews", len(d.BufferViews), s.Indices.BufferView, s.Values.BufferView)
		}
	})
	each(c, "bufferViews", d.BufferViews, func(v *bufferView) { c.required("buffers", len(d.Buffers), v.Buffer) })
	return c.err
}

func (d *document) checkShapes(c *checker) {
	attributes := func(named map[string]ref) {
		c.optional("accessors", len(d.Accessors), slices.Sorted(maps.Values(named))...)
	}
	each(c, "scenes", d.Scenes, func(s *struct{ Nodes []ref }) { c.required("nodes", len(d.Nodes), s.Nodes...) })
	each(c, "nodes", d.Nodes, func(n *node) {
		c.required("nodes", len(d.Nodes), n.Children...)
		c.optional("meshes", len(d.Meshes), n.Mesh)
		c.optional("skins", len(d.Skins), n.Skin)
		attributes(n.Extensions.Instancing.Attributes)
	})
	each(c, "meshes", d.Meshes, func(m *mesh) {
		for _, p := range m.Primitives {
			c.optional("accessors", len(d.Accessors), p.Indices)
			c.optional("materials", len(d.Materials), p.Material)
			attributes(p.Attributes)
			for _, target := range p.Targets {
				attributes(target)
			}
		}
	})
	each(c, "skins", d.Skins, func(s *skin) {
		c.required("nodes", len(d.Nodes), s.Joints...)
		c.optional("accessors", len(d.Accessors), s.InverseBindMatrices)
	})
}

func (d *document) checkLooks(c *checker) {
	each(c, "materials", d.Materials, func(m *material) {
		_, base := m.base()
		for _, use := range []*textureUse{base, m.EmissiveTexture} {
			if use != nil {
				c.required("textures", len(d.Textures), use.Index)
			}
		}
	})
	each(c, "textures", d.Textures, func(t *texture) {
		c.optional("images", len(d.Images), t.Source, t.Extensions.WebP.Source)
		c.optional("samplers", len(d.Samplers), t.Sampler)
	})
	each(c, "images", d.Images, func(i *image) { c.optional("bufferViews", len(d.BufferViews), i.BufferView) })
}
