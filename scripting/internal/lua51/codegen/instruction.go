package codegen

// An instruction is one word of gopher-lua's bytecode:
//
//	| opcode:6 | A:8 | C:9 | B:9 |
//	| opcode:6 | A:8 |   Bx:18   |
const (
	constantBit = 1 << 8 // in B or C: the rest indexes the constants, not the registers
	maxBx       = 1<<18 - 1
	jumpBias    = maxBx >> 1
)

func encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

// Op returns an instruction's opcode, which is one of lua's OP_ constants.
func Op(instruction uint32) int { return int(instruction >> 26) }
