package scripting

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// emit calls the event's handler in each main script, in load order, before it returns.
func (m *mod) emit(ls *lua.LState) int {
	rt, name := m.rt, nameArgument(ls, "tnx.emit", 1)
	if slices.Contains(rt.mainHooks, "on_"+name) {
		lua51.Raise(ls, fmt.Sprintf("cannot emit %q: on_%s is one of the engine's hooks", name, name), "give the event another name")
	}
	if strings.Contains(name, ":") {
		lua51.Raise(ls, fmt.Sprintf("cannot emit %.80q: a mod emits only its own events", name),
			`to make another mod act, call a function that it provides, from require("mod:file")`)
	}
	args := make([]lua.LValue, ls.GetTop())
	for i := 1; i < len(args); i++ {
		args[i] = ls.Get(i + 1)
	}
	rt.vm.Charge(ls, functionCost+len(args)+(1+len(name)/8)*len(rt.mods))
	for _, definition := range rt.app.Game().Mods {
		listener, handlers := rt.mods[definition], []string{"on_" + m.Name + ":" + name}
		if listener == m {
			handlers = append(handlers, "on_"+name)
		}
		for _, handler := range handlers {
			if method, ok := listener.main.method(handler); ok {
				// An event from cosmetic code is cosmetic too.
				a := rt.running
				a.mod, a.owner, a.name, a.system, a.test = definition, "main", handler, nil, false
				if args[0] = listener.self(); !a.cosmetic {
					a.entity = nil
				}
				_, err := rt.call(a, method.value, args...)
				rt.check(ls, err)
			}
		}
	}
	return 0
}

func (m *mod) loadScene(ls *lua.LState) int {
	rt, name := m.rt, nameArgument(ls, "tnx.load_scene", 1)
	rt.requireSimulation(ls, "load a scene")
	var scenes []string
	for _, s := range rt.app.Game().Spawns {
		if s.Scene != "" && !slices.Contains(scenes, s.Scene) {
			scenes = append(scenes, s.Scene)
		}
	}
	// A scene with no spawns is still one if a script could fill it.
	known := slices.Contains(scenes, name)
	for _, other := range rt.mods {
		_, scripted := other.main.method(onScene)
		known = known || scripted && name != ""
	}
	if !known {
		hint := diag.Suggest(name, scenes)
		if hint == "" {
			hint = `give a [[spawn]] the key scene = "name", or the main script an on_scene hook`
		}
		lua51.Raise(ls, fmt.Sprintf("there is no scene %.80q", name), hint)
	}
	rt.app.LoadScene(name)
	return 0
}

func (m *mod) pause(ls *lua.LState) int {
	paused, ok := ls.Get(1).(lua.LBool)
	if !ok {
		badArgument(ls, "tnx.pause", 1, "true or false", ls.Get(1))
	}
	m.rt.requireSimulation(ls, "pause the game")
	m.rt.app.Pause(bool(paused))
	return 0
}

func (m *mod) quit(ls *lua.LState) int {
	m.rt.requireSimulation(ls, "quit the game")
	m.rt.app.Quit()
	return 0
}
