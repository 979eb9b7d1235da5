package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A Unit is one loading of a file.
type Unit struct {
	// Globals is the table of globals.
	Globals *heap.Table
	// Ordinary is set if the file has api 2, and so its globals have that style.
	Ordinary bool
	// Main is the file itself, as a function.
	Main *Proto

	protos map[*resolve.Func]*Proto
	// cells has the file-level variables that closures have captured, and in a file with api 2 all that are in no block.
	cells map[*resolve.Var]*Cell
}

// Style returns that of the tables that the file makes.
func (u *Unit) Style() heap.Style {
	if u.Ordinary {
		return heap.Ordinary
	}
	return heap.Unordered
}

// ProtoOf returns the prototype of one of the file's functions.
func (u *Unit) ProtoOf(f *resolve.Func) *Proto { return u.protos[f] }

// FileLevel returns the one cell of a file-level variable, or nil if it has none. It needs Options.Ordinary.
func (u *Unit) FileLevel(v *resolve.Var) *Cell { return u.cells[v] }

func (u *Unit) noteFileLevel(fn *Function) {
	for i, v := range fn.Proto.Captures {
		if v.FileLevel && !fn.Cells[i].IsCopy() {
			u.cells[v] = fn.Cells[i]
		}
	}
}

func (u *Unit) add(bytecode *lua.FunctionProto) *Proto {
	p := &Proto{Func: codegen.InfoOf(bytecode).Func, Unit: u, bytecode: bytecode}
	u.protos[p.Func] = p
	for _, inner := range bytecode.FunctionPrototypes {
		u.add(inner)
	}
	return p
}

// Ordinary reports whether the running file has api 2.
func (vm *VM) Ordinary() bool {
	if !vm.Mixed() {
		return vm.options.Ordinary
	}
	site := vm.innermost().Site
	return site != nil && site.Proto.Ordinary
}

// Persistent reports whether any file may have api 2, so that state can hold any value.
func (vm *VM) Persistent() bool { return vm.options.Ordinary }

// Mixed reports whether there may be files of both versions.
func (vm *VM) Mixed() bool { return vm.options.Ordinary && vm.options.Classic }
