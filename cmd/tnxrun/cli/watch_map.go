package cli

import (
	"slices"

	"github.com/tnxrun/tnx/framework/schema"
)

// objectsWait reports whether an edit has changed what a scene with a map spawns. Unlike its tiles, that does not show at once.
func objectsWait(before, after *schema.Game, scene string) bool {
	if !slices.ContainsFunc(after.Maps, func(m schema.MapSpawn) bool { return m.Scene == scene }) {
		return false
	}
	spawns := func(game *schema.Game) []*schema.Spawn {
		return slices.DeleteFunc(slices.Clone(game.Spawns), func(s *schema.Spawn) bool { return s.Scene != scene || s.Entity.Name == "ETileMap" })
	}
	sameValue := func(a, b schema.Init) bool {
		return a.Field.String() == b.Field.String() && a.Value == b.Value && a.Max == b.Max
	}
	return !slices.EqualFunc(spawns(before), spawns(after), func(a, b *schema.Spawn) bool {
		return a.Entity.Name == b.Entity.Name && a.Count == b.Count && slices.EqualFunc(a.Set, b.Set, sameValue)
	})
}
