package tilemap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// maxFaults bounds the diagnostics of one map's objects.
const maxFaults = 20

// A spawner turns the objects of one map into spawns.
type spawner struct {
	m     *Map
	game  *schema.Game
	table schema.MapSpawn
	// types has the entity type of each class that has been looked up, or nil.
	types  map[string]*schema.Entity
	plans  map[*schema.Entity]*spawnPlan
	made   map[*tiled.Object]*schema.Spawn
	faults diag.List
	hashes map[*tiled.Object]uint64
}

// A spawnPlan has the fields of a type that every object sets. Any may be missing.
type spawnPlan struct {
	position, rotation []*schema.Field
	id                 *schema.Field
}

// spawns returns one for each object whose class names an entity type. The names mean what they do in
// the mod that loads the map.
func (m *Map) spawns(game *schema.Game, table schema.MapSpawn) (spawns []*schema.Spawn, faults diag.List) {
	s := &spawner{
		m: m, game: game, table: table,
		types: map[string]*schema.Entity{}, plans: map[*schema.Entity]*spawnPlan{}, made: map[*tiled.Object]*schema.Spawn{},
		hashes: map[*tiled.Object]uint64{},
	}
	if m.canCollide { // It is first, so that a ray from on_spawn meets it.
		spawns = append(spawns, &schema.Spawn{Mod: table.Mod, Pos: table.Pos, Entity: groundType(game), Count: 1, Scene: table.Scene})
	}
	for i, o := range m.objects.all {
		if t := s.typeOf(o); t != nil {
			if s.plans[t] == nil {
				s.plans[t] = planFor(t, game)
			}
			s.made[o.Object] = &schema.Spawn{Mod: table.Mod, Pos: o.Pos, Entity: t, Count: 1, Scene: table.Scene, ID: m.objects.identity(i)}
			spawns = append(spawns, s.made[o.Object])
			m.spawned[o.Object] = true
		}
	}
	for _, o := range m.objects.all {
		if spawn := s.made[o.Object]; spawn != nil && len(s.faults) < maxFaults {
			s.fill(spawn, o)
			spawn.Version = s.version(o)
		}
	}
	m.depths = m.findDepths()
	return spawns, s.faults
}

// report keeps one diagnostic for a place, which many objects may inherit from a template or a tile.
func (s *spawner) report(d *diag.Diagnostic) {
	if len(s.faults) < maxFaults && !slices.ContainsFunc(s.faults, func(other *diag.Diagnostic) bool { return other.Error() == d.Error() }) {
		s.faults = append(s.faults, d)
	}
}

// typeOf returns nil for an object that spawns nothing. Classes have other uses, so that is a fault only
// where it is plainly not meant.
func (s *spawner) typeOf(o object) *schema.Entity {
	if t, known := s.types[o.Class]; known || o.Class == "" {
		return t
	}
	t, err := s.table.Mod.Entity(o.Class)
	switch {
	case err == nil && t.Abstract:
		s.report(diag.Errorf(o.Pos, "entity type %s is abstract, and cannot be spawned", t.Name).WithHint("give the object the class of a type that extends it"))
		t = nil
	case err == nil:
	case s.isMeantAsType(o):
		s.report(diag.Warnf(o.Pos, "the objects of class %.80q spawn nothing: %s", o.Class, diag.From(err).Message).WithHint(diag.From(err).Hint))
	}
	s.types[o.Class] = t
	return t
}

func (s *spawner) isMeantAsType(o object) bool {
	resembles := func(t *schema.Entity) bool {
		return t.Mod != s.game.Builtin && diag.Nearest(o.Class, []string{t.Name}) != ""
	}
	setsField := func(p tiled.Property) bool {
		name, _, dotted := strings.Cut(p.Name, ".")
		if dotted {
			_, err := s.table.Mod.Component(name)
			return err == nil
		}
		return false
	}
	return strings.Contains(o.Class, ":") || slices.ContainsFunc(s.game.Entities, resembles) || slices.ContainsFunc(o.Properties, setsField)
}

func planFor(t *schema.Entity, game *schema.Game) *spawnPlan {
	// fieldsOf returns those with a prefix, of the first of some built-in components that the type always has.
	fieldsOf := func(prefix string, components ...string) []*schema.Field {
		for _, name := range components {
			if c, _ := game.Builtin.Component(name); t.Requires(c) {
				return slices.DeleteFunc(slices.Clone(c.Fields), func(f *schema.Field) bool { return !strings.HasPrefix(f.Name, prefix) })
			}
		}
		return nil
	}
	plan := &spawnPlan{
		position: fieldsOf("Pos", "Transform", "Translation", "VisualTransform"),
		rotation: fieldsOf("RotQ", "Transform", "Rotation"),
	}
	if plan.rotation == nil && game.VisualRotationComponent != nil {
		plan.rotation = fieldsOf("RotQ", "VisualRotation")
	}
	if c, err := t.Component("MapObject"); err == nil {
		plan.id, _ = c.Field("Id")
	}
	return plan
}

// fill sets where a spawn is, and then what its object's properties say.
func (s *spawner) fill(spawn *schema.Spawn, o object) {
	plan, t := s.plans[spawn.Entity], spawn.Entity
	own := &tiled.Property{Pos: o.Pos, Kind: tiled.Number}
	setAll := func(fields []*schema.Field, values ...float64) {
		for i, f := range fields {
			own.Number = values[i]
			s.setField(spawn, f, own)
		}
	}
	x, y := s.m.inWorld(o.layer, o.Centre())
	setAll(plan.position, x, y, 0)
	if o.Rotation != 0 {
		sin, cos := tiled.SinCos(-o.Rotation / 2)
		setAll(plan.rotation, 0, 0, sin, cos)
	}
	if plan.id != nil {
		setAll([]*schema.Field{plan.id}, float64(o.ID))
	}
	for i := range o.Properties {
		s.setProperty(spawn, &o.Properties[i])
	}
	// The last value of each field stays, in the order that a Spawn must have.
	slices.Reverse(spawn.Set)
	slices.SortStableFunc(spawn.Set, func(a, b schema.Init) int {
		return cmp.Or(slices.Index(t.Components, a.Field.Component)-slices.Index(t.Components, b.Field.Component), a.Field.Index-b.Field.Index)
	})
	spawn.Set = slices.CompactFunc(spawn.Set, func(a, b schema.Init) bool { return a.Field == b.Field })
}

func (s *spawner) set(spawn *schema.Spawn, f *schema.Field, v schema.Value, pos *diag.Pos) {
	spawn.Set = append(spawn.Set, schema.Init{Field: f, Value: v, Max: v.Number, Mod: s.m.mod, Pos: pos})
}
