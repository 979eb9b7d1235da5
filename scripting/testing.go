package scripting

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const testFileHint = "end the file with `return { name = function(t) … end }`, and keep shared code in a folder inside tests"

const testPartsHint = "write the test as a list, `{ function(t) … end, function(t) … end }`, whose next function runs in the loaded world"

// A Test names a function that a file in a mod's tests folder returns. It means the
// same in every App that has the mod.
type Test struct {
	// File is relative to the mod, as in "tests/apples.lua".
	Mod, File, Name string
}

// TestOptions says how to run a Test. The zero value works.
type TestOptions struct {
	// Driver holds the functions that the test's argument has besides step.
	Driver []framework.Function
	// Ticks has how many are run after a call of each Driver function that it names.
	Ticks map[string]int
	// Timeout, unless it is 0, fails a test that is still stepping after this long.
	Timeout time.Duration
	// Part is which to run, from 0, of a test that is a list of functions.
	Part int
	// Loaded, if set, reports whether the game has loaded another world. The next part is for that one,
	// so a part fails unless it has just when there is another.
	Loaded func() bool
}

// Tests runs a mod's test files in the started App, and returns their tests by file and
// then by name. It passes over a file that fails, and returns the faults too.
func (p *Plugin) Tests(definition *schema.Mod) (tests []Test, faults diag.List) {
	// In any case, so that a test is not passed over on some systems only.
	files, _ := fs.Glob(definition.Files, "[Tt][Ee][Ss][Tt][Ss]/*.[Ll][Uu][Aa]") // The pattern is valid.
	for _, file := range files {
		name := path.Base(file)
		if strings.HasPrefix(name, ".") { // Editors leave these behind.
			continue
		}
		if want := "tests/" + strings.TrimSuffix(name, path.Ext(name)) + ".lua"; file != want {
			faults = append(faults, diag.Errorf(diag.Pos{File: definition.Path(file)}, "a test file must be called %q, not %q", want, file).
				WithHint("rename it: upper and lower case must match"))
			continue
		}
		functions, err := p.rt.mods[definition].loadTests(file)
		if err != nil {
			faults = append(faults, diag.From(err))
		}
		for _, name := range slices.Sorted(maps.Keys(functions)) {
			tests = append(tests, Test{definition.Name, file, name})
		}
	}
	return tests, faults
}

// RunTest runs a test in the started App, which is then good for no other.
func (p *Plugin) RunTest(test Test, options TestOptions) error {
	m := p.rt.modNamed(test.Mod)
	if m == nil {
		return diag.Errorf(diag.Pos{}, "mod %s is not loaded", test.Mod)
	}
	functions, err := m.loadTests(test.File)
	if err != nil {
		return err
	}
	parts := functions[test.Name]
	if options.Part < 0 || options.Part >= len(parts) {
		return diag.Errorf(diag.Pos{File: m.Path(test.File)}, "the file no longer returns the test %.80q", test.Name)
	}
	d := &driver{rt: p.rt, timeout: options.Timeout, began: time.Now()}
	a := activity{mod: m.Mod, owner: test.File, name: test.Name, test: true, budget: startBudget}
	err = d.explain(p.rt.run(&a, parts[options.Part], d.table(m, options).Value()))
	at, _ := p.rt.startOf(parts[options.Part])
	switch loaded, last := options.Loaded != nil && options.Loaded(), options.Part == len(parts)-1; {
	case err != nil && loaded:
		failure := diag.From(err)
		failure.Notes = append(failure.Notes, "a slot has been loaded, but this function is still in the old world: "+testPartsHint)
		return failure
	case err != nil:
		return err
	case loaded && last:
		return diag.Errorf(at, "test %.80q loads a slot, and has no function for the loaded world", test.Name).WithHint(testPartsHint)
	case !loaded && !last:
		return diag.Errorf(at, "this function of test %.80q has loaded no slot, so there is no world for the next", test.Name).
			WithHint("a slot is loaded at the end of a tick, so step after asking; the log says why a load has failed")
	}
	return nil
}

// partsOf returns a test's functions, or nil if it is neither a function nor a list of them.
func partsOf(test lua51.Value) (parts []lua51.Value) {
	if test.Is(heap.KindFunction) {
		return []lua51.Value{test}
	}
	list := lua51.Plain(test)
	if list == nil {
		return nil
	}
	for key, part := range list.All() {
		if !part.Is(heap.KindFunction) || !key.Identical(lua51.Integer(len(parts)+1)) {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

func (m *mod) loadTests(file string) (map[string][]lua51.Value, error) {
	rt, at := m.rt, diag.Pos{File: m.Path(file)}
	outer := rt.running
	rt.running = &activity{test: true}
	result, err := m.forTests().execute(file, "a test", nil)
	rt.running = outer
	if err != nil {
		d := diag.From(err)
		d.Pos = cmp.Or(d.Pos, at)
		return nil, d
	}
	table := lua51.Plain(result)
	if table == nil {
		return nil, diag.Errorf(at, "a test file must return a table of functions, and this one returns %s", typeName(result)).WithHint(testFileHint)
	}
	functions := map[string][]lua51.Value{}
	for key, v := range table.All() {
		name, named, parts := key.Text(), key.Is(heap.KindString), partsOf(v)
		pos, _ := rt.startOf(v)
		switch {
		case !named:
			return nil, diag.Errorf(cmp.Or(pos, at), "a test's name must be a string, not %s", typeName(key)).WithHint(testFileHint)
		case parts == nil:
			return nil, diag.Errorf(at, "test %.80q must be a function, not %s", name, typeName(v)).WithHint(testFileHint)
		}
		functions[name] = parts
	}
	return functions, nil
}

// forTests returns a copy of the mod whose globals are not frozen. What a test assigns
// or is first to require stays in the copy, where the game cannot come to depend on it.
// Under api 2 the globals change, and a test has the game's own.
func (m *mod) forTests() *mod {
	if isOrdinary(m.Mod) {
		return m
	}
	twin := *m
	twin.globals, twin.required, twin.late = m.rt.newTable(), maps.Clone(m.required), map[string]bool{}
	for name, v := range m.globals.All() {
		twin.globals.Set(name, v)
	}
	m.rt.vm.Define(twin.globals, "_G", twin.globals.Value())
	m.rt.vm.Define(twin.globals, "require", lua51.NewBuiltin("require", twin.require))
	return &twin
}
