package scripting

import (
	"bytes"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/scripting/internal/lint"
)

// parse reads every file that loading has run, of which some were run as these scripts.
func (rt *runtime) parse(scripts []*construct) *lint.Program {
	members := map[string][]string{}
	for _, c := range scripts {
		name := c.mod.chunkName(c.script.Path)
		if members[name] == nil {
			members[name] = []string{}
		}
		members[name] = append(members[name], c.own...)
	}
	var files []lint.File
	for _, name := range slices.Sorted(maps.Keys(rt.files)) {
		f := rt.files[name]
		if f.generated {
			continue
		}
		_, required := f.mod.required[f.path]
		slices.Sort(members[name])
		files = append(files, lint.File{
			Mod: f.mod.Mod, Path: f.path, Source: f.source, Members: slices.Compact(members[name]), Required: required,
			Simulated: f.simulated, Client: f.client,
		})
	}
	return lint.Parse(files)
}

// noteCallSites tells the plugins how their functions may be called. What loadstring has compiled is not parsed.
func (rt *runtime) noteCallSites(r *framework.Registry) {
	functions := slices.Concat(rt.app.Functions(), rt.app.API2Functions())
	for _, s := range rt.program.CallSites(functions) {
		r.NoteCallSite(s)
	}
	for _, f := range rt.files {
		for _, function := range functions {
			if f.generated && bytes.Contains(f.source, []byte(lint.LastName(function.Name))) {
				r.NoteCallSite(framework.CallSite{Function: function.Name, Client: !f.simulated})
			}
		}
	}
}

// checkNames warns of the names in scripts that lead nowhere, and gives their literals to the plugins.
func (rt *runtime) checkNames(r *framework.Registry) {
	warnings, literals := rt.program.Check(lint.Environment{
		Game: rt.app.Game(), Functions: rt.app.Functions(), OrdinaryFunctions: rt.app.API2Functions(), Hooks: rt.app.Hooks(),
		API: rt.apiNames, Reserved: rt.reserved, Data: !pluginHasData(rt.app),
		EntityValues: entityValues, EntityMethods: slices.Sorted(maps.Keys(rt.builtins.members)),
		OrdinaryMethods: slices.Sorted(maps.Keys(rt.ordinaryBuiltins.members)),
		HookNames:       slices.Concat(rt.entityHooks, rt.mainHooks),
		OrdinaryAPI:     []string{"players"}, ClientAPI: rt.clientMembers, ClientFunctions: rt.app.ClientFunctions(),
	})
	rt.noteCallSites(r)
	rt.program = nil
	for _, w := range warnings {
		// A line that has run while loading, or that must compile wide, has its error already.
		same := func(d *diag.Diagnostic) bool { return d.File == w.File && d.Line == w.Line && d.Message == w.Message }
		if !slices.ContainsFunc(rt.faults, same) {
			rt.report(w)
		}
	}
	for _, l := range literals {
		r.Literal(l)
	}
}
