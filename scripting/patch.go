package scripting

import (
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
)

// chargedMod returns the mod that a hook's time is charged to: the type's own, unless a
// patch has the topmost layer. A stack of hooks may be one program, and cannot be split.
func (c *class) chargedMod(hook member) *schema.Mod {
	for e := c.Entity; e != nil; e = e.Parent {
		if slices.ContainsFunc(e.Patches, func(p schema.Patch) bool { return p.Mod == hook.mod }) {
			return hook.mod
		}
	}
	return c.Mod
}

// narrowingPatch returns the patch that may have kept a hook declared wide from compiling, or
// nil if the mod that declared it has only itself to blame. Of several, it prefers
// one by the mod that owns the file in which the compiler gave up.
func (s *sweep) narrowingPatch() *schema.Patch {
	system, declarer := s.description.System, wideDeclarer(s.class.Entity)
	if system != nil {
		declarer = system.Mod
	}
	var suspects []*schema.Patch
	for e := s.class.Entity; e != nil; e = e.Parent {
		for i, patch := range slices.Backward(e.Patches) {
			// Components alone can bring a system to a type that it was not written for.
			if patch.Mod != declarer && (patch.Script.Path != "" || system != nil) {
				suspects = append(suspects, &e.Patches[i])
			}
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	return suspects[max(slices.IndexFunc(suspects, func(p *schema.Patch) bool { return p.Mod == s.refusedIn }), 0)]
}

// wideDeclarer returns the mod from which a type has width = "wide".
func wideDeclarer(e *schema.Entity) *schema.Mod {
	for e.Parent != nil && e.Parent.Width == schema.WidthWide {
		e = e.Parent
	}
	return e.Mod
}
