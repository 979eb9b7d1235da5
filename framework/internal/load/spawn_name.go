package load

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// spawnNames lets an entity field in a [[spawn]] name another [[spawn]] of the same mod and scene.
type spawnNames struct {
	// named has nil for a spawn with a fault.
	named      map[spawnPlace]map[string]*schema.Spawn
	references []reference
	// reading is the [[spawn]] whose set is being read, or nil.
	reading *schema.Spawn
}

type spawnPlace struct {
	mod   *schema.Mod
	scene string
}

type reference struct {
	from  *schema.Spawn
	field *schema.Field
	to    *tomldoc.Node
}

// nameSpawn records the name of a [[spawn]], if it has one.
func (l *loader) nameSpawn(s *schema.Spawn, name *tomldoc.Node, faulty bool) {
	if name == nil {
		return
	}
	place := spawnPlace{s.Mod, s.Scene}
	if l.spawnNames.named[place] == nil {
		l.spawnNames.named[place] = map[string]*schema.Spawn{}
	}
	named := l.spawnNames.named[place]
	if _, taken := named[name.Text]; taken {
		l.Errorf(name.Pos(), "another [[spawn]] is called %q", name.Text).WithHint("a name stands for one entity in a mod's scene")
		return
	}
	if s.Count != 1 {
		l.Errorf(name.Pos(), "a [[spawn]] with a name makes one entity, not %d", s.Count).WithHint("remove count or name")
	}
	named[name.Text] = s
	if faulty {
		named[name.Text] = nil
	}
}

// linkSpawns resolves the references, once every [[spawn]] has been read.
func (l *loader) linkSpawns() {
	const maxSuggestions = 100
	misses := 0
	for _, r := range l.spawnNames.references {
		named := l.spawnNames.named[spawnPlace{r.from.Mod, r.from.Scene}]
		switch target, found := named[r.to.Text]; {
		case !found:
			hint := "give one name = " + tomldoc.Quote(r.to.Text)
			if misses < maxSuggestions && len(named) > 0 {
				hint = cmp.Or(diag.Suggest(r.to.Text, slices.Sorted(maps.Keys(named))), hint)
			}
			misses++
			l.Errorf(r.to.Pos(), "no [[spawn]] of this mod and scene is called %q", r.to.Text).WithHint(hint)
		case target == nil:
		case r.from.Count != 1:
			l.Errorf(r.to.Pos(), "a [[spawn]] that names another makes one entity, not %d", r.from.Count).WithHint("remove count, or spawn them from a script")
		case l.isCosmetic(target.Entity) && !l.isCosmetic(r.from.Entity):
			l.Errorf(r.to.Pos(), "%s is part of the simulation, and cannot hold %s, which is cosmetic", r.from.Entity.Name, target.Entity.Name).
				WithHint("give " + target.Entity.Name + " a temporal component, such as CTransform")
		default:
			r.from.Links = append(r.from.Links, schema.Link{Field: r.field, Target: target})
		}
	}
}
