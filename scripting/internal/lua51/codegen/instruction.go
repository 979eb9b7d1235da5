package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// An Instruction is one word of gopher-lua's bytecode:
//
//	| opcode:6 | A:8 | C:9 | B:9 |
//	| opcode:6 | A:8 |   Bx:18   |
type Instruction uint32

const (
	constantBit = 1 << 8 // in B or C: the rest indexes the constants, not the registers
	maxC        = 1<<9 - 1
	maxBx       = 1<<18 - 1
	jumpBias    = maxBx >> 1
)

func encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

// Op returns one of lua's OP_ constants.
func (i Instruction) Op() int { return int(i >> 26) }

// A returns the first operand.
func (i Instruction) A() int { return int(i>>18) & 0xff }

// B returns the second operand.
func (i Instruction) B() int { return int(i) & 0x1ff }

// C returns the third operand.
func (i Instruction) C() int { return int(i>>9) & 0x1ff }

func (i Instruction) bx() int { return int(i) & maxBx }

// ConstantIndex decodes a B or C operand that may stand for a constant.
func ConstantIndex(operand int) (int, bool) { return operand &^ constantBit, operand&constantBit != 0 }

// FrozenStore is the opcode that FreezeUpvalues leaves in place of a store. It
// is emitted nowhere else, and always fails, because it is applied to the Info.
const FrozenStore = lua.OP_LEN

// FreezeUpvalues returns code like proto's in which every assignment to one of
// its upvalues fails, even from closures that it has yet to create. Swapping
// code keeps the check out of closures that are not frozen.
func FreezeUpvalues(proto *lua.FunctionProto) *lua.FunctionProto {
	return freezeUpvalues(proto, slices.Repeat([]bool{true}, int(proto.NumUpvalues)))
}

func freezeUpvalues(proto *lua.FunctionProto, frozen []bool) *lua.FunctionProto {
	if !slices.Contains(frozen, true) {
		return proto
	}
	twin := *proto
	twin.Code = slices.Clone(proto.Code)
	twin.FunctionPrototypes = slices.Clone(proto.FunctionPrototypes)
	for pc, word := range proto.Code {
		switch i := Instruction(word); {
		case i.Op() == lua.OP_SETUPVAL && frozen[i.B()]:
			twin.Code[pc] = encode(FrozenStore, i.A(), constantBit, 0)
		case i.Op() == lua.OP_CLOSURE:
			child := proto.FunctionPrototypes[i.bx()]
			inherited := make([]bool, child.NumUpvalues)
			for n := range inherited {
				capture := Instruction(proto.Code[pc+1+n])
				inherited[n] = capture.Op() == lua.OP_GETUPVAL && frozen[capture.B()]
			}
			twin.FunctionPrototypes[i.bx()] = freezeUpvalues(child, inherited)
		}
	}
	return &twin
}
