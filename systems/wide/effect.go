package wide

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A field is a row that the program reads or writes.
type field struct {
	// row is nil for the chunk's counters, which count each entity's random draws.
	row    *storage.Row
	format isa.Source
	index  int
	stores uint64
	// written is the lanes that any store reaches.
	written Mask
	// sparse is set if nothing looks at the field in a group that its one store does not reach.
	sparse bool
}

// The machine sees each field as two blocks: before the program's first store to
// it, and after.
func (f *field) before() uint16 { return uint16(2 * f.index) }
func (f *field) after() uint16  { return uint16(2*f.index + 1) }

func (f *field) cold() bool { return f.row != nil && f.row.Tier() == storage.Cold }

// rewritten reports whether the program replaces the field's block. A field that only a
// branch stores does not count, so that its block stays shared with the last frame when
// no entity takes the branch.
func (f *field) rewritten() bool { return f.row != nil && !f.cold() && f.written.Always() }

func (f *field) blockAt(stores uint64) uint16 {
	if stores == 0 {
		return f.before()
	}
	return f.after()
}

func (f *field) String() string {
	if f.row == nil {
		return "draws"
	}
	return f.row.String()
}

// An effect is a store, or with no field a signal or an exit.
type effect struct {
	when  *node
	field *field
	value *node
	// previous is the field as the store finds it.
	previous *node
	signal   int
}

// exit is the signal of an effect that is an exit.
const exit = -1

const cellRange = 1 << 32

var formats = map[storage.Kind]isa.Source{
	storage.KindFloat: isa.Float, storage.KindFixed: isa.Fixed,
	storage.KindUint: isa.Uint, storage.KindEntity: isa.Uint,
	// These are small indexes, and signed cells are the cheaper to convert.
	storage.KindInt: isa.Int, storage.KindBool: isa.Int, storage.KindEnum: isa.Int, storage.KindName: isa.Int,
}

func (b *Builder) fieldFor(row *storage.Row) *field {
	for _, f := range b.fields {
		if f.row == row {
			return f
		}
	}
	f := &field{row: row, format: isa.Int, index: len(b.fields), written: b.Truth(false)}
	if row != nil {
		f.format = formats[row.Kind()]
	}
	b.fields = append(b.fields, f)
	return f
}

func (b *Builder) load(row *storage.Row) Num {
	f := b.fieldFor(row)
	return Num{b.intern(shape{op: opLoad, field: f, bits: f.stores}, false)}
}

// Load returns a field as the stores so far have left it. A stale handle reads as 0.
func (b *Builder) Load(row *storage.Row) Num {
	if row.Kind() != storage.KindEntity {
		return b.load(row)
	}
	handle := b.Binary(Add, b.Binary(Mul, b.load(row.High()), b.Const(cellRange)), b.load(row))
	return Num{b.intern(shape{op: opResolve, args: [3]*node{handle.n}}, false)}
}

// Store writes a field in the lanes of a mask, as storage.Entity.Set would. Where
// that would be an error, the entity exits. The caller keeps a bool, enum, name or
// handle within its range.
func (b *Builder) Store(row *storage.Row, v Num, when Mask) {
	switch {
	case row.Tier() == storage.Static:
		b.Exit(when)
	case row.Kind() == storage.KindEntity:
		high := b.Unary(Floor, b.Binary(Div, v, b.Const(cellRange)))
		b.store(row.High(), high, when)
		b.store(row, b.Binary(Sub, v, b.Binary(Mul, high, b.Const(cellRange))), when)
	default:
		b.store(row, v, when)
	}
}

func (b *Builder) store(row *storage.Row, v Num, when Mask) {
	if when.Never() {
		return
	}
	f := b.fieldFor(row)
	b.effects = append(b.effects, effect{when: when.n, field: f, value: v.n, previous: b.load(row).n})
	f.stores++
	f.written = b.Or(f.written, when)
}

// Random returns the next result of systems.Draw for the entities in a mask.
func (b *Builder) Random(when Mask) Num {
	drawn := b.load(nil)
	b.store(nil, b.Binary(Add, drawn, b.Const(1)), when)
	return Num{b.intern(shape{op: opRandom, args: [3]*node{drawn.n}}, false)}
}

// Signal reports the entities in a mask to Caller.Signal, under a number
// of the caller's choosing that is not negative.
func (b *Builder) Signal(signal int, when Mask) {
	if !when.Never() {
		b.effects = append(b.effects, effect{when: when.n, signal: signal})
	}
}

// Exit hands the entities in a mask to Caller.Scalar. None of the program's effects
// happen for them, whether those come before the exit or after it.
func (b *Builder) Exit(when Mask) {
	if when.n.uniform {
		b.exitAll = b.Or(b.exitAll, when)
		return
	}
	repeated := func(e effect) bool { return e.signal == exit && when.n.within(e.when) }
	if !slices.ContainsFunc(b.effects, repeated) {
		b.effects = append(b.effects, effect{when: when.n, signal: exit})
	}
}
