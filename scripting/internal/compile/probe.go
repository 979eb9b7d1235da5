package compile

import (
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// A probe reads a value that a wide program cannot change, such as one in state, by a
// path of keys from a root. If the keys are constants, what the hook needs of the value
// becomes inputs of the program. Otherwise it is gathered for each entity.
type probe struct {
	// id is the same for probes that read the same place, given the same numbers.
	id string
	// origin describes the value.
	origin string
	root   func() heap.Value
	// table is set if the probe is only a root, which is always this.
	table *heap.Table
	// cell is set if it is only a variable.
	cell bool
	// steps follow the first key that varies, and have nil for each such key.
	steps []heap.Value
	// keys holds the numbers that stand for those.
	keys []wide.Num
}

// maxVarying is how many keys of a probe may vary.
const maxVarying = 2

func rootProbe(table *heap.Table) *probe {
	p := &probe{id: fmt.Sprintf("%p", table), origin: "a value in tnx.state", root: table.Value, table: table}
	if table.Origin() != nil {
		p.origin = "a value that changes"
	}
	return p
}

func (p *probe) uniform() bool    { return len(p.keys) == 0 }
func (p *probe) read() heap.Value { return p.root() }

func keyID(key heap.Value) string {
	if key.Is(heap.KindString) {
		return fmt.Sprintf("[%q]", key.Text())
	}
	return fmt.Sprintf("[%d %v]", key.Kind(), key.Float())
}

func field(table, key heap.Value) heap.Value {
	if t := table.Table(); t != nil {
		return t.Get(key)
	}
	return heap.Value{}
}

// child returns the probe for a key of a probe's table.
func (c *compiler) child(parent *probe, k option, text string) *probe {
	p := *parent
	key, isConstant := k.asConstant()
	switch {
	case isConstant && (key.IsNil() || key.Kind() > heap.KindEntity), !isConstant && k.kind != number:
		c.refuse("reads %s with %s as the key", text, k.describe())
	case isConstant && p.uniform():
		p.id, p.root = p.id+keyID(key), func() heap.Value { return field(parent.root(), key) }
	case isConstant:
		p.id, p.steps = p.id+keyID(key), append(slices.Clip(p.steps), key)
	case len(p.keys) == maxVarying:
		c.refuse("reads %s with more than %d keys that vary", text, maxVarying)
	default:
		p.id, p.steps, p.keys = p.id+"[]", append(slices.Clip(p.steps), heap.Value{}), append(slices.Clip(p.keys), k.num)
	}
	if t := parent.table; t != nil && c.Compiler.VM.Persistent() && c.mayInherit(t) { // Any other that a probe finds has no metatable.
		c.exitIf(c.holds(parent, " leaves to its metatable "+p.id, func(heap.Value) bool { return t.Meta != nil && (!isConstant || t.Get(key).IsNil()) }))
	}
	p.table, p.cell = nil, false
	return &p
}

func (c *compiler) input(id string, read func() float64) wide.Num {
	if _, ok := c.inputs[id]; !ok {
		c.inputs[id], c.hook.Inputs = c.Input(len(c.hook.Inputs)), append(c.hook.Inputs, read)
	}
	return c.inputs[id]
}

// measure returns a number about what a probe finds. The aspect tells such numbers apart.
func (c *compiler) measure(p *probe, aspect string, of func(heap.Value) float64) wide.Num {
	if p.uniform() {
		return c.input(p.id+aspect, func() float64 { return of(p.read()) })
	}
	return c.gather(p, aspect, of)
}

func (c *compiler) holds(p *probe, aspect string, test func(heap.Value) bool) wide.Mask {
	return c.Equal(c.Const(1), c.measure(p, aspect, func(v heap.Value) float64 {
		if test(v) {
			return 1
		}
		return 0
	}))
}

// content is a number's value, and NaN for anything else. So one gather serves a hook that wants a number.
func content(v heap.Value) float64 {
	if v.IsNumber() {
		return v.Float()
	}
	return math.NaN()
}

// A shape is as much of a probed value's type as a hook can act on.
type shape int

const (
	shapeNil shape = iota
	shapeNumber
	shapeTrue
	shapeFalse
	shapeTable
	shapeString
	shapeEntity
	shapeOther
)

// shapeOf is told what to take an entity for that has gone.
func shapeOf(v heap.Value, store *storage.Store, dead shape) shape {
	switch kind := v.Kind(); {
	case kind == heap.KindNumber && !math.IsNaN(v.Float()):
		return shapeNumber
	case kind == heap.KindTable && v.Table().Meta == nil && !holdsAsIs(v.Table()):
		return shapeTable
	case kind == heap.KindString:
		return shapeString
	case kind == heap.KindBool && v.Truth():
		return shapeTrue
	case kind == heap.KindBool:
		return shapeFalse
	case kind == heap.KindEntity:
		if _, ok := store.Lookup(lua51.HandleOf(v)); ok {
			return shapeEntity
		}
		return dead
	case kind != heap.KindNil:
		return shapeOther
	}
	return shapeNil
}

// holdsAsIs holds for a frozen table that state has come to refer to. Even api 1 finds a dead entity in it.
func holdsAsIs(t *heap.Table) bool { return t.Keeper() != t.Journal() && t.Origin() == nil }

// find returns the value that a probe finds.
func (c *compiler) find(p *probe) value {
	store, dead := c.App.Store(), shapeNil
	aspect := " shape"
	if c.site.Proto.Ordinary || p.cell {
		aspect, dead = " type", shapeOther
	}
	found := c.measure(p, aspect, func(v heap.Value) float64 { return float64(shapeOf(v, store, dead)) })
	handle := c.measure(p, " handle", func(v heap.Value) float64 { return float64(lua51.HandleOf(v)) })
	n := c.measure(p, contentAspect, content)
	v := value{
		shapeNil:    {},
		shapeNumber: {variant: variant{kind: number}, num: n},
		shapeTrue:   {variant: variant{constant: heap.Bool(true)}},
		shapeFalse:  {variant: variant{constant: heap.Bool(false)}},
		shapeTable:  {variant: variant{kind: probedTable, probe: p}},
		shapeString: {variant: variant{kind: probedString, probe: p}},
		shapeEntity: {variant: variant{kind: probedEntity, probe: p}, num: handle},
		shapeOther:  {variant: variant{kind: probedOther, probe: p}},
	}
	for i := range v {
		v[i].when = c.Equal(found, c.Const(float64(i)))
	}
	v[shapeNumber].when = c.Equal(n, n)
	return v
}
