package scripting

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// lint reports the members of a script that cannot be what their author meant.
func (rt *runtime) lint(c *construct) {
	hooks := rt.hooks(c)
	for _, name := range c.own {
		v := c.members[name].value
		fn := lua51.FunctionOf(v)
		isFunction := fn != nil
		pos := rt.definedAt(c, name)
		switch isHook := slices.Contains(hooks, name); {
		case isHook && !isFunction:
			rt.report(diag.Errorf(pos, "%s is a hook, and must be a function, not %s", name, typeName(v)))
		case isHook:
			if fn.Proto != nil && slices.Index(fn.Proto.Node.ParList.Names, "dt") == 0 {
				rt.report(diag.Warnf(pos, "the first argument of %s is self, not dt", name).
					WithHint(fmt.Sprintf("define it with a colon: function M:%s(dt)", name)))
			}
		case !isFunction && c.role.ofEntities() && slices.Contains(entityValues, name):
			rt.report(diag.Errorf(pos, "the script defines %s, which would hide self.%[1]s", name).
				WithHint("give it another name; to give each entity a starting value, set self.state in on_spawn"))
		case !isFunction:
		case name == onStart:
			rt.report(diag.Warnf(pos, "on_start is a hook of the main script, and is not called here").
				WithHint("use on_spawn for an entity, or name this file as main under [mod]"))
		case c.role == clientRole && (slices.Contains(rt.mainHooks, name) || slices.Contains(playerHooks, name)) && !rt.program.UsesMethod(name):
			rt.report(diag.Warnf(pos, "%s is a hook of the main script, and is not called here", name).
				WithHint("a client script has on_start, update and draw"))
		case strings.HasPrefix(name, "on_") && strings.Contains(name, ":"):
			rt.lintListener(pos, name)
		default:
			if near := diag.Nearest(name, hooks); near != "" && !rt.program.UsesMethod(name) {
				rt.report(diag.Warnf(pos, "%s is not a hook, and nothing calls it", name).WithHint(fmt.Sprintf("did you mean %q?", near)))
			}
		}
	}
}

// lintListener reports a handler for the events of a misspelt mod. Any other may be an optional one.
func (rt *runtime) lintListener(pos diag.Pos, handler string) {
	sender, _, _ := strings.Cut(strings.TrimPrefix(handler, "on_"), ":")
	var loaded []string
	for _, m := range rt.app.Game().Mods {
		loaded = append(loaded, m.Name)
	}
	if near := diag.Nearest(sender, loaded); near != "" && !slices.Contains(loaded, sender) {
		rt.report(diag.Warnf(pos, "no mod called %.80q is loaded, so nothing calls this", sender).WithHint(fmt.Sprintf("did you mean %q?", near)))
	}
}

// lintGlobals reports hooks that were defined as globals, where nothing looks for them.
func (rt *runtime) lintGlobals(m *mod) {
	for _, name := range slices.Concat(rt.entityHooks, rt.mainHooks) {
		if pos, ok := rt.startOf(m.globals.Get(heap.String(name))); ok && !rt.program.UsesGlobal(name) {
			rt.report(diag.Warnf(pos, "%s is a global function, so it is not a hook", name).
				WithHint(fmt.Sprintf("make it a method of the table that the script returns: function M:%s(…)", name)))
		}
	}
}

func (rt *runtime) startOf(v lua51.Value) (diag.Pos, bool) {
	if fn := lua51.FunctionOf(v); fn != nil && fn.Proto != nil {
		return rt.position(fn.Proto.Chunk.File, fn.Proto.Node.Line(), 0), true
	}
	return diag.Pos{}, false
}

// definedAt returns where a member is defined, as nearly as can be told.
func (rt *runtime) definedAt(c *construct, name string) diag.Pos {
	if pos, ok := rt.startOf(c.members[name].value); ok {
		return pos
	}
	if c.mod != nil {
		if pos, ok := rt.program.Definition(c.mod.Mod, c.script.Path, name); ok {
			return pos
		}
	}
	return c.script.Pos
}
