package schema

import (
	"fmt"
	"slices"
)

// Component returns the type's component of a name: "Transform", "CTransform" or
// "mod:Health". Where two share a name, the bare name means the earlier one. The
// error is a *diag.Diagnostic with a hint and no position.
func (e *Entity) Component(name string) (*Component, error) {
	if c := e.components.byName[name]; c != nil {
		return c, nil
	}
	owner, local := split(name)
	local = ComponentName(local)
	if c := e.components.byName[local]; c != nil && (owner == "" || owner == c.Mod.Name) {
		return c, nil
	}
	for _, c := range e.hidden {
		if c.Name == local && c.Mod.Name == owner {
			return c, nil
		}
	}
	return nil, fault(e.componentHint(name, local), "entity type %s has no component %.80q", e.Name, name)
}

// ComponentFor is Component for a name that is written in a mod. Where two share a
// name, it means the one that it means anywhere else in that mod, if there is one.
func (e *Entity) ComponentFor(m *Mod, name string) (*Component, error) {
	c, err := e.Component(name)
	if err == nil && e.Contested(c) {
		if meant, err := m.Component(name); err == nil && e.Has(meant) {
			return meant, nil
		}
	}
	return c, err
}

// Contested reports whether the type has two components with the Name of c.
func (e *Entity) Contested(c *Component) bool { return e.contested[c.Name] }

func (e *Entity) componentHint(name, local string) string {
	if namesake := e.components.byName[local]; namesake != nil {
		return fmt.Sprintf("did you mean %q?", namesake.qualified)
	}
	add := fmt.Sprintf("add it to the components of [entity.%s]", e.Name)
	// Mod.Component would search the whole game for a hint, and scripts' methods miss here too.
	defines := func(m *Mod) bool { return m.components.byName[local] != nil }
	if defines(e.Mod) || defines(e.Mod.game.Builtin) || slices.ContainsFunc(e.Mod.reach, defines) {
		return add
	}
	for _, c := range e.Components {
		if c.fields.byName[name] != nil {
			return fmt.Sprintf("%[1]s is a field: write %[2]s.%[1]s", name, e.Key(c))
		}
	}
	return suggest(local, candidates(local, e.components.order), add)
}

// Key returns the name by which scripts and dumps know c on this type: its Name,
// or "mod:Name" if an earlier component has the same Name.
func (e *Entity) Key(c *Component) string {
	if slices.Contains(e.hidden, c) {
		return c.qualified
	}
	return c.Name
}

// Has reports whether c is one of the type's components, which may be an optional one.
func (e *Entity) Has(c *Component) bool {
	return e.components.byName[c.Name] == c || slices.Contains(e.hidden, c)
}

// Is reports whether e is other or one of its subtypes.
func (e *Entity) Is(other *Entity) bool {
	for ; e != nil; e = e.Parent {
		if e == other {
			return true
		}
	}
	return false
}

// IsOptional reports whether a component is among the type's Optional ones.
func (e *Entity) IsOptional(c *Component) bool { return e.optional[c] }

// Requires reports whether every entity of the type has a component.
func (e *Entity) Requires(c *Component) bool { return e.Has(c) && !e.optional[c] }

// StoredFields returns the fields of one of the type's components, after its Presence if it is optional.
func (e *Entity) StoredFields(c *Component) []*Field {
	if e.optional[c] {
		return append([]*Field{c.Presence}, c.Fields...)
	}
	return c.Fields
}

// CheckOptional returns why an entity of the type cannot gain or lose a component, or nil. The
// error is a *diag.Diagnostic with a hint and no position.
func (e *Entity) CheckOptional(c *Component) error {
	switch {
	case e.optional[c]:
		return nil
	case e.Has(c):
		return fault(fmt.Sprintf("move it from components to optional in [entity.%s], or wherever the type gets it", e.Name),
			"every %s has %s, so it cannot be added or removed", e.Name, c.Name)
	}
	return fault(fmt.Sprintf(`write optional = ["C%s"] in [entity.%s], or in [patch."%s:%[2]s"]`, c.Name, e.Name, e.Mod.Name),
		"entity type %s cannot have %s", e.Name, c.Name)
}
