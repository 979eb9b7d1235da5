package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/storage"
)

// luaDefinitions returns what a mod's TOML says, as the Lua that tables.lua reads.
func (w workshop) luaDefinitions(name string) (string, error) {
	app, err := w.load(&render.Plugin{}, name)
	if err != nil {
		return "", err
	}
	game := app.Game()
	mod := game.Mods[len(game.Mods)-1]
	var settings, types []string
	for _, key := range slices.Sorted(maps.Keys(mod.Settings)) {
		settings = append(settings, fmt.Sprintf("%s = %#v", key, mod.Settings[key]))
	}
	for _, e := range game.Entities {
		if e.Mod == mod {
			types = append(types, fmt.Sprintf("{name = %q, script = %q, new = function() return %s end}", e.Name, e.Script.Path, luaEntity(e)))
		}
	}
	text := fmt.Sprintf("return {root = %q, main = %q, tick_rate = %d, settings = %s, types = %s}",
		mod.Dir, mod.Main.Path, game.Engine.TickRate, luaTable(settings), luaTable(types))
	return text, app.Close()
}

// luaEntity returns a constructor for a new entity.
func luaEntity(e *schema.Entity) string {
	var components []string
	for _, c := range e.Components {
		var fields []string
		for _, f := range c.Fields {
			// The games use only the position, and on plain tables nobody would carry the rest.
			if c.Name == "Transform" && !strings.HasPrefix(f.Name, "Pos") {
				continue
			}
			value := f.Default
			if i := slices.IndexFunc(e.Defaults, func(init schema.Init) bool { return init.Field == f }); i >= 0 {
				value = e.Defaults[i].Value
			}
			fields = append(fields, f.Name+" = "+luaValue(f, value))
		}
		components = append(components, c.Name+" = "+luaTable(fields))
	}
	return luaTable(components)
}

func luaValue(f *schema.Field, v schema.Value) string {
	switch f.Kind {
	case storage.KindEntity:
		return "nil"
	case storage.KindBool:
		return strconv.FormatBool(v.Number != 0)
	case storage.KindEnum:
		return strconv.Quote(f.Values[int(v.Number)])
	case storage.KindName:
		return strconv.Quote(v.Text)
	}
	return strconv.FormatFloat(v.Number, 'g', -1, 64)
}

func luaTable(items []string) string { return "{" + strings.Join(items, ", ") + "}" }
