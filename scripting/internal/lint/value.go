package lint

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/schema"
)

// A value is what is known of an expression: one of the types below, or nil for nothing.
type value any

type (
	// A text may be any of some literals. If it is exact, it has one and can be nothing else.
	text struct {
		literals     []*literal
		exact, guess bool
	}
	// A table was made by a constructor.
	table struct {
		entries []entry
		byKey   map[string]value
		// items is the strings in its list part.
		items text
	}
	// A list holds items under numeric keys, and an iterator gives them to a for loop.
	list     struct{ item value }
	iterator struct{ first, second value }

	// An entity has one of some types, or any if there are none.
	entity struct {
		types []*schema.Entity
		guess bool
		// fresh is set if it is what tnx.spawn has returned, or the self of on_spawn.
		fresh bool
	}
	// A component is one of several that share a name.
	component struct {
		choices []*schema.Component
		guess   bool
		// of is what is known of its entity.
		of entity
	}
	// An enum was read from one of some fields.
	enum struct {
		fields []*schema.Field
		guess  bool
	}
	// A stranger was read from an unknown value, under a capitalised key that no script stores under.
	stranger struct{ key *ast.StringExpr }
	// A typeName is an entity's type member.
	typeName struct{}
	// A mainSelf is the self of a mod's main script.
	mainSelf struct{ file *file }

	// An api is tnx, or a table or a function in it, by a path such as "tnx.input".
	api string
	// A settings is a table of a mod's settings.
	settings struct {
		path   string
		values map[string]any
	}
	// A modEntry is a member of tnx.mods.
	modEntry struct{ mod *schema.Mod }
	// A builtin is one of Lua's global functions, by name.
	builtin string

	// An absent is nil in this game, and may be something in another: a mod, a setting or a
	// member of tnx. Its finding, if it has one, is reported if the script relies on it.
	absent struct {
		path    string
		finding *finding
	}
	// An absentType is the result of type for an absent.
	absentType struct{}
	// A truth is the outcome of a test for something that is absent.
	truth bool
)

// An entry is one field of a constructor. Its key is nil unless that is a string.
type entry struct {
	key    *ast.StringExpr
	source ast.Expr
	value  value
}

// maxLiterals bounds a text, and so the work for each use of one.
const maxLiterals = 16

// join returns what is known of a value that may be either of two.
func join(a, b value) value {
	if t, ok := b.(text); ok {
		a, b = t, a
	}
	switch a := a.(type) {
	case text:
		other, _ := b.(text)
		literals := slices.Concat(other.literals, a.literals)
		return text{literals: literals[:min(len(literals), maxLiterals)], guess: a.guess || other.guess}
	case entity:
		if b, ok := b.(entity); ok {
			if !slices.Equal(a.types, b.types) {
				a.types = nil
			}
			return entity{a.types, a.guess || b.guess, a.fresh && b.fresh}
		}
	case component:
		if b, ok := b.(component); ok && slices.Equal(a.choices, b.choices) {
			return component{a.choices, a.guess || b.guess, join(a.of, b.of).(entity)}
		}
	}
	return nil
}

// asGuess turns a value into a guess.
func asGuess(v value) value {
	switch v := v.(type) {
	case text:
		return text{literals: v.literals, guess: true}
	case entity:
		return entity{v.types, true, v.fresh}
	case component:
		return component{v.choices, true, v.of}
	}
	return v
}

// outcome returns what a value is as a condition, if that is known.
func outcome(v value) (holds, known bool) {
	switch v := v.(type) {
	case truth:
		return bool(v), true
	case absent:
		return false, true
	}
	return false, false
}
