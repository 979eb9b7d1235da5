package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
)

// A program takes things for constants in two ways. The lowering has built some into its instructions, and
// those cannot be taken out again. Its ops remember others, as they meet them.

// leave moves each frame that is running a dropped program to one that can go on from where it is.
func (m *Machine) leave(dropped *ir.Program) {
	for i := range m.frames {
		if f := &m.frames[i]; f.program.Program == dropped {
			m.resume(f)
		}
	}
}

// resume moves a frame to a program that has no records, and no constants that can change.
func (m *Machine) resume(f *frame) {
	next, records := f.program.Resume(f.at.pc)
	f.program = m.link(next)
	f.at = &f.program.ops[f.at.pc]
	makeTables(m.stack[f.base:], records)
}

// makeTables gives one table to all the copies of a record.
func makeTables(r []value, records []ir.Record) {
	registers := func(record ir.Record) []value { return r[record.First:][:len(record.Shape.Keys())+1] }
	tables := make([]*heap.Table, len(records))
	for i, record := range records {
		original := slices.IndexFunc(records[:i], func(other ir.Record) bool {
			return record.Serial && other.Serial && slices.EqualFunc(registers(record), registers(other), value.Identical)
		})
		if original >= 0 {
			tables[i] = tables[original]
			continue
		}
		tables[i] = newTable(&ir.Instr{Shape: record.Shape}, registers(record))
		tables[i].Meta = record.Meta
	}
	for i, record := range records {
		registers(record)[len(record.Shape.Keys())] = tables[i].Value()
	}
}

// remembers is the heap.Oracle for what an op remembers.
func (p *program) remembers(object value, a heap.Aspect) bool {
	if object.Origin() == nil {
		return object.Frozen()
	}
	if p.memory == nil {
		p.memory = &heap.Dependent{Drop: p.forget}
	}
	return p.memory.Constant(object, a)
}

// forget returns to their general forms the ops that may have remembered a constant.
func (p *program) forget() {
	for i := range p.ops {
		if o := &p.ops[i]; o.code == getInherited || o.code == getConstant || o.code == addSlot {
			o.code, o.class = o.source.Op, nil
		}
	}
	p.memory, p.scripted = nil, nil
	p.untranslate()
	p.machine.watch(p)
}
