package scripting

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A unit is one run of a file, in a game in which any mod has api 2.
type unit struct {
	*lua51.Unit
	// name is that of the chunk. Each run of a file but the first also says what it was for.
	name   string
	mod    *mod
	result lua51.Value
	// symbols has the names of its functions, once any has been asked for.
	symbols map[*resolve.Func]*heap.Symbol
	// outlined is its outline, likewise.
	outlined *unitOutline
}

func (rt *runtime) addUnit(m *mod, chunk lua51.Value, purpose string) *unit {
	u := &unit{Unit: lua51.FunctionOf(chunk).Proto.Unit, mod: m}
	u.name = u.Main.Chunk.File
	if m != nil && m.isClient { // No save may name its functions.
		rt.clients.units, rt.unitOf[u.Unit] = append(rt.clients.units, u.Unit), u
		return u
	}
	for rerun := u.name + " (" + purpose; rt.unitsByName[u.name] != nil; {
		rt.reruns[rerun]++
		u.name = rerun + ordinal(rt.reruns[rerun]) + ")"
	}
	rt.units, rt.unitsByName[u.name], rt.unitOf[u.Unit] = append(rt.units, u), u, u
	return u
}

// ordinal tells apart things that have one name, counting from 1.
func ordinal(n int) string {
	if n == 1 {
		return ""
	}
	return "#" + strconv.Itoa(n)
}

// variables returns the cells of the file's variables under every name that a save may have for them, with
// the names that it writes first. One that is in a block, or is declared again, may have namesakes. So it
// is known by a function that uses it, as "count (in M.next)".
func (u *unit) variables() []pair {
	chunk := u.Main.Chunk
	var pairs []pair
	seen := map[string]int{}
	add := func(name string, v *resolve.Var) {
		if cell := u.FileLevel(v); cell != nil {
			seen[name]++
			pairs = append(pairs, pair{name + ordinal(seen[name]), cell.Ref()})
		}
	}
	addPlain := func(vars []*resolve.Var) {
		for _, v := range vars {
			if seen[v.Name] == 0 {
				add(v.Name, v)
			}
		}
	}
	addPlain(chunk.Main.Captures)
	for _, s := range chunk.Main.Node.Stmts {
		addPlain(chunk.Declared(s))
	}
	for _, f := range chunk.Main.Inner {
		for _, v := range f.Captures {
			add(fmt.Sprintf("%s (in %.100s)", v.Name, f.Label), v)
		}
	}
	addPlain(chunk.FileLevel)
	return pairs
}

// seal ends loading for a game in which any mod has api 2. It gathers all that loading has left under
// one root, whose keys are how saves find it again. The steadiest names go first, since an object is
// known by the first way to it.
func (rt *runtime) seal(directory *heap.Table, mains *construct) {
	root := rt.vm.Names.Shape(heap.Ordinary).NewTable(0)
	add := func(owner *mod, name string, v lua51.Value) {
		root.Set(heap.String(name), v)
		rt.owners[name] = owner
	}
	for name, v := range rt.vm.Builtins {
		add(nil, name, v)
	}
	for _, methods := range []*construct{rt.builtins, rt.ordinaryBuiltins, mains} {
		for _, name := range slices.Sorted(maps.Keys(methods.members)) {
			v := methods.members[name].value
			add(nil, lua51.FunctionOf(v).Builtin.Name, v)
		}
	}
	add(nil, "tnx.mods", directory.Value())
	add(nil, dataRoot, rt.data.qualified.Value())
	for _, definition := range rt.app.Game().Mods {
		m := rt.mods[definition]
		add(nil, m.Name+":tnx.settings", m.settings)
		add(m, m.Name+":_G", m.globals.Value())
		for _, p := range m.provided {
			add(m, m.Name+":"+p.name, p.value)
		}
	}
	for _, u := range rt.units {
		add(u.mod, u.name, u.result)
		for _, name := range u.Main.Chunk.Assigned {
			rt.assigned[name] = true
		}
		for _, p := range u.variables() {
			add(u.mod, u.name+":"+p.name, p.value)
		}
	}
	rt.simulation().Seal(root, (*language)(rt), heap.String(dataRoot))

	rt.compiler.Reset()
	walker := heap.Walker{Enter: func(object lua51.Value) bool {
		if fn := lua51.FunctionOf(object); fn != nil && fn.Proto != nil {
			fn.Code = nil
			if object.Origin() != nil {
				rt.instances[fn.Proto] = append(rt.instances[fn.Proto], fn)
			}
		}
		return true
	}}
	walker.Walk(root.Value())
	for _, m := range rt.mods {
		walker.Walk(m.state.Value())
	}
}

// provide notes something that the engine has made for the mod, with all the functions and tables in it.
func (m *mod) provide(name string, v lua51.Value) lua51.Value {
	m.provided = append(m.provided, pair{name, v})
	if t := lua51.Plain(v); t != nil {
		for key, inner := range t.All() {
			if !inner.Object().IsNil() && inner.Table() != m.state && !inner.Frozen() {
				m.provide(name+"."+key.Text(), inner)
			}
		}
	}
	return v
}
