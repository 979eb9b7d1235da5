package input

import "maps"

// tableSchema returns the JSON Schema of [input].
func tableSchema() map[string]any {
	buttons := map[string]any{"keys": listOf(keys), "mouse": listOf(mouseButtons), "gamepad": listOf(gamepadButtons)}
	buttons["label"] = map[string]any{"type": "string", "description": "what the player reads when rebinding it"}
	action := maps.Clone(buttons)
	action["rebind"] = map[string]any{"type": "boolean", "description": "whether the player may rebind it"}
	action["gamepad"] = listOf(gamepadButtons, gamepadAxes)
	action["negative"] = record("what pushes the axis to -1", buttons)
	action["positive"] = record("what pushes the axis to 1", buttons)
	return map[string]any{"type": "object", "description": "the actions", "additionalProperties": record("a button, or an axis", action)}
}

func record(description string, properties map[string]any) map[string]any {
	return map[string]any{"type": "object", "description": description, "properties": properties, "additionalProperties": false}
}

func listOf(vocabularies ...vocabulary) map[string]any {
	var names []string
	for _, v := range vocabularies {
		names = append(names, v.names...)
	}
	return map[string]any{"type": "array", "items": map[string]any{"enum": names}}
}
