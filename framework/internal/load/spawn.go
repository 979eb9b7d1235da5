package load

import (
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

func (l *loader) spawn(m *discover.Mod, n *tomldoc.Node) {
	if namesMap(n) {
		l.spawnMap(m.Mod, n)
	} else if s := l.readSpawn(m.Mod, n, spawnShape); s != nil {
		l.game.Spawns = append(l.game.Spawns, s)
	}
}

// readSpawn reads a [[spawn]] or a declared child, and returns nil if it has a fault.
func (l *loader) readSpawn(m *schema.Mod, n *tomldoc.Node, shape tomldoc.Shape) (read *schema.Spawn) {
	earlier := l.Errors()
	r := l.Record(n, shape)
	s := &schema.Spawn{Mod: m, Pos: n.Pos(), Count: 1, Scene: l.sceneOf(r)}
	if count := r.Get("count"); count != nil {
		s.Count = int(count.Number)
	}
	if shape.Name == spawnShape.Name {
		l.spawnNames.reading = s
		defer func() {
			l.spawnNames.reading = nil
			l.nameSpawn(s, r.Get("name"), read == nil)
		}()
	}
	name := r.Get("entity")
	if name == nil {
		return nil
	}
	s.Entity = find(l, m.Entity, name.Text, name.Pos(), false)
	if s.Entity == nil {
		return nil
	}
	if s.Entity.Abstract {
		l.Errorf(name.Pos(), "entity type %s is abstract, and cannot be spawned", s.Entity.Name).
			WithHint("spawn a type that extends it, or remove abstract = true")
	}
	t := l.types[s.Entity]
	s.Set = l.spawnInits(m, t, r.Get("set"))
	if l.Errors() != earlier || s.Entity.Abstract {
		return nil
	}
	return s
}

func (l *loader) sceneOf(r tomldoc.Record) string {
	if scene := r.Get("scene"); scene != nil && scene.Text == "" {
		l.Errorf(scene.Pos(), "the scene's name is empty").WithHint("leave scene out to spawn when the game starts")
	}
	return r.Text("scene", "")
}
