package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
)

// A catalog is the names that a game defines, arranged for looking up.
type catalog struct {
	mods       map[string]*schema.Mod
	components map[string][]*schema.Component
	// byField lists the components that have a field of each name.
	byField   map[string][]*schema.Component
	functions map[api]*framework.Function
	// ordinaryTables is apiTables, with the functions that only api 2 has.
	ordinaryTables map[api][]string
	// apiTables lists the members of tnx and of each table of functions in it.
	apiTables map[api][]string
	// clientTables is the same as a client script has them.
	clientTables map[api][]string

	// owners lists the files that give each member to entities, and served the types that each
	// file is the script of. A system lends its members to any type.
	owners  map[string][]*file
	served  map[*file][]*schema.Entity
	systems map[*file]bool
	// changing lists those scripts of entities that may gain members.
	changing []*file
	// memberNames is the keys of owners, in order.
	memberNames []string
	// incomplete is set if a script has failed, so that its members are not known.
	incomplete bool
}

func newCatalog(p *Program, env Environment) *catalog {
	c := &catalog{
		mods: map[string]*schema.Mod{}, components: map[string][]*schema.Component{}, byField: map[string][]*schema.Component{},
		functions: map[api]*framework.Function{}, apiTables: map[api][]string{"tnx": slices.Clone(env.API)},
		owners: map[string][]*file{}, served: map[*file][]*schema.Entity{}, systems: map[*file]bool{},
	}
	for _, m := range env.Game.Mods {
		c.mods[m.Name] = m
	}
	for _, component := range env.Game.Components {
		c.components[component.Name] = append(c.components[component.Name], component)
		for _, f := range component.Fields {
			c.byField[f.Name] = append(c.byField[f.Name], component)
		}
	}
	for i := range env.Functions {
		c.functions[addPath(c.apiTables, env.Functions[i].Name)] = &env.Functions[i]
	}
	c.ordinaryTables = cloneTables(c.apiTables)
	for i := range env.OrdinaryFunctions {
		c.functions[addPath(c.ordinaryTables, env.OrdinaryFunctions[i].Name)] = &env.OrdinaryFunctions[i]
	}
	c.addScripts(p, env.Game)
	c.clientTables = clientTables(c.ordinaryTables, env)
	return c
}

// addPath adds a member of tnx, such as "input.down", to the lists of its tables' members.
func addPath(tables map[api][]string, member string) api {
	path := api("tnx")
	for name := range strings.SplitSeq(member, ".") {
		if !slices.Contains(tables[path], name) {
			tables[path] = append(tables[path], name)
		}
		path += "." + api(name)
	}
	return path
}

func (c *catalog) addScripts(p *Program, game *schema.Game) {
	serve := func(m *schema.Mod, script schema.Script, types ...*schema.Entity) *file {
		f := p.byPath[filePath{m, script.Path}]
		if f != nil && f.Members != nil {
			c.served[f] = append(c.served[f], types...)
		} else if script.Path != "" {
			c.incomplete = true
		}
		return f
	}
	for _, e := range game.Entities {
		c.incomplete = c.incomplete || e.Broken
		for base := e; base != nil; base = base.Parent {
			serve(base.Mod, base.Script, e)
			for _, patch := range base.Patches {
				serve(patch.Mod, patch.Script, e)
			}
		}
	}
	for _, s := range game.Systems {
		c.systems[serve(s.Mod, s.Script, matching(game, s.With, s.Without)...)] = true
	}
	for _, f := range p.files {
		if _, isScript := c.served[f]; isScript {
			for _, name := range f.Members {
				c.owners[name] = append(c.owners[name], f)
			}
			if f.late.named != nil {
				c.changing = append(c.changing, f)
			}
		}
	}
	c.memberNames = slices.Sorted(maps.Keys(c.owners))
}

// componentsNamed returns those that a name may mean: "Transform", "CTransform" or "mod:Health".
func (c *catalog) componentsNamed(name string) []*schema.Component {
	owner, local, qualified := strings.Cut(name, ":")
	if !qualified {
		return c.components[schema.ComponentName(name)]
	}
	return filter(c.components[schema.ComponentName(local)], func(found *schema.Component) bool { return found.Mod.Name == owner })
}

// hasMember reports whether a script gives a member to any of the types that an entity may have.
func (c *catalog) hasMember(e entity, name string) bool {
	return slices.ContainsFunc(c.owners[name], func(f *file) bool { return c.isScriptOf(f, e) })
}

// isScriptOf reports whether a file is a script of any of the types that an entity may have.
func (c *catalog) isScriptOf(f *file, e entity) bool {
	return e.types == nil || c.systems[f] || slices.ContainsFunc(c.served[f], func(t *schema.Entity) bool { return slices.Contains(e.types, t) })
}

// matching returns the types that have some components and lack others.
func matching(game *schema.Game, with, without []*schema.Component) []*schema.Entity {
	return filter(game.Entities, func(e *schema.Entity) bool {
		lacks := func(c *schema.Component) bool { return !e.Has(c) }
		return !slices.ContainsFunc(with, lacks) && !slices.ContainsFunc(without, e.Requires)
	})
}

func filter[T any](list []T, keep func(T) bool) (kept []T) {
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
