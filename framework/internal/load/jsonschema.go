package load

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

type object = map[string]any

// JSONSchemas describes a mod's two sorts of file to editors, from the shapes that check
// them. Definitions that the mod can name are offered but not required, since one that
// has just been written is not in the schema yet.
func JSONSchemas(game *schema.Game, m *schema.Mod, tables []Table) (manifest, defs map[string]any) {
	components := spellingsIn(game.Components, m.Component, func(c *schema.Component) []string {
		return []string{c.Name, "C" + c.Name, c.Mod.Name + ":" + c.Name}
	})
	entities := spellingsIn(game.Entities, m.Entity, func(e *schema.Entity) []string { return []string{e.Name, e.Mod.Name + ":" + e.Name} })
	fields, entity := object{}, suggestions(entities)
	for name, c := range components {
		fields[name] = componentSchema(c)
	}
	list, inits := object{"$ref": "#/definitions/components"}, object{"$ref": "#/definitions/inits"}
	typeName := object{"enum": spellings(kinds)}
	field := object{"anyOf": []any{typeName, shapeSchema(fieldShape, object{"type": typeName})}}
	ofType := object{"extends": entity, "components": list, "optional": list, "defaults": inits, "systems": object{"items": object{"enum": spellings(builtinSystems)}}}
	ofType["children"] = object{"items": shapeSchema(childShape, object{"entity": entity, "set": inits})}
	ranges := named(object{"type": "string"})
	top := object{
		"mod":       shapeSchema(discover.Manifest, object{"depends": ranges, "optional": ranges}),
		"engine":    shapeSchema(engineShape, nil),
		"component": named(shapeSchema(componentShape, object{"fields": named(field)})),
		"entity":    named(shapeSchema(entityShape, ofType)),
		"patch":     named(shapeSchema(patchShape, ofType)),
		"system":    named(shapeSchema(systemShape, object{"with": list, "without": list})),
		"spawn":     object{"items": spawnSchema(object{"entity": entity, "set": inits})},
	}
	definitions := object{
		"components": object{"type": "array", "items": suggestions(components)},
		"inits":      object{"type": "object", "properties": fields, "additionalProperties": object{"type": "object"}},
		"number":     object{"anyOf": []any{object{"type": "number"}, shapeSchema(rangeShape, nil)}},
	}
	addDataSchemas(top, definitions, game, m, entity, suggestions(components))
	var added []tomldoc.Key
	for _, t := range tables {
		added, top[t.Name] = append(added, tomldoc.Key{Name: t.Name, Form: tomldoc.AsTable}), t.Schema
	}
	file := func(s tomldoc.Shape) object {
		root := shapeSchema(extended(s, added), top)
		root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", s.Name
		root["definitions"] = definitions
		return root
	}
	return file(manifestFile), file(defsFile)
}

// spellingsIn returns each way of naming a definition that find resolves to it.
func spellingsIn[T any](all []*T, find func(string) (*T, error), ways func(*T) []string) map[string]*T {
	found := map[string]*T{}
	for _, definition := range all {
		for _, name := range ways(definition) {
			if meant, _ := find(name); meant == definition {
				found[name] = definition
			}
		}
	}
	return found
}

func suggestions[T any](names map[string]T) object {
	return object{"anyOf": []any{object{"enum": slices.Sorted(maps.Keys(names))}, object{"type": "string"}}}
}

// named describes a table whose keys the mod chooses.
func named(entry object) object { return object{"additionalProperties": entry} }

func closed(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

// shapeSchema takes from inner, by key, what a shape leaves to whoever reads a value.
func shapeSchema(s tomldoc.Shape, inner object) object {
	properties := object{}
	result := closed(properties)
	var required []string
	for _, k := range s.Keys {
		if k.Refusal != "" {
			continue
		}
		property := keySchema(k)
		detail, _ := inner[k.Name].(object)
		maps.Copy(property, detail)
		properties[k.Name] = property
		if k.Required {
			required = append(required, k.Name)
			result["required"] = required
		}
	}
	return result
}

func keySchema(k tomldoc.Key) object {
	single := func(name string) object {
		form := object{"type": name}
		if name == "string" && k.Choices != nil {
			form["enum"] = k.Choices
		}
		if (name == "number" || name == "integer") && k.Min != k.Max {
			form["minimum"], form["maximum"] = k.Min, k.Max
		}
		return form
	}
	array := func(name string) object { return object{"type": "array", "items": single(name)} }
	byForm := map[tomldoc.Form]object{
		tomldoc.AsString: single("string"), tomldoc.AsInteger: single("integer"), tomldoc.AsNumber: single("number"),
		tomldoc.AsBool: single("boolean"), tomldoc.AsTable: single("object"), tomldoc.AsArray: single("array"),
		tomldoc.AsStrings: array("string"), tomldoc.AsNumbers: array("number"), tomldoc.AsTables: array("object"),
		tomldoc.AsAnything: {},
	}
	var forms []object
	for _, form := range slices.Sorted(maps.Keys(byForm)) {
		if k.Form&form != 0 {
			forms = append(forms, byForm[form])
		}
	}
	result := object{"anyOf": forms}
	if len(forms) == 1 {
		result = forms[0]
	}
	result["description"] = k.Doc
	if k.Doc != "" && k.Example != "" {
		result["description"] = k.Doc + "\n\nFor example: " + k.Example
	}
	return result
}

func componentSchema(c *schema.Component) object {
	properties := object{}
	for _, f := range c.Fields {
		switch f.Kind {
		case storage.KindEntity: // Only a script can set one.
		case storage.KindBool:
			properties[f.Name] = object{"type": "boolean"}
		case storage.KindName:
			properties[f.Name] = object{"type": "string"}
		case storage.KindEnum:
			properties[f.Name] = object{"enum": f.Values}
		default:
			properties[f.Name] = object{"$ref": "#/definitions/number"}
		}
	}
	return closed(properties)
}
