package load

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

const (
	maxEntities     = 1 << 24
	defaultPerChunk = 256
)

// The top-level keys of the three sorts of file.
var (
	builtinFile = tomldoc.Shape{Name: "built-in definitions", Keys: slices.Concat([]tomldoc.Key{
		{Name: "component", Form: tomldoc.AsTable, Doc: "the components", Example: "[component.CHealth]"},
		{Name: "entity", Form: tomldoc.AsTable, Doc: "the entity types", Example: "[entity.Apple]"},
	}, dataKeys)}
	definitionKeys = slices.Concat(builtinFile.Keys, []tomldoc.Key{
		{Name: "system", Form: tomldoc.AsTable, Doc: "scripts that run on every entity that matches", Example: "[system.wind]"},
		{Name: "spawn", Form: tomldoc.AsTables, Doc: "the entities that the game or a scene starts with", Example: "[[spawn]], with two pairs of brackets"},
		{Name: "engine", Form: tomldoc.AsTable, Doc: "the engine's settings", Example: "[engine]"},
		{Name: "settings", Form: tomldoc.AsTable, Doc: "the mod's own settings, and changes to its dependencies'", Example: "[settings]"},
		{Name: "patch", Form: tomldoc.AsTable, Doc: "changes to other mods' entity types", Example: `[patch."base:Tree"]`},
	})
	manifestFile = tomldoc.Shape{Name: "mod.toml", Keys: slices.Concat([]tomldoc.Key{
		{Name: "mod", Form: tomldoc.AsTable, Doc: "the mod's name, version and dependencies"},
	}, definitionKeys)}
	defsFile = tomldoc.Shape{Name: "a file of definitions", Keys: slices.Concat(definitionKeys, []tomldoc.Key{
		{Name: "mod", Refusal: "[mod] belongs in mod.toml", Doc: "move it there"},
	})}
)

var componentShape = tomldoc.Shape{Name: "a component", Stray: "fields go in [component.NAME.fields]", Keys: []tomldoc.Key{
	{Name: "tier", Form: tomldoc.AsString, Choices: spellings(tiers), Doc: "how the component is stored, and whether it rolls back", Example: `tier = "temporal"`},
	{Name: "group", Form: tomldoc.AsString, Choices: spellings(groups), Doc: "which systems sweep the component", Example: `group = "phys"`},
	{Name: "fields", Form: tomldoc.AsTable, Doc: "the fields, each with its type", Example: `fields = { Age = "simfloat" }`},
}}

var fieldShape = tomldoc.Shape{Name: "a field", Keys: []tomldoc.Key{
	{Name: "type", Form: tomldoc.AsString, Required: true, Doc: "what the field holds", Example: `type = "simfloat"`},
	{Name: "default", Form: tomldoc.AsAnything, Doc: "the value that a new entity starts with"},
	{Name: "values", Form: tomldoc.AsStrings, Doc: "the members of an enum", Example: `values = ["green", "red"]`},
}}

var (
	scriptKey = tomldoc.Key{Name: "script", Form: tomldoc.AsString, Doc: "the file with the hooks", Example: `script = "apple.lua"`}
	widthKey  = tomldoc.Key{Name: "width", Form: tomldoc.AsString, Choices: []string{"auto", "wide", "scalar"}, Doc: "whether tick hooks are compiled", Example: `width = "auto"`}
)

var entityShape = tomldoc.Shape{Name: "an entity type", Stray: "values of fields go in [entity.NAME.defaults]", Keys: []tomldoc.Key{
	{Name: "extends", Form: tomldoc.AsString, Doc: "the parent type", Example: `extends = "Fruit"`},
	{Name: "abstract", Form: tomldoc.AsBool, Doc: "whether the type can only be extended", Example: "abstract = true"},
	{Name: "components", Form: tomldoc.AsStrings, Doc: "components to add to the parent's", Example: `components = ["CTransform", "CVelocity"]`},
	optionalKey,
	{Name: "defaults", Form: tomldoc.AsTable, Doc: "the values that a new entity starts with", Example: "defaults.Transform.PosY = 4"},
	{Name: "systems", Form: tomldoc.AsStrings, Doc: "built-in systems to run after the parent's", Example: `systems = ["gravity", "integrate"]`},
	childrenKey,
	scriptKey,
	widthKey,
	{Name: "entities_per_chunk", Form: tomldoc.AsInteger, Min: 8, Max: 1 << 16, Doc: "the size of a chunk, a multiple of 8", Example: "entities_per_chunk = 256"},
	{Name: "tier", Refusal: "an entity type's tier is derived, and cannot be set", Doc: "it is the highest tier among the type's components: set tier on a component"},
	{Name: "partition", Refusal: "an entity type's partition is derived, and cannot be set", Doc: "it follows from the groups of the type's components: set group on a component"},
}}

var patchShape = tomldoc.Shape{Name: "a patch", Stray: `values of fields go in [patch."MOD:TYPE".defaults]`, Keys: []tomldoc.Key{
	{Name: "components", Form: tomldoc.AsStrings, Doc: "components to add to the type and its subtypes", Example: `components = ["CRipeness"]`},
	optionalKey,
	{Name: "defaults", Form: tomldoc.AsTable, Doc: "values that override the type's defaults", Example: "defaults.Color.G = 0.8"},
	{Name: "systems", Form: tomldoc.AsStrings, Doc: "built-in systems to run after the type's", Example: `systems = ["gravity", "integrate"]`},
	childrenKey,
	{Name: "script", Form: tomldoc.AsString, Doc: "the file with hooks that reach the type's own through super", Example: `script = "tree.lua"`},
	{Name: "extends", Refusal: "a patch cannot change a type's parent", Doc: subtypeHint},
	{Name: "abstract", Refusal: "a patch cannot change whether a type is abstract", Doc: subtypeHint},
	{Name: "width", Refusal: "a patch cannot change a type's width", Doc: subtypeHint},
	{Name: "entities_per_chunk", Refusal: "a patch cannot change the size of a type's chunks", Doc: subtypeHint},
}}

var optionalKey = tomldoc.Key{
	Name: "optional", Form: tomldoc.AsStrings, Doc: "components that an entity starts without, and can gain and lose", Example: `optional = ["CBurning"]`,
}

const subtypeHint = "define a type of your own with [entity.NAME] and extends"

var systemShape = tomldoc.Shape{Name: "a system", Keys: []tomldoc.Key{
	{Name: "with", Form: tomldoc.AsStrings, Doc: "components that an entity must have", Example: `with = ["CVelocity"]`},
	{Name: "without", Form: tomldoc.AsStrings, Doc: "components that an entity must lack", Example: `without = ["CJoltBody"]`},
	required(scriptKey),
	widthKey,
	{Name: "before", Form: tomldoc.AsString | tomldoc.AsStrings, Doc: "systems that run later than this one", Example: `before = ["drag"]`},
	{Name: "after", Form: tomldoc.AsString | tomldoc.AsStrings, Doc: "systems that run earlier than this one", Example: `after = ["wind"]`},
}}

var spawnShape = tomldoc.Shape{Name: "[[spawn]]", Stray: "values of fields go in set", Keys: []tomldoc.Key{
	{Name: "entity", Form: tomldoc.AsString, Required: true, Doc: "the type to spawn", Example: `entity = "Apple"`},
	{Name: "count", Form: tomldoc.AsInteger, Max: maxEntities, Doc: "how many to spawn", Example: "count = 50"},
	{Name: "set", Form: tomldoc.AsTable, Doc: "values that override the type's defaults", Example: "set = { Transform = { PosY = 4 } }"},
	{Name: "scene", Form: tomldoc.AsString, Doc: "the scene that holds the entities", Example: `scene = "level1"`},
	{Name: "name", Form: tomldoc.AsString, Doc: "what the entity fields of other spawns call this one", Example: `name = "door"`},
}}

var rangeShape = tomldoc.Shape{Name: "a range", Keys: []tomldoc.Key{
	{Name: "min", Form: tomldoc.AsNumber, Required: true, Doc: "the lowest value", Example: "{ min = -9, max = 9 }"},
	{Name: "max", Form: tomldoc.AsNumber, Required: true, Doc: "the highest value", Example: "{ min = -9, max = 9 }"},
}}

func required(k tomldoc.Key) tomldoc.Key {
	k.Required = true
	return k
}
