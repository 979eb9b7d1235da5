package x64

// An Instruction has an opcode for each form that it takes.
type Instruction struct {
	prefix, wide byte
	// load has a register as its destination, store one as its source, and immediate a constant.
	load, store, immediate uint32
	// digit extends the opcode of the immediate form, and suffix follows any form.
	digit, suffix byte
}

// The instructions, by Intel's names. Those on general registers take 64 bits unless their names say otherwise.
var (
	MOV     = Instruction{wide: 1, load: 0x8b, store: 0x89, immediate: 0xc7}
	MOV32   = Instruction{load: 0x8b, store: 0x89, immediate: 0xc7}
	MOVSX32 = Instruction{wide: 1, load: 0x63}
	MOVZX16 = Instruction{load: 0x0fb7}
	MOVZX8  = Instruction{load: 0x0fb6}
	LEA     = Instruction{wide: 1, load: 0x8d}
	ADD     = Instruction{wide: 1, load: 0x03, store: 0x01, immediate: 0x81}
	OR      = Instruction{wide: 1, load: 0x0b, store: 0x09, immediate: 0x81, digit: 1}
	AND     = Instruction{wide: 1, load: 0x23, store: 0x21, immediate: 0x81, digit: 4}
	SUB     = Instruction{wide: 1, load: 0x2b, store: 0x29, immediate: 0x81, digit: 5}
	CMP     = Instruction{wide: 1, load: 0x3b, store: 0x39, immediate: 0x81, digit: 7}
	IMUL    = Instruction{wide: 1, load: 0x0faf}
	SHL     = Instruction{wide: 1, immediate: 0xc1, digit: 4}
	SHR     = Instruction{wide: 1, immediate: 0xc1, digit: 5}
	BT      = Instruction{wide: 1, store: 0x0fa3, immediate: 0x0fba, digit: 4}
	BTS     = Instruction{wide: 1, store: 0x0fab, immediate: 0x0fba, digit: 5}

	MOVSD     = Instruction{prefix: 0xf2, load: 0x0f10, store: 0x0f11}
	MOVAPS    = Instruction{load: 0x0f28}
	ANDPS     = Instruction{load: 0x0f54}
	XORPS     = Instruction{load: 0x0f57}
	ADDSD     = Instruction{prefix: 0xf2, load: 0x0f58}
	SUBSD     = Instruction{prefix: 0xf2, load: 0x0f5c}
	MULSD     = Instruction{prefix: 0xf2, load: 0x0f59}
	DIVSD     = Instruction{prefix: 0xf2, load: 0x0f5e}
	MINSD     = Instruction{prefix: 0xf2, load: 0x0f5d}
	MAXSD     = Instruction{prefix: 0xf2, load: 0x0f5f}
	SQRTSD    = Instruction{prefix: 0xf2, load: 0x0f51}
	UCOMISD   = Instruction{prefix: 0x66, load: 0x0f2e}
	CVTSS2SD  = Instruction{prefix: 0xf3, load: 0x0f5a}
	CVTSD2SS  = Instruction{prefix: 0xf2, load: 0x0f5a}
	CVTSI2SD  = Instruction{prefix: 0xf2, wide: 1, load: 0x0f2a}
	CVTSD2SI  = Instruction{prefix: 0xf2, wide: 1, load: 0x0f2d}
	CVTTSD2SI = Instruction{prefix: 0xf2, wide: 1, load: 0x0f2c}

	// MOVQ is into an XMM, and MOVD out of one.
	MOVQ = Instruction{prefix: 0x66, wide: 1, load: 0x0f6e}
	MOVD = Instruction{prefix: 0x66, store: 0x0f7e}
	// FLOORSD and CEILSD are ROUNDSD, of SSE4.1, in two of its modes.
	FLOORSD = Instruction{prefix: 0x66, load: 0x0f3a0b, suffix: 9}
	CEILSD  = Instruction{prefix: 0x66, load: 0x0f3a0b, suffix: 10}
)

// A Condition is a test of the flags. UCOMISD sets them as for numbers without a sign, and
// for a NaN meets Below, Equal and Unordered.
type Condition uint8

// The conditions. After BT, Below means that the bit is set.
const (
	Below Condition = 2 + iota
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Unordered Condition = 10
	Less      Condition = 12
	Always    Condition = 16
)

// Not returns the opposite of any condition but Always.
func (c Condition) Not() Condition { return c ^ 1 }
