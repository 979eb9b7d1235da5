package scripting

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lint"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// clientValues names the members of a client script's tnx that its __index works out.
var clientValues = []string{"player", "confirmed"}

// clientMembers returns the paths in tnx that only a client script has, such as "send" and "input.wheel".
// A name that a plugin has given to the simulation is not among them.
func clientMembers(app *framework.App) (paths []string) {
	names := append([]string{"send"}, clientValues...)
	for _, f := range app.ClientFunctions() {
		names = append(names, f.Name)
	}
	for _, name := range names {
		if table, _, _ := strings.Cut(name, "."); !pluginHas(app, table) {
			name = table
		}
		if !pluginHas(app, name) && !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// pluginHas reports whether a plugin's function has a path in tnx, or is in the table that has.
func pluginHas(app *framework.App, path string) bool {
	has := func(f framework.Function) bool {
		rest, ok := strings.CutPrefix(f.Name, path)
		return ok && (rest == "" || rest[0] == '.')
	}
	return slices.ContainsFunc(app.Functions(), has) || slices.ContainsFunc(app.API2Functions(), has)
}

// addPlayerAPI adds to tnx what api 2 has for players, where no plugin has the name. It returns the
// names that a misspelt one may be meant for.
func (m *mod) addPlayerAPI(api *heap.Table) (names []string) {
	define := func(p pair) {
		if !pluginHas(m.rt.app, p.name) {
			m.rt.vm.Define(api, p.name, p.value)
		}
	}
	if isOrdinary(m.Mod) {
		define(m.function("players", m.players))
		names = append(names, "players")
	}
	if m.isClient {
		define(m.function("send", m.send))
		m.addFunctions(api, m.rt.app.ClientFunctions(), true)
		names = append(names, m.rt.clientMembers...)
	}
	return names
}

// clientValue is for a member that tnx lacks. In a client script it returns any of clientValues.
// In the simulation it raises the error for what only a client script has.
func (m *mod) clientValue(name string) (v lua51.Value, ok bool) {
	rt := m.rt
	switch peer := rt.app.Peer(); {
	case !slices.Contains(rt.clientMembers, name):
	case !m.isClient && isOrdinary(m.Mod):
		d := lint.OnlyForClient("tnx." + name)
		rt.vm.Raise(d.Message, d.Hint)
	case !m.isClient:
	case !rt.loaded:
		rt.vm.Raise("tnx."+name+" cannot be read while scripts are loading", "read it in a hook, such as the client script's on_start")
	case name == "confirmed":
		return lua51.Integer(int(peer.Confirmed())), true
	case peer.Player == 0:
		return lua51.Nil, true
	default:
		return lua51.Integer(int(peer.Player)), true
	}
	return lua51.Nil, false
}

func (m *mod) send(a lua51.Args) []lua51.Value {
	m.rt.requireWriter("send a command")
	m.rt.check(m.rt.app.Peer().Send(m.newCommand(a, "tnx.send", 1)))
	return nil
}
