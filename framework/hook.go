package framework

import (
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A Hook is a method of scripts that a plugin calls, such as on_contact. It is the
// reverse of a Function: a scripting plugin finds it in App.Hooks, and listens.
type Hook struct {
	Name string
	// Main makes it a hook of main scripts, and not of entities and systems.
	Main bool
	// ReadOnly hooks can see cosmetic entities, and can change nothing. They may be called
	// from OnPublish.
	ReadOnly bool
	// Doc and Params describe the hook to editors.
	Doc    string
	Params []Param

	listeners map[*storage.Type][]Listener // by nil for a Main hook
}

// A Listener receives the calls of a Hook. It must not keep args.
type Listener func(self storage.Entity, args []state.Value) error

// Hook adds a hook for scripts. Call it in Build, and keep the pointer.
func (r *Registry) Hook(h *Hook) {
	r.requireOpen()
	r.hooks.claim(h, r.rank, func(other *Hook) bool { return other.Name == h.Name && other.Main == h.Main })
}

// Hooks returns the hooks that plugins have registered.
func (a *App) Hooks() []*Hook { return a.registry.hooks.items }

// Listen adds a listener for the entities of a type, or with nil for a Main hook.
func (h *Hook) Listen(t *storage.Type, l Listener) {
	if h.listeners == nil {
		h.listeners = map[*storage.Type][]Listener{}
	}
	h.listeners[t] = append(h.listeners[t], l)
}

// Heard reports whether a type, or with nil any main script, has the hook. It spares
// making arguments that nothing would read.
func (h *Hook) Heard(t *storage.Type) bool { return len(h.listeners[t]) > 0 }

// Call runs the hook of an entity's type and then those of its systems, for as long as
// the entity is alive. A Main hook takes the zero Entity, and runs in load order.
func (h *Hook) Call(self storage.Entity, args ...state.Value) error {
	var t *storage.Type
	if !h.Main {
		t = self.Type()
	}
	for _, listener := range h.listeners[t] {
		if !h.Main && !self.Alive() {
			break
		}
		if err := listener(self, args); err != nil {
			return err
		}
	}
	return nil
}
