package lint

import (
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

// guessComponent returns x.key where nothing is known of x. If that is the name of a
// component, and the scripts have no data of their own under it, then x is likely an entity.
func (c *checker) guessComponent(key *ast.StringExpr) value {
	switch named := c.components[key.Value]; {
	case named != nil && !c.shapeOf(key.Value).own:
		return component{choices: named, guess: true}
	case c.isUnknownKey(key.Value):
		return stranger{key}
	}
	return nil
}

// isUnknownKey reports whether a key looks like a component or a field, and yet is neither,
// nor anything that the scripts may have made.
func (c *checker) isUnknownKey(key string) bool {
	return capitalised(key) && c.index.stored[key] == nil && !c.index.strings[key] && c.componentsNamed(key) == nil && c.byField[key] == nil
}

// guessMisspeltComponent reports a stranger if a component with a near spelling has the field that is taken from it.
func (c *checker) guessMisspeltComponent(s stranger, field string) {
	for _, owner := range c.byField[field] {
		if diag.Nearest(s.key.Value, []string{owner.Name}) != "" {
			c.report(s.key, c.noComponent(entity{}, s.key.Value), true)
			return
		}
	}
}

// A usage is the keys that are read from a variable of which nothing else is known.
type usage struct {
	// field is the first that is the name of a field.
	field   string
	strange []*ast.StringExpr
}

func (c *checker) noteRead(object ast.Expr, key *ast.StringExpr) {
	name, ok := object.(*ast.IdentExpr)
	if !ok || c.protected || !capitalised(key.Value) || c.file.chunk.Var(name) == nil {
		return
	}
	v := c.file.chunk.Var(name)
	u := c.usages[v]
	if u == nil {
		u = &usage{}
		c.usages[v], c.usageOrder = u, append(c.usageOrder, u)
	}
	if c.isUnknownKey(key.Value) {
		u.strange = append(u.strange, key)
	} else if u.field == "" && c.byField[key.Value] != nil {
		u.field = key.Value
	}
}

// guessMisspeltFields takes a variable for a component if a field is read from it, and reports its strange keys.
func (c *checker) guessMisspeltFields(u *usage) {
	for _, key := range u.strange {
		for _, owner := range c.byField[u.field] {
			if _, err := owner.Field(key.Value); !owner.Broken && offersSpelling(diag.From(err).Hint) {
				c.report(key, err, true)
				break
			}
		}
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
