package lower

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A record is a table that is never made, because nothing needs it as a value. It is only
// a register for each of its keys, and a metatable that is known. That makes a vector class free.
//
// Lowering assumes that every constructor of named fields can be one. When something shows
// otherwise, it notes that at the record's origin, and the function is lowered again.
//
// Where two ways meet, in a variable that is assigned to or in a result, the fields are
// copied to a record of that place's own. A script cannot tell, provided that neither is
// written while both are live.
type record struct {
	*origin
	keys  []*heap.Name
	first int
	meta  *heap.Table
	// born is the address of its first instruction, and loops counts those around that.
	born, loops int
	// stored counts the keys up to the last that its constructor, or a store that surely followed, has set.
	stored int
	// family is the same for all the records that may stand for one table.
	family *record
	// copied is set for that of a join, and late while it is in a loop that writes it, and that it is older than.
	copied, late bool
	// building is set until its constructor ends, and serial if it has a number as in ir.Record.
	building, serial bool
	style            heap.Style
}

// table returns the register that follows the fields in a Persistent VM, for ir.Record.
func (r *record) table() int { return r.first + len(r.keys) }

func (l *lowering) shapeOf(r *record) *heap.Shape {
	texts := make([]string, len(r.keys))
	for i, key := range r.keys {
		texts[i] = key.Text()
	}
	return l.VM.Names.Shape(r.style, texts...)
}

// resumable reports whether the program may have to make the tables of its records.
func (l *lowering) resumable() bool { return l.VM.Persistent() && !l.speculative }

const (
	maxRecordKeys, maxRecordRegisters = 8, 96
	// maxAttempts bounds the times that a function is lowered with records.
	maxAttempts = 8
)

// An origin is a place in the source, as reached through certain inlined calls, and what has been learnt of its records.
type origin struct {
	// real is set once its tables must be made, and read and written once a field has been.
	real, read, written bool
	// aliased is set once one has been copied to a join, in a resumable program.
	aliased bool
	// added has the keys that are only set after the constructor.
	added []*heap.Name
	// sources are those of the records that have been copied to its own.
	sources []*origin
	within  map[originKey]*origin
}

// An originKey is a node and a number, or else a variable.
type originKey struct {
	node     ast.Expr
	index    int
	variable *resolve.Var
}

func (o *origin) at(key originKey) *origin {
	if o.within[key] == nil {
		if o.within == nil {
			o.within = map[originKey]*origin{}
		}
		o.within[key] = &origin{}
	}
	return o.within[key]
}

func ofRecord(r *record) operand { return operand{place: recordPlace, record: r} }

// escape is for code that needs the table of a record, in a register.
func (l *lowering) escape(r *record, to int) {
	switch {
	case l.speculative:
		l.emit(ir.Instr{Op: ir.Escape, A: uint8(to), B: uint8(r.first), N: int32(len(r.keys))})
	case !l.unreachable:
		l.realise(r.origin)
	}
}

// realise notes that the tables of an origin must be made after all.
func (l *lowering) realise(o *origin) {
	if !o.real {
		o.real, l.mistaken = true, true
		for _, source := range o.sources {
			l.realise(source)
		}
	}
}

// shared reports whether another live record may stand for the same table.
func (l *lowering) shared(r *record) bool {
	return slices.ContainsFunc(l.live, func(other *record) bool { return other != r && other.family == r.family })
}

// release ends the lives of the records after the first so many, but for those of some operands.
func (l *lowering) release(first int, kept []operand) {
	dead := func(r *record) bool { return !slices.ContainsFunc(kept, func(o operand) bool { return o.record == r }) }
	l.live = l.live[:first+len(slices.DeleteFunc(l.live[first:], dead))]
}

// endLoop deals with a write that comes before a copy in the source, and after it in the next round.
func (l *lowering) endLoop() {
	l.loops--
	for _, r := range l.live {
		if r.late && l.shared(r) {
			l.realise(r.origin)
		}
		r.late = r.late && l.loops > r.loops
	}
}

// newRecord returns nil if the table must be made. The registers of records come straight after the parameters.
func (l *lowering) newRecord(o *origin, keys []*heap.Name) *record {
	size, most := len(keys), maxRecordRegisters
	if l.resumable() {
		size, most = size+1, most+most/3
	}
	if o.real || !l.optimistic || len(keys) > maxRecordKeys || l.recorded+size > most {
		return nil
	}
	r := &record{origin: o, keys: keys, first: l.Params + l.recorded, born: len(l.Instrs), loops: l.loops}
	r.family, l.live = r, append(l.live, r)
	l.recorded += size
	l.mostRecorded = max(l.mostRecorded, l.recorded)
	return r
}

// construct lowers a constructor as a record, if it can be one.
func (l *lowering) construct(e *ast.TableExpr) *record {
	texts := resolve.Keys(e, maxRecordKeys)
	if texts == nil && len(e.Fields) > 0 {
		return nil
	}
	var keys []*heap.Name
	for _, text := range texts {
		keys = append(keys, l.VM.Names.Intern(text))
	}
	o := l.origin.at(originKey{node: e})
	r := l.newRecord(o, append(keys, o.added...))
	if r == nil {
		return nil
	}
	r.building, r.style, r.stored = true, l.proto.Style(), len(keys)
	for i := range r.keys {
		base, v := l.free, operand{}
		if i < len(e.Fields) {
			v = l.value(e.Fields[i].Value, r.first+i)
		}
		l.put(r.first+i, v)
		l.free = base
	}
	r.building, r.serial = false, o.aliased
	if l.resumed {
		l.emit(ir.Instr{Op: ir.NewTable, A: uint8(r.table()), B: uint8(r.first), Shape: l.shapeOf(r)})
	} else if r.serial {
		l.emit(ir.Instr{Op: ir.Serial, A: uint8(r.table())})
	}
	return r
}

// recordField reads a field or a method, unless that takes a real table.
func (l *lowering) recordField(base, to int, object operand, name *heap.Name) (operand, bool) {
	r := object.record
	inherited, known := l.Inherited(r.meta, name, l.constant)
	i := slices.Index(r.keys, name)
	if !known || i >= 0 && !inherited.IsNil() {
		return operand{}, false
	}
	l.free, r.read = base, true
	switch {
	case i < 0:
		return constant(inherited), true
	case r.written: // A call may write it before the value is used.
		return l.result(base, to, ir.Instr{Op: ir.Move, B: uint8(r.first + i)}), true
	}
	field := inRegister(r.first + i)
	field.changes = object.changes
	return field, true
}

// setRecordField reports whether a store can be made without a real table.
func (l *lowering) setRecordField(r *record, name *heap.Name, v operand) bool {
	i := slices.Index(r.keys, name)
	if l.shared(r) || i < 0 && r.copied || len(r.added) > maxRecordKeys || !l.lacks(r.meta, "__newindex") {
		return false
	}
	if i >= 0 && l.resumable() && !l.keepsOrder(r, i, v) {
		return false
	}
	l.mistaken = l.mistaken || r.read && !r.written
	r.written, r.late = true, r.late || l.loops > r.loops
	if i >= 0 {
		l.put(r.first+i, v)
		return true
	}
	l.mistaken = true // The next attempt gives the key a register.
	if !slices.Contains(r.added, name) {
		r.added = append(r.added, name)
	}
	return true
}

// lacks reports whether a metatable, which may be nil, is sure to have nothing for an event.
func (l *lowering) lacks(meta *heap.Table, event string) bool {
	handler, known := Event(meta, event, l.constant)
	return known && handler.IsNil()
}

// recordCall answers a call of a builtin on a record, if it can.
func (l *lowering) recordCall(name string, args []operand) (operand, bool) {
	r := args[0].record
	switch {
	case name == "type":
		return constant(l.VM.Literal("table")), true
	case name == "getmetatable" && r.meta == nil:
		return operand{}, true
	case name == "getmetatable" && l.lacks(r.meta, "__metatable"):
		return constant(r.meta.Value()), true
	case name == "setmetatable" && len(args) == 2 && r.meta == nil && !r.copied && !r.real && !l.shared(r) && l.surelyFollows(r):
		if meta := args[1].value; meta.Frozen() || meta.Origin() != nil {
			r.meta = meta.Table()
		}
		return args[0], r.meta != nil
	}
	return operand{}, false
}

// surelyFollows reports whether the next instruction runs exactly once between the making of a record
// and any later use: it is in no further loop, and no jump since then is still waiting to land.
func (l *lowering) surelyFollows(r *record) bool {
	unaimed := func(in ir.Instr) bool { return in.Op >= ir.Jump && in.Op <= ir.Continue && in.N == 0 }
	return l.loops == r.loops && !slices.ContainsFunc(l.Instrs[min(r.born, len(l.Instrs)):], unaimed)
}

// metamethod inlines the handler of an operator, if an operand is a record and that decides which it is.
func (l *lowering) metamethod(base int, event string, e ast.Expr, x, y operand, blamed ...ast.Expr) (operand, bool) {
	r := x.record
	guarded := l.speculative && x.place == registerPlace && !x.numeric
	if x.numeric || x.isNumber() || guarded {
		r = y.record
	}
	if r == nil || r.meta == nil || l.resumed {
		return operand{}, false
	}
	l.at(e)
	handler, _ := Event(r.meta, event, l.constant)
	c := &callSite{source: e, blamed: blamed, base: l.free, callee: constant(handler)}
	if !l.inlinable(c) {
		return operand{}, false
	}
	if spare := l.reserve(1); guarded { // A speculative program gives up here unless it is a number.
		l.emit(ir.Instr{Op: ir.Negate, A: uint8(spare), B: uint8(x.register)}, blamed...)
	}
	c.args = l.adjust(l.free, []operand{x, y}, len(c.function().Proto.Params))
	results, _, ok := l.inline(c, 1)
	if !ok {
		l.free = c.base
		return operand{}, false
	}
	return l.settle(base, results[0]), true
}

// A join is a place that gets a value from more than one expression. The first decides
// whether it is the register or a record.
type join struct {
	origin   *origin
	register int
	record   *record
	decided  bool
}

// merge gives a join one of its values.
func (l *lowering) merge(j *join, o operand) {
	from := l.made(o).record
	if l.unreachable {
		return
	}
	if l.resumed && j.record != nil {
		j.register, j.record = j.record.table(), nil
	}
	if !j.decided && from != nil {
		j.record = l.newRecord(j.origin, from.keys)
		if j.record != nil {
			j.record.meta, j.record.style, j.record.copied, j.record.serial = from.meta, from.style, true, l.resumable()
		}
	}
	j.decided = true
	switch to := j.record; {
	case to == nil:
		l.put(j.register, o)
	case from == nil || from.meta != to.meta || from.style != to.style || !slices.Equal(from.keys, to.keys):
		l.escape(to, j.register)
		l.put(j.register, o)
	default:
		to.sources = append(to.sources, from.origin)
		old := from.family
		for _, r := range l.live {
			if r.family == old {
				r.family = to.family
			}
		}
		for i := range to.keys {
			l.put(to.first+i, inRegister(from.first+i))
		}
		if to.serial {
			l.mistaken, from.aliased = l.mistaken || !from.serial, true
			l.put(to.table(), inRegister(from.table()))
		}
	}
}

// operand returns where the join's value is.
func (j *join) operand() operand {
	if j.record != nil {
		return ofRecord(j.record)
	}
	return inRegister(j.register)
}
