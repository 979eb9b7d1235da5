package load

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// Maps is the plugin that reads them, if there is one.
type Maps struct {
	// Feature is what a game with a map gets.
	Feature *Feature
	// Read returns the spawns that a map comes to.
	Read func(*schema.Game, schema.MapSpawn) ([]*schema.Spawn, error)
}

// hasMap reports whether a top-level table is [[spawn]], however spelt, and names a map.
func hasMap(top *tomldoc.Node) bool {
	return diag.Nearest(top.Key, []string{"spawn"}) != "" && slices.ContainsFunc(top.Items(), namesMap)
}

func besideMap(key string) tomldoc.Key {
	return tomldoc.Key{Name: key, Refusal: "a [[spawn]] with a map cannot have " + key, Doc: "the map's objects say what to spawn: give anything else a [[spawn]] of its own"}
}

var mapShape = tomldoc.Shape{Name: "a [[spawn]] with a map", Keys: []tomldoc.Key{
	{Name: "map", Form: tomldoc.AsString, Required: true, Doc: "a Tiled map to load", Example: `map = "level.tmx"`},
	{Name: "scene", Form: tomldoc.AsString, Doc: "the scene that holds the map", Example: `scene = "level1"`},
	besideMap("entity"), besideMap("count"), besideMap("set"),
}}

func namesMap(spawn *tomldoc.Node) bool {
	return slices.ContainsFunc(spawn.Items(), func(n *tomldoc.Node) bool { return n.Key == "map" })
}

func (l *loader) spawnMap(m *schema.Mod, n *tomldoc.Node) {
	r := l.Record(n, mapShape)
	scene, name := l.sceneOf(r), r.Get("map")
	if name == nil {
		return
	}
	if l.maps.Read == nil {
		l.Errorf(name.Pos(), "no plugin reads maps").WithHint("add tilemap.Plugin to the App")
		return
	}
	table := schema.MapSpawn{Mod: m, Path: name.Text, Pos: name.Pos(), Scene: scene}
	spawns, err := l.maps.Read(l.game, table)
	for _, d := range diag.All(err) {
		l.Add(d)
	}
	l.game.Spawns = append(l.game.Spawns, spawns...)
	l.game.Maps = append(l.game.Maps, table)
}

// spawnSchema describes a [[spawn]] to editors: it has either an entity or a map.
func spawnSchema(inner object) object {
	result, key := shapeSchema(spawnShape, inner), mapShape.Keys[0]
	result["properties"].(object)[key.Name] = keySchema(key)
	delete(result, "required")
	result["oneOf"] = []any{object{"required": []string{"entity"}}, object{"required": []string{key.Name}}}
	return result
}
