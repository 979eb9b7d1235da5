package animation

func tableSchema() map[string]any {
	key := func(kind, description string) map[string]any {
		return map[string]any{"type": kind, "description": description}
	}
	object := func(description string, properties map[string]any) map[string]any {
		return map[string]any{"type": "object", "description": description, "additionalProperties": false, "properties": properties}
	}
	clip := object("a clip, or changes to one of the file's", map[string]any{
		"frames":    key("array", "the cells of the sheet, from 0, in order"),
		"from":      key("integer", "the first cell"),
		"to":        key("integer", "the last cell"),
		"fps":       key("number", "frames in a second"),
		"durations": key("array", "the seconds of each frame"),
		"direction": map[string]any{"enum": directions, "description": "the order of the frames"},
		"repeat":    key("integer", "how many times it goes through the frames before it ends"),
		"loop":      key("boolean", "whether it plays for ever"),
	})
	return map[string]any{"type": "object", "description": "sets of clips, for Animation.Source", "additionalProperties": object("a set of clips", map[string]any{
		"file":  key("string", "the JSON that Aseprite has exported, or a glTF model"),
		"fps":   key("number", "frames in a second, for clips that do not say"),
		"clips": map[string]any{"type": "object", "description": "the clips, by name", "additionalProperties": clip},
	})}
}
