package scripting

import (
	"fmt"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/diag"
)

// lint reports the members of a script that cannot be what their author meant.
func (rt *runtime) lint(c *construct) {
	hooks := c.role.hooks()
	for _, name := range c.own {
		v := c.members[name].value
		fn, isFunction := v.(*lua.LFunction)
		pos := rt.definedAt(c, v)
		switch isHook := slices.Contains(hooks, name); {
		case isHook && !isFunction:
			rt.report(diag.Errorf(pos, "%s is a hook, and must be a function, not %s", name, typeName(v)))
		case isHook:
			if source, ok := rt.vm.Source(fn); ok && slices.Index(source.Func.ParList.Names, "dt") == 0 {
				rt.report(diag.Warnf(pos, "the first argument of %s is self, not dt", name).
					WithHint(fmt.Sprintf("define it with a colon: function M:%s(dt)", name)))
			}
		case !isFunction:
		case name == onStart:
			rt.report(diag.Warnf(pos, "on_start is a hook of the main script, and is not called here").
				WithHint("use on_spawn for an entity, or name this file as main under [mod]"))
		default:
			if near := diag.Nearest(name, hooks); near != "" && !rt.mentioned(name) {
				rt.report(diag.Warnf(pos, "%s is not a hook, and nothing calls it", name).WithHint(fmt.Sprintf("did you mean %q?", near)))
			}
		}
	}
}

// definedAt returns where a function starts, or else where its script is named.
func (rt *runtime) definedAt(c *construct, v lua.LValue) diag.Pos {
	if fn, ok := v.(*lua.LFunction); ok {
		if source, ok := rt.vm.Source(fn); ok {
			return rt.position(source.File, source.Func.Line(), 0)
		}
	}
	return c.script.Pos
}

// mentioned reports whether any script seems to call a method, to name it in a
// string, or to emit the event that it handles.
func (rt *runtime) mentioned(name string) bool {
	word := regexp.QuoteMeta(name)
	event := regexp.QuoteMeta(regexp.MustCompile(`^on_`).ReplaceAllString(name, ""))
	use, err := regexp.Compile(`(function\s+[\w.]+)?[.:]` + word + `\s*[("'{]|["'](?:` + word + `|` + event + `)["']`)
	if err != nil {
		return false // The name is not valid UTF-8.
	}
	for _, f := range rt.files {
		for _, match := range use.FindAllSubmatch(f.source, -1) {
			if match[1] == nil {
				return true
			}
		}
	}
	return false
}
