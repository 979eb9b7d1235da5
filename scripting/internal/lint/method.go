package lint

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// methodCall checks a call with a colon, and the names that a built-in method is given.
func (c *checker) methodCall(receiver value, call *ast.FuncCallExpr, args []value) {
	switch receiver := receiver.(type) {
	case entity:
		c.entityMember(receiver, call.Method, call)
		if !c.hasMember(receiver, call.Method) {
			c.builtinMethod(receiver, call.Method, args)
		}
	case mainSelf:
		if (call.Method == "after" || call.Method == "every") && !receiver.file.defines(call.Method) {
			c.mainTimer(receiver.file, call.Method, at(args, 1))
		}
	case absent:
		c.noteNonNilUse(receiver)
	case nil, stranger:
		// If no script defines a method of this name, it can only be the engine's.
		if c.index.stored[call.Method] == nil {
			c.builtinMethod(entity{guess: true}, call.Method, args)
		} else if call.Method == "has" || call.Method == "is" {
			c.quietly(func() { c.builtinMethod(entity{}, call.Method, args) })
		}
	}
}

func (c *checker) builtinMethod(e entity, method string, args []value) {
	first, second := at(args, 0), at(args, 1)
	if e.guess {
		first, second = asGuess(first), asGuess(second)
	}
	switch method {
	case "has":
		for _, component := range lookUp(c, first, c.file.Mod.ScriptComponent) {
			c.noteComponents(component)
		}
	case "add", "remove":
		if c.isOrdinaryMethod(method) && !e.guess { // Sets and lists have methods of these names.
			c.checkOptional(e, method, first, second)
		}
	case "is":
		for _, t := range lookUp(c, first, c.file.Mod.ScriptEntity) {
			c.noteComponents(t.Components...)
		}
	case "defer":
		c.checkMethodName(e, method, first)
	case "after", "every":
		c.checkMethodName(e, method, second)
	}
}

// checkOptional checks the component that an entity is to gain or lose, and the fields that it is given.
func (c *checker) checkOptional(e entity, method string, name, fields value) {
	types := e.types
	if types == nil {
		types = c.env.Game.Entities
	}
	found := lookUp(c, name, func(name string) (*schema.Component, error) {
		named, err := c.file.Mod.ScriptComponent(name)
		unsuited := func(t *schema.Entity) bool {
			return !t.Broken && !t.IsOptional(named) && (method == "add" || t.Has(named))
		}
		switch {
		case err != nil || slices.ContainsFunc(types, func(t *schema.Entity) bool { return !unsuited(t) }):
			return named, err
		case e.types == nil:
			return nil, fault(fmt.Sprintf(`write optional = ["C%s"] in an entity type or a patch`, named.Name), "%s is optional for no entity type", named.Name)
		}
		return nil, types[0].CheckOptional(named)
	})
	if set, ok := fields.(*table); ok && len(found) == 1 && method == "add" && c.firstUse(set, found[0]) {
		for _, field := range set.entries {
			if field.key != nil {
				c.storeField(component{choices: found}, field)
			}
		}
	}
}

// noteComponents excuses the use of components on types that lack them, since a script has asked first.
func (c *checker) noteComponents(components ...*schema.Component) {
	for _, component := range components {
		c.tested[component.Name] = true
	}
}

// checkMethodName checks the method that defer, after or every is to call.
func (c *checker) checkMethodName(e entity, caller string, v value) {
	names, _ := v.(text)
	for _, l := range names.literals {
		name := l.node.Value
		if c.incomplete || c.hasMember(e, name) || c.mayGainMember(e, name) || slices.Contains(c.env.EntityMethods, name) || c.isOrdinaryMethod(name) || e.guess && c.index.stored[name] != nil {
			continue
		}
		hint := diag.Suggest(name, slices.Concat(c.members(e), c.env.EntityMethods))
		err := noTimerMethod(hint, caller, name)
		if caller == "defer" && e.types != nil {
			err = fault(hint, "cannot defer %.80q: %s has no such method", name, e.types[0].Name)
		}
		c.report(l.node, err, names.guess)
	}
}

func (c *checker) mainTimer(main *file, caller string, v value) {
	names, _ := v.(text)
	for _, l := range names.literals {
		if name := l.node.Value; !main.defines(name) && !c.mayGain(main, name) {
			c.report(l.node, noTimerMethod(diag.Suggest(name, c.choices(main.Members)), caller, name), names.guess)
		}
	}
}

func noTimerMethod(hint, caller, name string) error {
	return fault(hint, "%s names the method %.80q, which does not exist", caller, name)
}
