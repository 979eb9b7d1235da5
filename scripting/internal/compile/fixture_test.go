package compile

import (
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const manifest = `
[mod]
name = "m"
[component.Body]
tier = "temporal"
fields = { X = "f32", Y = "f32" }
[entity.Thing]
components = ["Body"]
`

// compileHook compiles a hook of Thing, with none of the scripting plugin. The body starts on
// line 1, and has the component as b.
func compileHook(t *testing.T, body string) *Hook {
	t.Helper()
	app, err := framework.New(framework.Options{Mods: []string{"m"}, Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte(manifest)}}})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	mod := app.Game().Mods[len(app.Game().Mods)-1]
	thing, err := mod.Entity("Thing")
	must(t, err)

	vm, stored := lua51.New(lua51.Options{}), app.Type(thing)
	self, part := &lua51.Class{Type: stored}, &lua51.Class{Type: stored}
	self.Add(lua51.Member{Name: vm.Names.Intern("Body"), Kind: lua51.Part, Part: part})
	for _, f := range thing.Components[0].Fields {
		part.Add(lua51.Member{Name: vm.Names.Intern(f.Name), Kind: lua51.Field, Row: stored.Row(framework.FieldID(f))})
	}

	globals := vm.NewGlobals(heap.Unordered)
	chunk, err := vm.Load("m.lua", []byte("return function(self, dt) local b = self.Body; "+body+" end"), globals)
	must(t, err)
	fn, err := vm.Call(chunk)
	must(t, err)
	vm.Freeze(fn, globals.Value())
	return Compile(Target{
		App: app, Compiler: &lower.Compiler{VM: vm}, Entity: thing, Parts: []*lua51.Class{part},
		Subject: &ir.Subject{Class: self, Constant: func(string, heap.Oracle) (lua51.Value, bool) { return lua51.Nil, false }},
		Owner:   func(string, heap.Oracle) *heap.Table { return nil },
		ModOf:   func(string) *schema.Mod { return mod },
	}, lua51.FunctionOf(fn))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
