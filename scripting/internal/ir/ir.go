// Package ir is the form that Lua functions are compiled to. Package lower makes it,
// package scalar runs it for one entity at a time, and package compile selects wide
// programs from it.
//
// A [Program] is instructions over a frame of registers, with jumps for control flow.
// What is known when it is made is in its instructions: constants, the rows of the
// entity's own fields, and the bodies of the functions that it calls. What is not known
// is a generic operation on a register, so a construct costs only itself.
//
// A register can hold any value without boxing it, and telling a number from the rest
// is one comparison. So arithmetic has one form, for operands of known type or not.
package ir

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const (
	// Registers is the size of a frame.
	Registers = 256
	// MaxDepth bounds the calls that are inlined within each other.
	MaxDepth = 8
	// Open is, as a count of values, however many the last instruction with open results gave.
	Open = 255
)

// Fields is an argument that no script can pass. In a speculative program's call of Entity:add it stands for a
// table that has not been made, whose keys and values follow in turn.
var Fields = lua51.NewBuiltin("fields", nil)

// An Instr is one instruction. Each Op says what it means by the fields.
type Instr struct {
	Op      Op
	A, B, C uint8
	// Depth counts the frames that the calls inlined around the instruction would have taken.
	Depth uint8
	// N is where a jump goes, or a count.
	N int32
	// Cost is charged when a loop goes round.
	Cost int32
	K    lua51.Value
	Name *heap.Name
	// Shape has the keys of a new table.
	Shape *heap.Shape
	// Class is that of the subject or of a part, and Member one of its fields.
	Class  *lua51.Class
	Member *lua51.Member
	// Code is that of a closure, and Context that of a call.
	Code    *Code
	Context *Context
}

// A Program is a function, compiled for one Context.
type Program struct {
	Context *Context
	Instrs  []Instr
	// Sites is parallel to Instrs.
	Sites []*lua51.Site
	// Params registers are set on entry, and no more than Used are ever in use.
	Params, Used int
	Variadic     bool
	// Dependent is dropped when something that the program takes for a constant is about to be written.
	Dependent heap.Dependent
	// Resume, which must be called no later, returns a program with which a frame can go on that is in the
	// middle of an instruction. It is the same up to that one, and from there takes nothing for a
	// constant that can change. The frame must first make the tables of the records.
	Resume func(pc int) (*Program, []Record)
	// Linked is whatever the scalar machine has made of it.
	Linked any
}

// A Record is a table that a program has not made. Its slots are in the registers from First on, and the
// next is for the table. If it is Serial, that has a number which is the same in all its copies.
type Record struct {
	Shape  *heap.Shape
	Meta   *heap.Table
	First  int
	Serial bool
}

// Code is a function as far as it is known before it runs, and its programs.
type Code struct {
	Proto *lua51.Proto
	// Known is parallel to Proto.Captures, and has the cells that are the same in every closure with this Code.
	Known []*lua51.Cell
	// Generic has no context, and Recent is the last of the others to be asked for.
	Generic, Recent       *Program
	Programs, Speculative map[*Context]*Program
}

// A Context is what is known of the first few arguments of a call. The nil *Context knows nothing.
type Context struct {
	Subject *Subject
	// Args holds the class of each argument that is the subject or a part of it.
	Args Arguments
	// Flat asks for a program in which nothing is inlined.
	Flat bool
}

// Arguments describes the first few of a call.
type Arguments [4]*lua51.Class

// A Subject is the self of a hook: an entity that exists and whose fields may be written,
// or else the one object of a class that has no Type.
type Subject struct {
	Class *lua51.Class
	// Constant, if set, gives members that the class lacks and that the oracle lets be constants.
	Constant func(name string, constant heap.Oracle) (lua51.Value, bool)
	// Ordinary, if set, is lua51.Class.Ordinary for the subject.
	Ordinary func(name string, constant heap.Oracle) (lua51.Value, bool)
	// Table, if set, returns the table of state that has a member, or nil if it is not that simple.
	Table func(name string, constant heap.Oracle) *heap.Table

	contexts map[Arguments]*Context
}

// Context returns the one context with these arguments.
func (s *Subject) Context(args Arguments) *Context {
	if args == (Arguments{}) {
		return nil
	}
	if s.contexts[args] == nil {
		if s.contexts == nil {
			s.contexts = map[Arguments]*Context{}
		}
		s.contexts[args] = &Context{Subject: s, Args: args}
	}
	return s.contexts[args]
}

// Hook returns the context of a call that has the subject as its first argument.
func (s *Subject) Hook() *Context { return s.Context(Arguments{s.Class}) }
