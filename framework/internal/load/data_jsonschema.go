package load

import (
	"github.com/tnxrun/tnx/framework/schema"
)

// addDataSchemas describes the tables of data to editors. Types and components are the names that the mod can use.
func addDataSchemas(top, definitions object, game *schema.Game, m *schema.Mod, types, components object) {
	definitions["data_entity_type"], definitions["data_component"] = types, components
	values, rows := object{}, object{}
	for name, t := range spellingsIn(game.Data, m.DataTable, func(t *schema.DataTable) []string {
		if t.Mod == m {
			return []string{t.Name, t.String()}
		}
		return []string{t.String()}
	}) {
		values[name] = dataSchema(t.Type)
		keys := map[string]bool{}
		for _, row := range t.Root.Items {
			keys[row.Key] = true
		}
		if t.Mod != m && len(keys) > 0 && !t.Root.List {
			rows[name] = object{"type": "array", "items": suggestions(keys)}
		}
	}
	kind, field := object{"enum": dataKindNames()}, object{"$ref": "#/definitions/data_field"}
	definitions["data_field"] = object{"anyOf": []any{kind, shapeSchema(dataFieldShape, object{"type": kind, "fields": named(field)})}}
	top[dataKey] = object{"properties": values}
	top[dataFieldsKey] = named(object{"type": "object", "additionalProperties": field})
	top[dataRemoveKey] = object{"properties": rows, "additionalProperties": object{"type": "array", "items": object{"type": "string"}}}
}

// dataSchema requires no field, since a file may be changing a row that has it.
func dataSchema(t *schema.DataType) object {
	if t == nil {
		return object{}
	}
	switch t.Kind {
	case schema.DataNumber, schema.DataInteger, schema.DataString:
		return object{"type": string(t.Kind)}
	case schema.DataBool:
		return object{"type": "boolean"}
	case schema.DataEnum:
		return object{"enum": t.Values}
	case schema.DataEntityType, schema.DataComponent:
		return object{"$ref": "#/definitions/data_" + string(t.Kind)}
	case schema.DataRow:
		return object{"type": "string", "description": "the name of a row of " + t.Table.String()}
	case schema.DataList:
		return object{"type": "array", "items": dataSchema(t.Item)}
	case schema.DataMap:
		return object{"type": "object", "additionalProperties": dataSchema(t.Item)}
	case schema.DataRecord:
		fields := object{}
		for _, f := range t.Fields {
			fields[f.Name] = dataSchema(f.Type)
		}
		return closed(fields)
	}
	return object{}
}
