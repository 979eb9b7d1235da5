package lint

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A tableUse is a table, and what it is checked against.
type tableUse struct {
	table   *table
	against any
}

func (c *checker) firstUse(t *table, against any) bool {
	seen := c.checked[tableUse{t, against}]
	c.checked[tableUse{t, against}] = true
	return !seen
}

// spawn checks the type and the fields that tnx.spawn is given, and returns the new entity.
func (c *checker) spawn(name, fields value) entity {
	var e entity
	if types := lookUp(c, name, c.file.Mod.ScriptEntity); len(types) == 1 && name.(text).exact {
		e.types = types
	}
	c.fieldValues(e, fields)
	return e
}

// fieldValues checks a table of an entity's components, which are tables of fields.
func (c *checker) fieldValues(e entity, fields value) {
	var against any = "any type"
	if e.types != nil {
		against = e.types[0]
	}
	components, ok := fields.(*table)
	if !ok || !c.firstUse(components, against) {
		return
	}
	for _, outer := range components.entries {
		if outer.key == nil {
			continue
		}
		own := e.among(c.componentsNamed(outer.key.Value))
		if own == nil && !slices.ContainsFunc(e.types, func(t *schema.Entity) bool { return t.Broken }) {
			c.report(outer.key, c.noComponent(e, outer.key.Value), false)
		}
		if set, ok := outer.value.(*table); ok && own != nil && c.firstUse(set, own[0]) {
			for _, inner := range set.entries {
				if inner.key != nil {
					c.storeField(component{choices: own}, inner)
				}
			}
		}
	}
}

// query checks a query, and returns an entity that it finds.
func (c *checker) query(q value) entity {
	if signature, ok := q.(*table); ok {
		c.signature(signature)
	} else if bases := lookUp(c, q, c.file.Mod.ScriptEntity); len(bases) == 1 && q.(text).exact {
		return c.oneOf(filter(c.env.Game.Entities, func(t *schema.Entity) bool { return t.Is(bases[0]) }))
	}
	return entity{}
}

// signature checks { with = …, without = … }. The script may add to the table, or replace
// its lists, so the entity may be of any type.
func (c *checker) signature(q *table) {
	keys := []string{"with", "without"}
	if !c.firstUse(q, "query") {
		return
	}
	for _, part := range q.entries {
		if part.key == nil {
			continue
		}
		if key := part.key.Value; !slices.Contains(keys, key) {
			c.report(part.key, fault(diag.Suggest(key, keys), "a query has no key %.80q", key), false)
		} else if names, ok := part.value.(*table); !ok {
			lookUp(c, part.value, c.file.Mod.ScriptComponent)
		} else if c.firstUse(names, "components") {
			for _, name := range names.entries {
				lookUp(c, name.value, c.file.Mod.ScriptComponent)
			}
		}
	}
}
