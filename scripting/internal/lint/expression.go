package lint

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

func (c *checker) expressions(list []ast.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = c.expression(e)
	}
	return values
}

// expression checks the names in e, which may be nil, and returns what is known of it.
func (c *checker) expression(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.StringExpr:
		if len(e.Value) <= maxName {
			return text{literals: []*literal{c.literal(e)}, exact: true}
		}
	case *ast.IdentExpr:
		v := c.variable(e)
		if h, ok := v.(*helper); ok {
			h.escapes = true
			return nil
		}
		return v
	case *ast.AttrGetExpr:
		if object, key := keyOf(e); key != nil {
			c.noteFileKey(key)
			holder := c.expression(object)
			if holder == nil {
				c.noteRead(object, key)
			}
			return c.member(holder, key)
		}
		return c.element(c.expression(e.Object), c.expression(e.Key))
	case *ast.FuncCallExpr:
		return c.call(e)
	case *ast.FunctionExpr:
		c.function(e, nil)
	case *ast.TableExpr:
		return c.constructor(e)
	case *ast.LogicalOpExpr:
		return c.logical(e)
	case *ast.RelationalOpExpr:
		return c.comparison(e)
	case *ast.UnaryNotOpExpr:
		if holds, known := outcome(c.test(e.Expr)); known {
			return truth(!holds)
		}
	default:
		children(e, func(operand node) {
			// A string that is joined to another is no whole name.
			if _, isString := operand.(*ast.StringExpr); !isString {
				c.noteNonNilUse(c.expression(operand.(ast.Expr)))
			}
		})
	}
	return nil
}

func (c *checker) variable(e *ast.IdentExpr) value {
	switch v := c.file.chunk.Var(e); {
	case v != nil:
		return c.vars[v]
	case c.index.globalsStored[global{c.file.Mod, e.Value}]:
		return nil
	case e.Value == "tnx":
		return api("tnx")
	}
	return builtin(e.Value)
}

// member returns object.key.
func (c *checker) member(object value, key *ast.StringExpr) value {
	switch object := object.(type) {
	case api:
		return c.apiMember(object, key)
	case modEntry:
		return c.modMember(object, key)
	case settings:
		return c.setting(object, key)
	case *datum:
		return c.dataMember(object, key)
	case entity:
		return c.entityMember(object, key.Value, key)
	case component:
		c.accesses.note(object, key, c.accesses.reads)
		return c.readField(object, key)
	case absent:
		c.noteNonNilUse(object)
		return nil
	case stranger:
		c.guessMisspeltComponent(object, key.Value)
	case *table:
		if v, ok := object.byKey[key.Value]; ok {
			return v
		}
	}
	return c.guessComponent(key)
}

// element returns object[key], for a key that is not written as a string.
func (c *checker) element(object, key value) value {
	switch object := object.(type) {
	case list:
		return object.item
	case *datum:
		return object.item()
	case *table:
		if len(object.items.literals) > 0 {
			return object.items
		}
	case api:
		c.noteSearch(object)
		if object == modsPath {
			c.open[c.file.Mod] = true
		}
	case entity, component:
		if name, ok := key.(text); ok && name.exact {
			return c.member(object, name.literals[0].node)
		}
	}
	return nil
}

func (c *checker) constructor(e *ast.TableExpr) *table {
	t := &table{byKey: map[string]value{}, items: text{guess: true}}
	for _, field := range e.Fields {
		key, named := field.Key.(*ast.StringExpr)
		if named && c.handlesAbsentMod(key.Value) {
			continue
		}
		if !named {
			c.expression(field.Key)
		}
		stored := entry{key, field.Value, c.expression(field.Value)}
		t.entries = append(t.entries, stored)
		if named {
			c.noteFileKey(key)
			noteKey(stored)
			// The table may be written later, so only strings and tables are remembered, as guesses.
			switch stored.value.(type) {
			case text, *table:
				t.byKey[key.Value] = asGuess(stored.value)
			}
		} else if item, ok := stored.value.(text); ok {
			t.items = join(t.items, item).(text)
		}
	}
	return t
}

// noteFileKey makes a literal of a key that may be the name of a file.
func (c *checker) noteFileKey(key *ast.StringExpr) {
	if strings.Contains(key.Value, ".") {
		c.literal(key)
	}
}
