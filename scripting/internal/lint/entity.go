package lint

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// oneOf returns an entity of those types that can be spawned. If there are none, then the code
// is for types that other mods will add, and little can be said of it.
func (c *checker) oneOf(types []*schema.Entity) entity {
	types = filter(types, func(t *schema.Entity) bool { return !t.Abstract })
	// A finding names the first, which should be one that the author knows.
	if i := slices.IndexFunc(types, func(t *schema.Entity) bool { return t.Mod == c.file.Mod }); i > 0 {
		types[0], types[i] = types[i], types[0]
	}
	return entity{types: types, guess: types == nil}
}

// entityMember returns e.name.
func (c *checker) entityMember(e entity, name string, where node) value {
	if name == "type" {
		return typeName{}
	}
	named := c.componentsNamed(name)
	if own := e.among(named); own != nil {
		return component{own, e.guess, e}
	}
	// To ask for a method that only other types have is no mistake.
	if c.owners[name] != nil || slices.Contains(c.env.HookNames, name) || slices.Contains(c.env.EntityValues, name) || slices.Contains(c.env.EntityMethods, name) {
		return nil
	}
	if c.mayGainMember(e, name) || c.isOrdinaryMethod(name) {
		return nil
	}
	if err := c.noMember(e, name); err != nil && !c.incomplete {
		f := c.finding(where, err, e.guess)
		if named != nil {
			f.subject = named[0].Name
		}
		c.add(f)
	}
	if named != nil {
		return component{named, e.guess, e}
	}
	return nil
}

func (c *checker) isOrdinaryMethod(name string) bool {
	return c.file.Mod.API >= 2 && slices.Contains(c.env.OrdinaryMethods, name)
}

// assignToEntity reports e.key = …, which is never allowed.
func (c *checker) assignToEntity(e entity, key *ast.StringExpr) {
	hint := fmt.Sprintf("keep values of your own in self.state.%.80s, or in a component", key.Value)
	if key.Value == "state" || c.componentsNamed(key.Value) != nil {
		hint = "set its members one at a time"
	}
	for _, component := range c.componentsNamed(key.Value) {
		if slices.ContainsFunc(e.types, func(t *schema.Entity) bool { return t.IsOptional(component) }) {
			hint = fmt.Sprintf("write e:add(%q) or e:remove(%[1]q), or set its fields one at a time", key.Value)
		}
	}
	c.report(key, fault(hint, "cannot assign to %.80s of an entity", key.Value), e.guess)
}

// among returns those of some components that the entity may have.
func (e entity) among(components []*schema.Component) []*schema.Component {
	if e.types == nil {
		return components
	}
	return filter(components, func(c *schema.Component) bool {
		return slices.ContainsFunc(e.types, func(t *schema.Entity) bool { return t.Has(c) })
	})
}

// noComponent returns the error for a component that an entity lacks. Of
// several types, it names the first that has a near spelling.
func (c *checker) noComponent(e entity, name string) (err error) {
	if e.types == nil {
		_, err = c.file.Mod.ScriptComponent(name)
		return err
	}
	for _, t := range e.types {
		_, err = t.Component(name)
		if err != nil && offersSpelling(diag.From(err).Hint) {
			return err
		}
	}
	_, err = e.types[0].Component(name)
	return err
}

func (c *checker) noMember(e entity, name string) error {
	if capitalised(name) {
		return c.noComponent(e, name)
	}
	choices := slices.Concat(c.env.EntityValues, c.env.EntityMethods, c.members(e))
	for _, component := range e.among(c.env.Game.Components) {
		choices = append(choices, component.Name)
	}
	hint := "keep values of your own in self.state, or in a component"
	if near := diag.Nearest(name, choices); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	if slices.Contains(c.env.OrdinaryMethods, name) {
		hint = "entities have this method only in a mod with api = 2"
	}
	if e.types == nil {
		return fault(hint, "no entity type has a component or method %.80q", name)
	}
	return fault(hint, "entity type %s has no component or method %.80q", e.types[0].Name, name)
}

// members returns the names for which hasMember holds, as choices for a hint.
func (c *checker) members(e entity) []string {
	return filter(c.choices(c.memberNames), func(name string) bool { return c.hasMember(e, name) })
}

func capitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// checkTypeName checks what e.type is compared with, and reports whether there is such a type.
// It may be one of a mod that is not loaded, so the finding is a guess.
func (c *checker) checkTypeName(name *ast.StringExpr) bool {
	for _, t := range c.env.Game.Entities {
		if t.Name == name.Value {
			c.noteComponents(t.Components...)
			return true
		}
	}
	_, err := c.file.Mod.ScriptEntity(name.Value)
	c.report(name, err, true)
	return false
}

// lookUp returns the definitions that the strings of a value name, and reports those that name none.
func lookUp[T any](c *checker, v value, find func(string) (T, error)) (found []T) {
	names, _ := v.(text)
	for _, l := range names.literals {
		definition, err := find(l.node.Value)
		if err == nil {
			found = append(found, definition)
		}
		c.report(l.node, err, names.guess)
	}
	return found
}
