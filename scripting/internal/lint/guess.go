package lint

import (
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A shape says what the scripts keep under a key that is also the name of a component.
type shape struct {
	// own is set if that is ever anything but a constructor whose keys look like fields.
	own bool
	// extra holds those of the keys that are not the component's.
	extra map[string]bool
}

func (c *checker) shapeOf(name string) *shape {
	if s := c.shapes[name]; s != nil {
		return s
	}
	s := &shape{extra: map[string]bool{}}
	c.shapes[name] = s
	for _, source := range c.index.stored[name] {
		resembles := false
		if constructor, ok := source.(*ast.TableExpr); ok {
			for _, field := range constructor.Fields {
				if key, ok := field.Key.(*ast.StringExpr); ok {
					isField := hasField(c.components[name], key.Value)
					resembles, s.extra[key.Value] = resembles || isField || capitalised(key.Value), !isField
				}
			}
		}
		s.own = s.own || !resembles
	}
	return s
}

func hasField(components []*schema.Component, name string) bool {
	return slices.ContainsFunc(components, func(c *schema.Component) bool {
		return slices.ContainsFunc(c.Fields, func(f *schema.Field) bool { return f.Name == name })
	})
}

// guessComponent returns x.name where nothing is known of x. If that is the name of a
// component, and the scripts have no data of their own under it, then x is likely an entity.
func (c *checker) guessComponent(name string) value {
	if named := c.components[name]; named != nil && !c.shapeOf(name).own {
		return component{named, true}
	}
	return nil
}

// guessMisspeltComponent checks x.name.field where nothing is known of x. It is a finding if
// no script stores under that name, and a component with a near spelling has that field.
func (c *checker) guessMisspeltComponent(name *ast.StringExpr, field string) {
	if !capitalised(name.Value) || c.componentsNamed(name.Value) != nil || c.index.stored[name.Value] != nil || c.index.strings[name.Value] {
		return
	}
	if near := diag.Nearest(name.Value, slices.Sorted(maps.Keys(c.components))); hasField(c.components[near], field) {
		c.report(name, c.noComponent(entity{}, name.Value), true)
	}
}

// guessFields checks a table that a function returns, in case it is meant for tnx.spawn. A key
// that no script reads can be for nothing else.
func (c *checker) guessFields(t *table) {
	if !c.firstUse(t, nil) {
		return
	}
	for _, outer := range t.entries {
		fields, ok := outer.value.(*table)
		if !ok || outer.key == nil || c.components[outer.key.Value] == nil || !c.firstUse(fields, outer.key.Value) {
			continue
		}
		named := c.components[outer.key.Value]
		for _, inner := range fields.entries {
			if inner.key != nil && capitalised(inner.key.Value) && !c.index.read[inner.key.Value] && !hasField(named, inner.key.Value) && !named[0].Broken {
				_, err := named[0].Field(inner.key.Value)
				c.report(inner.key, err, true)
			}
		}
	}
}
