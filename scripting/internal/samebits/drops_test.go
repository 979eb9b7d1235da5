package samebits

import (
	"reflect"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lower"
)

// A resumption is a frame's move out of a program that has been dropped.
type resumption struct {
	// native is set if the program had machine code, and records if the frame had to make tables.
	native, records bool
}

// watchResumptions reads private fields, as countSweeps does.
func (w *world) watchResumptions(seen func(resumption)) {
	compiler := (*lower.Compiler)(reflect.ValueOf(&w.scripts).Elem().FieldByName("rt").Elem().FieldByName("compiler").UnsafePointer())
	leave := compiler.Dropped
	compiler.Dropped = func(p *ir.Program) {
		resume := p.Resume
		p.Resume = func(pc int) (*ir.Program, []ir.Record) {
			next, records := resume(pc)
			seen(resumption{native: !reflect.ValueOf(p.Linked).Elem().FieldByName("pages").IsNil(), records: len(records) > 0})
			return next, records
		}
		leave(p)
	}
}
