package compile

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// A probe reads a value in state. A hook cannot write state, so the value holds
// for a whole sweep, and what the hook needs of it becomes inputs of the program.
type probe struct {
	// id is the same for probes that read the same place.
	id   string
	read func() state.Value
}

// A reading is a number about the world that a program takes as an input.
type reading struct {
	id   string
	read func() float64
}

func rootProbe(table *state.Table) *probe {
	return &probe{id: fmt.Sprintf("%p", table), read: table.Value}
}

func (p *probe) child(key state.Value) *probe {
	return &probe{id: fmt.Sprintf("%s[%#v]", p.id, key), read: func() state.Value {
		if table := p.read().Table(); table != nil {
			return table.Get(key)
		}
		return state.Value{}
	}}
}

// content returns a number's value or an entity's handle.
func (p *probe) content() float64 {
	switch v := p.read(); v.Kind() {
	case state.KindNumber:
		return v.Number()
	case state.KindEntity:
		return float64(v.Entity())
	}
	return 0
}

func (p *probe) equals(text string) reading {
	return reading{fmt.Sprintf("%s==%q", p.id, text), func() float64 {
		if p.read() == state.String(text) {
			return 1
		}
		return 0
	}}
}

func (p *probe) same(other *probe) reading {
	return reading{p.id + "==" + other.id, func() float64 {
		if p.read() == other.read() {
			return 1
		}
		return 0
	}}
}

// A shape is as much of a state value's type as a hook can act on.
type shape int

const (
	shapeNil shape = iota
	shapeNumber
	shapeTrue
	shapeFalse
	shapeTable
	shapeString
	shapeEntity
)

func shapeOf(v state.Value, store *storage.Store) shape {
	switch v.Kind() {
	case state.KindString:
		return shapeString
	case state.KindNumber:
		return shapeNumber
	case state.KindTable:
		return shapeTable
	case state.KindBool:
		if v.Bool() {
			return shapeTrue
		}
		return shapeFalse
	case state.KindEntity:
		if _, ok := store.Lookup(v.Entity()); ok {
			return shapeEntity
		}
	}
	return shapeNil
}

func (c *compiler) input(r reading) wide.Num {
	if _, ok := c.inputs[r.id]; !ok {
		c.inputs[r.id], c.hook.Inputs = c.Input(len(c.hook.Inputs)), append(c.hook.Inputs, r.read)
	}
	return c.inputs[r.id]
}

func (c *compiler) hasShape(p *probe, s shape) wide.Mask {
	store := c.App.Store()
	found := c.input(reading{p.id + " shape", func() float64 { return float64(shapeOf(p.read(), store)) }})
	return c.Equal(found, c.Const(float64(s)))
}

// avoidEntities prepares for indexing a value that may come from state. An entity
// there may be one that this sweep changes, so the order of the chunks matters: all
// of them go to the interpreter, whichever entities get as far as the read.
func (c *compiler) avoidEntities(object, key value, text string) {
	for _, o := range object {
		if o.kind != stateEntity {
			continue
		}
		if name, ok := soleConstant(key).(lua.LString); ok {
			if _, err := c.ModOf(c.frame.file).Component(string(name)); err == nil {
				c.refuse("reads %s from another entity; a main script can copy the numbers into tnx.state", text)
			}
		}
		c.Exit(c.hasShape(o.probe, shapeEntity))
	}
}

func (c *compiler) readState(table *probe, key lua.LValue, text string) value {
	var p *probe
	switch key := key.(type) {
	case lua.LString:
		p = table.child(state.String(string(key)))
	case lua.LNumber:
		p = table.child(state.Number(float64(key)))
	default:
		c.refuse("reads %s with a key that is not a string or a number", text)
	}
	content := c.input(reading{p.id, p.content})
	v := value{
		shapeNil:    {variant: variant{constant: lua.LNil}},
		shapeNumber: {variant: variant{kind: number}, num: content},
		shapeTrue:   {variant: variant{constant: lua.LTrue}},
		shapeFalse:  {variant: variant{constant: lua.LFalse}},
		shapeTable:  {variant: variant{kind: stateTable, probe: p}},
		shapeString: {variant: variant{kind: stateString, probe: p}},
		shapeEntity: {variant: variant{kind: stateEntity, probe: p}, num: content},
	}
	for i := range v {
		v[i].when = c.hasShape(p, shape(i))
	}
	return v
}
