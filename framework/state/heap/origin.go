package heap

import (
	"cmp"
	"slices"
	"unsafe"
)

// An Origin belongs to an object that loading made. Such an object is made again by every run, so
// a save has only the way to it, and the parts of it that have been written since. Compiled code
// may take the other parts for constants.
type Origin struct {
	guard Guard
	// The object was first found by a step from Parent, which is nil for the root.
	Parent Value
	Step   Step
	// A table may also have been found by OtherStep from OtherParent, on a way that starts at another key of the root.
	OtherParent Value
	OtherStep   Step
	// start is the Origin of the first object after the root on the way to it.
	start *Origin
	// oneWay is set if it is never known by a second way.
	oneWay bool

	lastRank rank
	// loadedItems is the digest of a table's items, from when it is first written.
	loadedItems uint64
	// A table has a part for each string key that loading left or that code depends on, one for all
	// its other keys, and one for its metatable. whole is all of those together. A cell has only items.
	names              map[string]*part
	items, meta, whole part
	// writtenSlots has a bit for some of the slots of whose writes it need not be told.
	writtenSlots uint64
}

// A Step leads from one object to another.
type Step struct {
	Kind StepKind
	Key  Value
}

// A StepKind says what a Step's Key means. Saves hold these numbers.
type StepKind uint8

// The kinds of step.
const (
	// ToValue goes to the value that a table has for the key, or with no key to that of a cell.
	ToValue StepKind = iota
	// ToKey goes to a table's n'th key, of those that are objects.
	ToKey
	ToMeta
	// ToCapture goes to the variable of that name in a function.
	ToCapture
	StepKinds
)

type part struct {
	// written is state, and is rolled back. varies stays set.
	written, varies bool
	fromLoading     bool
	// loaded is the value that it had before it was written.
	loaded     Value
	dependents []*Dependent
}

// A Dependent is code that takes something for a constant.
type Dependent struct {
	// Drop, if set, is called once, just before the first write to any of it.
	Drop    func()
	dropped bool
	// assumes is set once it depends on something that can change.
	assumes bool
	others  []*Dependent
}

// Dropped reports whether such a write has been made.
func (d *Dependent) Dropped() bool { return d.dropped }

// Assumes reports whether it can ever be dropped.
func (d *Dependent) Assumes() bool { return d.assumes }

// Inherit has it depend on all that another does.
func (d *Dependent) Inherit(from *Dependent) {
	if from.assumes && !slices.Contains(from.others, d) {
		d.assumes, from.others = true, append(from.others, d)
	}
}

func (d *Dependent) drop() {
	if d.dropped {
		return
	}
	d.dropped = true
	if d.Drop != nil {
		d.Drop()
	}
	for _, other := range d.others {
		other.drop()
	}
	d.Drop, d.others = nil, nil
}

// An Oracle reports whether an aspect of an object may be taken for a constant.
type Oracle func(object Value, a Aspect) bool

// Origin returns nil unless loading made the object.
func (h *header) Origin() *Origin {
	if h.guard == nil {
		return nil
	}
	return h.guard.origin
}

// Origin returns that of the object that the value refers to, if there is one.
func (v Value) Origin() *Origin {
	if h := v.header(); h != nil {
		return h.Origin()
	}
	return nil
}

// Seal ends loading. It gives an Origin to every object that the root reaches, and keeps those
// that are not frozen. It leaves alone the tables of state that are not Ordinary.
//
// What the root reaches by one of the fixed keys is known by that way alone, however short another is.
func (j *Journal) Seal(root *Table, language Language, fixed ...Value) {
	j.loaded, j.language = root, language
	var queue []Value
	oneWay := false
	meet := func(v, parent Value, step Step) {
		h, t := v.header(), v.Table()
		if o := v.Origin(); o != nil && t != nil && !o.oneWay && o.OtherParent.IsNil() && parent.Origin().start != o.start {
			o.OtherParent, o.OtherStep = parent, step
		}
		if h == nil || v.Is(KindView) || h.Origin() != nil || t != nil && t.Journal() != nil && t.Style() != Ordinary {
			return
		}
		o := &Origin{guard: Guard{why: h.WhyFrozen(), keeper: j}, Parent: parent, Step: step, oneWay: oneWay}
		o.guard.origin = o
		if p := parent.Origin(); p != nil {
			o.start = cmp.Or(p.start, o)
		}
		if o.guard.why == "" {
			o.guard.journal = j
			if t != nil {
				t.Restyle(Ordinary)
				t.reslot(language.Assigns)
				o.lastRank = max(MaxSlots, t.rest.newestRank())
			}
		}
		*h = header{guard: &o.guard, id: mix(parent.digest(), mix(uint64(step.Kind), step.Key.digest())) | 1}
		queue = append(queue, v)
	}
	drain := func() {
		for ; len(queue) > 0; queue = queue[1:] {
			for step, v := range j.Steps(queue[0]) {
				meet(v, queue[0], step)
			}
		}
	}
	meet(root.Value(), Value{}, Step{})
	queue, oneWay = nil, true
	for _, key := range fixed {
		meet(root.Get(key), root.Value(), Step{ToValue, key})
	}
	drain()
	queue, oneWay = []Value{root.Value()}, false
	drain()
	j.epoch += epochStep
}

// Steps yields the way to each object in an object, in an order that depends only on its state.
func (j *Journal) Steps(object Value) func(func(Step, Value) bool) {
	return func(yield func(Step, Value) bool) {
		each := func(kind StepKind, key, v Value) bool { return v.header() == nil || yield(Step{kind, key}, v) }
		switch t := object.Table(); {
		case t != nil:
			for i, v := range t.items {
				if !each(ToValue, integer(i+1), v) {
					return
				}
			}
			keys := 0
			for key, v := range t.Entries {
				if key.header() != nil {
					keys++
				}
				if !each(ToKey, integer(keys), key) || !each(ToValue, key, v) {
					return
				}
			}
			if t.Meta != nil {
				each(ToMeta, Value{}, t.Meta.Value())
			}
		case object.Is(KindCell):
			each(ToValue, Value{}, object.Cell().Value)
		case object.Is(KindFunction):
			captures := j.language.Symbol(object).Captures
			for i, c := range object.Function().Cells {
				if !each(ToCapture, String(captures[i].Name), c.Captured()) {
					return
				}
			}
		}
	}
}

// Loaded returns the root that was given to Seal, or nil.
func (j *Journal) Loaded() *Table { return j.loaded }

// part returns nil for a string that has none.
func (o *Origin) part(key Value) *part {
	switch {
	case key.IsNil():
		return &o.whole
	case key.Is(kindMeta):
		return &o.meta
	case key.Is(KindString):
		return o.names[key.Text()]
	}
	return &o.items
}

func (o *Origin) addPart(name Value) *part {
	if o.names == nil {
		o.names = map[string]*part{}
	}
	if o.names[name.Text()] == nil {
		o.names[name.Text()] = &part{}
	}
	return o.names[name.Text()]
}

// write is told of each change to the object that the journal notes.
func (o *Origin) write(j *Journal, c change) {
	if !o.whole.varies {
		o.whole.vary()
		if c.table != nil {
			o.loadedItems = c.table.itemsDigest()
			for key := range c.table.Entries {
				if key.Is(KindString) {
					o.addPart(key).fromLoading = true
				}
			}
		}
	}
	if p := o.part(c.key); p != nil && !p.written {
		p.written, p.loaded = true, c.old
		j.add(change{table: c.table, key: Ref(kindWritten, unsafe.Pointer(p), 0)})
		p.vary()
	}
}

func (p *part) vary() {
	dependents := p.dependents
	p.varies, p.dependents = true, nil
	for _, d := range dependents {
		d.drop()
	}
}

// An Aspect is something about an object that may be constant.
type Aspect struct{ key Value }

// The aspects that are not keys.
var (
	// Items is a table's length and every key that is not a string, or the value of a cell.
	Items = Aspect{integer(1)}
	// Metatable is which table that is.
	Metatable = Aspect{marker(kindMeta, 0)}
	// Whole is everything in a table.
	Whole = Aspect{}
)

// Key returns the aspect that has the value of a key.
func Key(key Value) Aspect {
	if key.IsNil() {
		return Items
	}
	return Aspect{key}
}

// Constant is an Oracle for what can never change, and for what is as loading left it. The
// dependent is dropped when that changes.
func (d *Dependent) Constant(v Value, a Aspect) bool {
	o := v.Origin()
	if v.Frozen() || o == nil {
		return v.Frozen()
	}
	p := o.part(a.key)
	if p == nil {
		// Once a table has been written, only a key that has no place at all is sure to be noted next time.
		if t := v.Table(); o.whole.varies && (t.shape.find(a.key) >= 0 || t.rest.hashedPlace(a.key) >= 0) {
			return false
		}
		p = o.addPart(a.key)
	}
	if n := len(p.dependents); !p.varies && (n == 0 || p.dependents[n-1] != d) {
		p.dependents, d.assumes = append(p.dependents, d), true
	}
	return !p.varies
}

// Written reports whether an aspect that the object has, other than Whole, has been written.
// For all but the items of a table, it also returns what loading left there.
func (o *Origin) Written(a Aspect) (loaded Value, written bool) {
	switch p := o.part(a.key); {
	case !o.whole.varies:
		return Value{}, false
	case a.key.Is(KindString) && (p == nil || !p.fromLoading):
		return Value{}, true
	default:
		return p.loaded, p.written
	}
}

// Touch has the items or the metatable of a kept table that loading made count as written.
func (t *Table) Touch(a Aspect) {
	if o := t.Origin(); o != nil {
		o.write(t.Journal(), change{t, a.key, t.MetaValue()})
	}
}

// Moved reports whether a key of a table that loading made has been inserted since, and so follows those that have not.
func (t *Table) Moved(key Value) bool {
	if key.Is(KindString) {
		if p := t.Origin().part(key); p == nil || !p.fromLoading {
			return true
		}
	}
	return t.rankOf(key) > t.Origin().lastRank
}

// Removed returns the strings that loading left in a table, and that it no longer has, in order.
func (t *Table) Removed() (keys []Value) {
	for name, p := range t.Origin().names {
		if p.fromLoading && t.Get(String(name)).IsNil() {
			keys = append(keys, String(name))
		}
	}
	slices.SortFunc(keys, compare)
	return keys
}

// ItemsAsLoaded reports whether a table that loading made, and that has been written, has the items that it had then.
func (t *Table) ItemsAsLoaded() bool { return t.itemsDigest() == t.Origin().loadedItems }

func (t *Table) itemsDigest() (sum uint64) {
	for index := 1; index <= t.Len(); index++ {
		sum = mix(sum, t.Item(index).digest())
	}
	for key, v := range t.Entries {
		if !key.Is(KindString) {
			sum = mix(mix(sum, key.digest()), v.digest())
			if t.Moved(key) {
				sum++
			}
		}
	}
	return sum
}

// Touched reports whether any part of the object may have been written.
func (o *Origin) Touched() bool { return o.whole.varies }
