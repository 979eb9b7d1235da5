package scalar

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	x "github.com/tnxrun/tnx/scripting/internal/x64"
	"github.com/tnxrun/tnx/storage"
)

// A component is a name that e:has, e:add or e:remove has been given, and its World.Presences.
type component struct {
	name      value
	presences []*storage.Row
}

var optionalCalls = map[string]code{"Entity:has": callHas, "Entity:add": callAdd, "Entity:remove": callRemove}

// quickenOptional is quickenCall for those methods, and reports whether it has. The op stays with the first name that it meets.
func (m *Machine) quickenOptional(o *op, fn *lua51.Function, args []value) bool {
	if !o.k.IsNil() || fn.Builtin == nil || o.b != 2 || o.c > 1 || !args[1].Is(heap.KindString) || m.world.Presences == nil {
		return false
	}
	quick, ok := optionalCalls[fn.Builtin.Name]
	if ok {
		o.code, o.k, o.component = quick, fn.Value(), &component{args[1], m.world.Presences(o.site.Proto.Chunk.File, args[1].Text())}
	}
	return ok
}

// optional does such a call, if it is the simple case, and remembers the class for native code.
func (m *Machine) optional(o *op, r *registers) bool {
	object := r[o.a+1]
	if !r[o.a].Identical(o.k) || !r[o.a+2].Identical(o.component.name) || !object.Is(heap.KindEntity) || o.code != callHas && !m.world.Writable {
		return false
	}
	class := lua51.ClassOf(object)
	e, exists := m.world.Store.Lookup(lua51.HandleOf(object))
	if !exists || e.Type() != class.Type || o.component.presences == nil || o.component.presences[class.Type.Index()] == nil {
		return false
	}
	o.class, o.row = class, o.component.presences[class.Type.Index()]
	if o.code == callHas {
		r[o.a] = heap.Bool(e.Present(o.row))
		return true
	}
	e.SetPresent(o.row, o.code == callAdd)
	r[o.a] = value{}
	return true
}

// mostResets bounds the rows of a component that native code adds and removes.
const mostResets = 16

// optional translates such a call. If it leaves for Go half way, doing the whole of it again is harmless.
func (t *translator) optional() bool {
	o := t.o
	if o.code < callHas || o.code > callRemove || o.class == nil || len(o.row.Resets(true)) > mostResets {
		return false
	}
	t.requireIdentical(o.a, o.k)
	t.requireIdentical(o.a+2, o.component.name)
	t.find(o.a + 1)
	if o.code == callHas {
		t.testPresent(other, o.row)
		t.setBool(o.a, x.NotEqual)
		return true
	}
	t.requireWritable()
	done, cell := t.Label(), uint32(1)
	if o.code == callRemove {
		cell = 0
		t.testPresent(other, o.row)
		t.Jump(x.Equal, done)
	}
	for _, row := range o.row.Resets(o.code == callAdd) {
		t.change(row, row.Default())
	}
	t.change(o.row, cell)
	t.Place(done)
	t.setConstant(o.a, value{})
	return true
}

// testPresent compares a presence row's cell with 0.
func (t *translator) testPresent(e entityRegs, presence *storage.Row) {
	t.Do(x.MOV32, x.AX, t.cell(e, presence))
	t.Do(x.CMP, x.AX, x.Imm(0))
}

// requirePresent requires an entity to have the component of the op's row.
func (t *translator) requirePresent(e entityRegs) {
	if presence := t.o.row.Presence(); presence != nil {
		t.testPresent(e, presence)
		t.exitIf(x.Equal)
	}
}

// change writes a cell of the other entity, unless it has that value.
func (t *translator) change(row *storage.Row, cell uint32) {
	same := t.Label()
	t.Do(x.MOV, x.R10, x.Imm(cell))
	t.Do(x.MOV32, x.AX, t.cell(other, row))
	t.jumpIf(x.AX, x.Equal, x.R10, same)
	t.write(other, row, x.R10)
	t.Place(same)
}
