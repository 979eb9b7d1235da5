package lint

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// fields returns those that a key may mean on a component, and reports it if there are none.
func (c *checker) fields(holder component, key *ast.StringExpr) (fields []*schema.Field) {
	var missing error
	for _, choice := range holder.choices {
		f, err := choice.Field(key.Value)
		switch {
		case choice.Broken:
			return nil
		case err == nil:
			fields = append(fields, f)
		case missing == nil || choice.Mod == c.file.Mod:
			missing = err
		}
	}
	if fields == nil && (!holder.guess || !c.shapeOf(holder.choices[0].Name).extra[key.Value]) {
		c.report(key, missing, holder.guess)
	}
	return fields
}

func allOfKind(fields []*schema.Field, kind storage.Kind) bool {
	return fields != nil && !slices.ContainsFunc(fields, func(f *schema.Field) bool { return f.Kind != kind })
}

func (c *checker) readField(holder component, key *ast.StringExpr) value {
	switch fields := c.fields(holder, key); {
	case allOfKind(fields, storage.KindEnum):
		return enum{fields, holder.guess}
	case allOfKind(fields, storage.KindEntity):
		return entity{guess: holder.guess}
	}
	return nil
}

func (c *checker) storeField(holder component, stored entry) {
	names, _ := stored.value.(text)
	switch fields := c.fields(holder, stored.key); {
	case allOfKind(fields, storage.KindEnum):
		c.checkEnum(enum{fields, holder.guess}, names)
	case allOfKind(fields, storage.KindName):
		c.use(names, use{field: fields[0]})
	}
}

func (c *checker) checkEnum(e enum, names text) {
	for _, l := range names.literals {
		if !slices.ContainsFunc(e.fields, func(f *schema.Field) bool { return slices.Contains(f.Values, l.node.Value) }) {
			_, err := e.fields[0].Member(l.node.Value)
			c.report(l.node, err, e.guess || names.guess)
		}
	}
}
