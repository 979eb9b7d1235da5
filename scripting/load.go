package scripting

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A loader runs each script once, and remembers what must be frozen or sealed afterwards.
type loader struct {
	*runtime
	entities map[*schema.Entity]*construct
	shared   map[instance]*construct
	scripts  []*construct
}

// An instance of a file is one run of it. Types share a run if they share a parent
// too, since each run has its own super.
type instance struct {
	mod    *schema.Mod
	path   string
	role   role
	parent *construct
}

// load runs every script. The main scripts go first, so that the others can use their
// mod's globals as they load: even a patch's, which runs along with the type it patches.
func (rt *runtime) load() {
	game := rt.app.Game()
	l := &loader{runtime: rt, entities: map[*schema.Entity]*construct{}, shared: map[instance]*construct{}}
	for _, definition := range game.Mods {
		rt.mods[definition] = rt.newMod(definition)
	}
	rt.data = rt.newGameData()
	directory, mains := rt.modDirectory(), rt.mainMethods()
	for _, definition := range game.Mods {
		m := rt.mods[definition]
		m.addAPI(directory)
		if m.Main.Path != "" {
			m.main = l.script(definition, m.Main, mainRole, mains)
			m.newSelf()
		}
	}
	for _, definition := range game.Mods {
		for _, e := range game.Entities {
			if e.Mod == definition {
				l.entity(e)
			}
		}
		for _, s := range game.Systems {
			if s.Mod == definition {
				rt.systems[s] = l.script(definition, s.Script, systemRole, nil)
				// Systems may share a script, and a timer needs only to find it again.
				rt.systems[s].name = definition.Name + ":" + s.Name
			}
		}
	}

	for _, e := range game.Entities {
		l.entity(e) // A built-in type may have patches, which must run before the freeze.
	}

	rt.freezeClassic(l.scripts)
	if rt.vm.Persistent() {
		rt.seal(directory, mains)
	}
	l.scripts = append(l.scripts, l.loadClients(directory)...)
	rt.program = rt.parse(l.scripts)
	for _, c := range l.scripts {
		rt.lint(c)
	}
	for _, definition := range game.Mods {
		rt.lintGlobals(rt.mods[definition])
	}
	for _, t := range rt.store.Types() {
		definition := rt.app.Definition(t)
		rt.classes = append(rt.classes, rt.newClass(definition, t, l.entity(definition)))
		rt.world.Classes = append(rt.world.Classes, rt.classes[t.Index()].lua)
	}
	rt.subscribe()
	rt.loaded, rt.vm.Cold = true, false
}

// freezeClassic freezes all that the mods with api 1 can reach. One walk serves
// them all, since each reaches every other through tnx.mods.
func (rt *runtime) freezeClassic(scripts []*construct) {
	var roots []lua51.Value
	for _, m := range rt.mods {
		if !isOrdinary(m.Mod) {
			roots = slices.AppendSeq(append(roots, m.globals.Value()), maps.Values(m.required))
		}
	}
	for _, c := range scripts {
		if !isOrdinary(c.mod.Mod) {
			roots = append(roots, c.table.Value())
		}
	}
	rt.vm.Freeze(roots...)
}

// entity returns the methods of a type, with those that it inherits and those of its patches.
func (l *loader) entity(e *schema.Entity) *construct {
	if e == nil {
		return l.builtins
	}
	if l.entities[e] == nil {
		l.entities[e] = l.entity(e.Parent)
		if e.Script.Path != "" {
			l.entities[e] = l.script(e.Mod, e.Script, entityRole, l.entities[e])
		}
		for _, patch := range e.Patches {
			if patch.Script.Path != "" {
				l.entities[e] = l.script(patch.Mod, patch.Script, entityRole, l.entities[e])
			}
		}
	}
	return l.entities[e]
}

// script runs a file and returns its methods on top of the parent's. If the file
// fails, that is reported, and it adds none.
func (l *loader) script(definition *schema.Mod, script schema.Script, r role, parent *construct) *construct {
	key := instance{definition, script.Path, r, parent}
	if c := l.shared[key]; c != nil {
		return c
	}
	c := parent.extend()
	c.mod, c.script, c.role, l.shared[key] = l.mods[definition], script, r, c
	if c.mod == nil {
		l.report(diag.Errorf(script.Pos, "a built-in definition cannot have a script"))
		return c
	}
	if l.runScript(c, lua51.Local{Name: "super", Value: l.super(parent, r).Value()}) {
		l.scripts = append(l.scripts, c)
	}
	return c
}

// runScript gives a construct the methods of its file, or else reports why it cannot.
func (l *loader) runScript(c *construct, locals ...lua51.Local) (ok bool) {
	script := c.script
	result, err := c.mod.execute(script.Path, c.role.purpose(c.parent), nil, locals...)
	if err != nil {
		l.reportAt(script.Pos, err)
		return false
	}
	table := result.Table()
	if table == nil || !lua51.CanBeMeta(table) {
		name := c.mod.chunkName(script.Path)
		lines := l.files[name].lines()
		last := len(lines)
		for last > 1 && lines[last-1] == "" {
			last--
		}
		what := typeName(result)
		if lua51.IsTable(result) {
			what = "a table that is state"
		}
		l.report(diag.Errorf(l.position(name, last, 0), "a script must return a table of methods, and this one returns %s", what).
			WithHint("start the file with `local M = {}`, define `function M:update(dt)` and the like, and end it with `return M`"))
		return false
	}
	l.adopt(c, table)
	return true
}
