package lower

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
	"github.com/tnxrun/tnx/storage"
)

// constantField returns object[key], if the oracle lets that be a constant. If it takes a call to find
// out, it returns the __index function that would be called.
func (c *Compiler) constantField(object, key lua51.Value, constant heap.Oracle) (v lua51.Value, ok bool, handler *lua51.Function) {
	if object.Is(heap.KindString) {
		v = c.VM.StringMethods().Get(key)
		return v, !v.IsNil(), nil
	}
	for range limit.MetaChain {
		t := object.Table()
		if t == nil || !constant(object, heap.Key(key)) {
			break
		}
		v = t.Get(key)
		if !v.IsNil() {
			return v, true, nil
		}
		object, ok = Handler(object, "__index", constant)
		if !ok || object.IsNil() {
			return v, ok, nil
		}
		handler = lua51.FunctionOf(object)
	}
	return v, false, handler
}

// Handler returns what a table's metatable has for an event, if the oracle lets that be a constant.
func Handler(table lua51.Value, event string, constant heap.Oracle) (lua51.Value, bool) {
	if table.Table() == nil || !constant(table, heap.Metatable) {
		return lua51.Nil, false
	}
	return Event(table.Table().Meta, event, constant)
}

// Event is Handler for a metatable, which may be nil.
func Event(meta *heap.Table, event string, constant heap.Oracle) (lua51.Value, bool) {
	if key := heap.String(event); meta != nil && constant(meta.Value(), heap.Key(key)) {
		return meta.Get(key), true
	}
	return lua51.Nil, meta == nil
}

// Inherited returns what a table that lacks a name gets for it from a metatable, which
// may be nil, if the oracle lets that be a constant.
func (c *Compiler) Inherited(meta *heap.Table, name *heap.Name, constant heap.Oracle) (v lua51.Value, ok bool) {
	parent, ok := Event(meta, "__index", constant)
	if parent.Table() == nil {
		return v, ok && parent.IsNil()
	}
	v, ok, _ = c.constantField(parent, name.Value, constant)
	return v, ok
}

// constantTable returns the table that an operand is, if an aspect of it is a constant.
func (l *lowering) constantTable(o operand, a heap.Aspect) *heap.Table {
	if t := o.value.Table(); t != nil && l.constant(o.value, a) {
		return t
	}
	return nil
}

// name returns the name that a key is, or nil.
func (l *lowering) name(key operand) *heap.Name {
	if !key.isConstant() || !key.value.Is(heap.KindString) {
		return nil
	}
	if name := l.VM.Names.Find(key.value.Text()); l.ask(func() bool { return name != nil }) {
		return name
	}
	return nil
}

// index evaluates object[key]. The source, if there is any, is an index or a method call.
func (l *lowering) index(base, to int, object, key operand, source ast.Expr) operand {
	var blamed []ast.Expr
	switch e := source.(type) {
	case *ast.AttrGetExpr:
		blamed = []ast.Expr{e.Object, e}
	case *ast.FuncCallExpr:
		blamed = []ast.Expr{e.Receiver, resolve.Callee(e)}
	}
	object, name := l.made(object), l.name(key)
	if object.place == subjectPlace && name != nil {
		if o, ok := l.subjectMember(base, to, object.class, name, blamed); ok {
			return o
		}
		object = l.behind(object, name)
	}
	if object.place == recordPlace && name != nil {
		if o, ok := l.recordField(base, to, object, name); ok {
			return o
		}
	}
	if object.isConstant() && key.isConstant() {
		v, ok, handler := l.constantField(object.value, key.value, l.constant)
		if ok {
			return l.settle(base, constant(v))
		}
		if handler != nil && name != nil && l.Reading != nil && l.Reading(handler, name.Text()) != nil {
			return l.result(base, to, ir.Instr{Op: ir.GetReading, K: l.Reading(handler, name.Text()).Ref()}, blamed...)
		}
	}
	if name != nil {
		return l.result(base, to, ir.Instr{Op: ir.GetName, B: l.register(object), Name: name}, blamed...)
	}
	return l.result(base, to, ir.Instr{Op: ir.Get, B: l.register(object), C: l.register(key)}, blamed...)
}

// store does object[key] = value. The target, if there is one, is what the script wrote.
func (l *lowering) store(object, key, value ast.Expr, line int, target *ast.AttrGetExpr) {
	base := l.free
	defer func() { l.free = base }()
	operands := l.operands(object, key, value)
	table, name, v := l.made(operands[0]), l.name(operands[1]), operands[2]
	var blamed []ast.Expr
	if target != nil {
		blamed = []ast.Expr{target.Object, target}
	}
	if line > 0 {
		l.line = line
	}
	if table.place == recordPlace && name != nil && l.setRecordField(table.record, name, v) {
		return
	}
	if table.place == subjectPlace && name != nil {
		if m := table.class.Member(name); m != nil && m.Kind == lua51.Field && m.Row.Tier() != storage.Static {
			l.emit(l.fieldStore(table.class, m, v), blamed...)
			return
		}
		table = l.behind(table, name)
	}
	if name != nil {
		l.emit(ir.Instr{Op: ir.SetName, A: l.register(table), Name: name, C: l.register(v)}, blamed...)
	} else {
		l.emit(ir.Instr{Op: ir.Set, A: l.register(table), B: l.register(operands[1]), C: l.register(v)}, blamed...)
	}
}

func (l *lowering) ofSubject(class *lua51.Class) operand {
	return operand{place: subjectPlace, class: class}
}

// materialise returns the instruction that makes a value of the subject or of a part.
func (l *lowering) materialise(to uint8, class *lua51.Class) ir.Instr {
	switch {
	case class.Type == nil:
		return ir.Instr{Op: ir.Constant, A: to, K: class.New(0)}
	case class == l.subject.Class:
		return ir.Instr{Op: ir.Self, A: to, Class: class}
	}
	return ir.Instr{Op: ir.SelfPart, A: to, Class: class}
}

func (l *lowering) subjectMember(base, to int, class *lua51.Class, name *heap.Name, blamed []ast.Expr) (operand, bool) {
	switch m := class.Member(name); {
	case m == nil && class == l.subject.Class && l.subject.Constant != nil:
		v, ok := l.subject.Constant(name.Text(), l.constant)
		if !ok && l.proto.Ordinary && l.subject.Ordinary != nil {
			v, ok = l.subject.Ordinary(name.Text(), l.constant)
		}
		return constant(v), ok
	case m != nil && m.Kind == lua51.Scripted:
		v, ok := class.Constant(name.Text(), l.constant)
		return constant(v), ok
	case m == nil, m.Kind == lua51.OwnState:
		return operand{}, false
	case m.Kind == lua51.Constant:
		return constant(m.Value), true
	case m.Kind == lua51.Part:
		return l.ofSubject(m.Part), true
	case m.Kind == lua51.ID:
		return l.result(base, to, ir.Instr{Op: ir.SelfID}), true
	default:
		in := ir.Instr{Op: ir.GetField, Class: class, Member: m}
		if m.PlainFloat() {
			in.Op = ir.GetFloat
		}
		field := l.result(base, to, in, blamed...)
		field.numeric = m.Row.Kind() < storage.KindBool
		return field, true
	}
}

// behind returns the table of state that a member of the subject is in, or else the subject.
func (l *lowering) behind(subject operand, name *heap.Name) operand {
	if l.subject.Table != nil {
		if t := l.subject.Table(name.Text(), l.constant); t != nil {
			return constant(t.Value())
		}
	}
	return subject
}

func (l *lowering) fieldStore(class *lua51.Class, m *lua51.Member, v operand) ir.Instr {
	in := ir.Instr{Op: ir.SetField, Class: class, Member: m}
	if cell, ok := cellFor(m, v); ok {
		in.Op, in.N, in.K = ir.SetCell, int32(cell), v.value
		return in
	}
	in.C = l.register(v)
	if m.PlainFloat() {
		in.Op = ir.SetFloat
	}
	return in
}

// cellFor returns what storing a constant leaves in a field, unless it is an error or takes two cells.
func cellFor(m *lua51.Member, v operand) (uint32, bool) {
	switch kind := m.Row.Kind(); {
	case !v.isConstant():
	case kind < storage.KindBool && v.isNumber():
		cell, err := kind.Encode(v.value.Float())
		return cell, err == nil
	case kind == storage.KindBool && v.value.Is(heap.KindBool):
		return uint32(bit(v.value.Truth())), true
	case kind == storage.KindEnum:
		i := slices.IndexFunc(m.Enum, v.value.Equal)
		return uint32(i), i >= 0
	}
	return 0, false
}

// plainly reports whether the file sees a table's own length and order. To api 1, a kept one is state.
func (l *lowering) plainly(t *heap.Table) bool { return l.proto.Ordinary || t.Journal() == nil }
