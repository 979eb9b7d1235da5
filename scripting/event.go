package scripting

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// emit calls the event's handler in each main script, in load order, before it returns.
func (m *mod) emit(a lua51.Args) []lua51.Value {
	rt, name := m.rt, nameArgument(a, "tnx.emit", 1)
	if rt.running.client {
		rt.requireSimulation("emit an event")
	}
	listeners := m.listeners(name)
	rt.vm.Charge(functionCost + len(a.Values) + len(name)/8 + len(listeners))
	var buffer [4]lua51.Value
	args := append(buffer[:0], a.Values...)
	for _, l := range listeners {
		// An event from cosmetic code is cosmetic too.
		event, cause := l.mod.activity(l.name, 0), rt.running
		event.cosmetic, event.readOnly, event.interpreted = cause.cosmetic, cause.readOnly, cause.interpreted
		if cause.cosmetic {
			event.entity = cause.entity
		}
		args[0] = l.mod.self()
		rt.check(rt.call(&event, l.method.function(), args...))
	}
	return nil
}

// A listener is a method of a main script that handles an event.
type listener struct {
	mod    *mod
	name   string
	method handler
}

// subscribe gives each mod the listeners of its events, in load order. A main script that
// hears its own event by both names hears the qualified one first.
func (rt *runtime) subscribe() {
	byName := map[string]*mod{}
	for _, m := range rt.mods {
		byName[m.Name] = m
	}
	for _, definition := range rt.app.Game().Mods {
		m := rt.mods[definition]
		if m.main == nil {
			continue
		}
		for _, wantQualified := range []bool{true, false} {
			for name := range m.main.members {
				event, isHandler := strings.CutPrefix(name, "on_")
				sender := m
				owner, local, qualified := strings.Cut(event, ":")
				if qualified {
					sender, event = byName[owner], local
				}
				if !isHandler || qualified != wantQualified || sender == nil || strings.Contains(event, ":") || slices.Contains(rt.mainHooks, "on_"+event) || sender.isMainHook(name) {
					continue
				}
				if method, ok := m.hook(name); ok {
					sender.events[event] = append(sender.events[event], listener{m, name, method})
				}
			}
		}
	}
}

// listeners returns those of one of the mod's events.
func (m *mod) listeners(event string) []listener {
	rt := m.rt
	if found := m.events[event]; found != nil {
		return found
	}
	if m.isMainHook("on_" + event) {
		rt.vm.Raise(fmt.Sprintf("cannot emit %q: on_%s is one of the engine's hooks", event, event), "give the event another name")
	}
	if strings.Contains(event, ":") {
		rt.vm.Raise(fmt.Sprintf("cannot emit %.80q: a mod emits only its own events", event),
			`to make another mod act, call a function that it provides, from require("mod:file")`)
	}
	return nil
}

func (m *mod) loadScene(a lua51.Args) []lua51.Value {
	rt, name := m.rt, nameArgument(a, "tnx.load_scene", 1)
	rt.requireSimulation("load a scene")
	var scenes []string
	for _, s := range rt.app.Game().Spawns {
		if s.Scene != "" && !slices.Contains(scenes, s.Scene) {
			scenes = append(scenes, s.Scene)
		}
	}
	for _, s := range rt.app.Game().Maps {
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
		rt.vm.Raise(fmt.Sprintf("there is no scene %.80q", name), hint)
	}
	rt.app.LoadScene(name)
	return nil
}

func (m *mod) pause(a lua51.Args) []lua51.Value {
	if !a.Get(1).Is(heap.KindBool) {
		badArgument(a, "tnx.pause", 1, "true or false")
	}
	m.rt.requireSimulation("pause the game")
	m.rt.app.Pause(a.Get(1).Truth())
	return nil
}

func (m *mod) quit(lua51.Args) []lua51.Value {
	if m.rt.running.client {
		m.rt.requireWriter("quit the game")
		m.rt.app.Peer().Quit()
		return nil
	}
	m.rt.requireSimulation("quit the game")
	m.rt.app.Quit()
	return nil
}
