package physics

import (
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
)

// colliderSchema returns the JSON Schema of [collider].
func colliderSchema() map[string]any {
	type object = map[string]any
	number := object{"type": "number"}
	list := func(count int, description string) object {
		return object{"type": "array", "items": number, "minItems": count, "maxItems": count, "description": description}
	}
	file := func(description string) object { return object{"type": "string", "description": description} }
	fileOr := func(description string, item object) object {
		return object{"description": description, "anyOf": []any{object{"type": "string"}, object{"type": "array", "items": item}}}
	}
	record := func(kinds []partKind, more object) object {
		properties := object{
			"box": list(3, "a box's whole size"), "sphere": object{"type": "number", "description": "a sphere's radius"},
			"capsule": list(2, "a capsule's radius and whole height"), "hull": fileOr("the convex hull of a model, or of points", list(3, "a point")),
			"hulls": file("a convex hull for each object of a model"), "only": file("takes only the objects whose names start with this"),
			"at": list(3, "where it is, from the entity"), "turn": list(3, "yaw, pitch and roll, in degrees"),
			"scale": object{"description": "multiplies its size", "anyOf": []any{number, list(3, "along each axis")}},
		}
		var oneOf []any
		for _, k := range kindNames(kinds) {
			oneOf = append(oneOf, object{"required": []string{k}})
			if more[k] != nil {
				properties[k] = more[k]
			}
		}
		return object{"type": "object", "properties": properties, "additionalProperties": false, "oneOf": oneOf}
	}
	return object{"type": "object", "description": "the shapes that Collider.Shape can name", "additionalProperties": record(allKinds, object{
		"mesh":    file("the triangles of a model, for a body that is not dynamic"),
		"heights": fileOr("a height field: a grey PNG, or rows of numbers", object{"type": "array", "items": number}),
		"parts":   object{"type": "array", "description": "the parts of a compound", "items": record(solidKinds, nil), "minItems": 1, "maxItems": shape.MaxParts},
	})}
}
