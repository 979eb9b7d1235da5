package wide

import (
	"fmt"
	"math"
	"strings"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// String disassembles the program. Temps are t0, t1…, masks m2, m3…, and a field
// with a prime is as the program has stored it.
func (p *Program) String() string {
	var b strings.Builder
	if all := p.prologue[p.exitAll]; all.op != opTruth || all.bits != 0 {
		fmt.Fprintf(&b, "%-16s if %s\n", isa.Exit, p.scalarName(p.exitAll))
	}
	skipped := 0
	for _, in := range p.code {
		indent := ""
		if skipped > 0 {
			indent, skipped = "  ", skipped-1
		}
		if in.Kernel.Op() == isa.Skip {
			skipped = int(in.Imm)
		}
		line := fmt.Sprintf("%s%-16s %s", indent, in.Kernel, p.arguments(in))
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	for _, out := range p.signals {
		fmt.Fprintf(&b, "signal %d if %s\n", out.signal, maskName(out.mask))
	}
	return b.String()
}

func (p *Program) arguments(in isa.Instr) string {
	switch op := in.Kernel.Op(); {
	case op == isa.Skip:
		return "unless " + maskName(in.Mask)
	case op == isa.Exit:
		return "if " + maskName(in.Mask)
	case op == isa.Call && in.Imm >= uint32(opLookup):
		return p.lookups[in.Imm-uint32(opLookup)].name
	case op == isa.Call:
		return calls[in.Imm].name
	case op == isa.Spill:
		return fmt.Sprintf("t%d", in.Dst)
	case op == isa.Stash:
		return fmt.Sprintf("t%d = %s", in.Dst, p.operandName(in))
	case op == isa.Blend:
		return p.operandName(in) + map[bool]string{true: " if ", false: " unless "}[in.Imm == 0] + maskName(in.Mask)
	case op < isa.Less:
		return p.operandName(in)
	case op < isa.CellsBelow:
		return fmt.Sprintf("%s = %s", maskName(in.Dst), p.operandName(in))
	case op < isa.And:
		return fmt.Sprintf("%s = %s, %v", maskName(in.Dst), p.operandName(in), in.Constant())
	case op < isa.Spread:
		return fmt.Sprintf("%s = %s, %s", maskName(in.Dst), maskName(in.A), maskName(in.B))
	case op == isa.Spread:
		return fmt.Sprintf("%s = %s", maskName(in.Dst), p.scalarName(in.A))
	}
	text := p.blockName(in.Dst)
	switch a := p.operandName; in.Kernel.Op() {
	case isa.StoreProduct:
		text += fmt.Sprintf(" = %s * %s", a(in), p.scalarName(uint16(in.Imm)))
	case isa.StoreAffine:
		text += fmt.Sprintf(" = (%s + %s) * %s", a(in), p.scalarName(in.B), p.scalarName(uint16(in.Imm)))
	case isa.StoreStep:
		text += fmt.Sprintf(" = %s + %s * %s", p.blockName(in.B), a(in), p.scalarName(uint16(in.Imm)))
	case isa.StoreOffset:
		text += fmt.Sprintf(" = %s + %v", a(in), in.Constant())
	case isa.StoreScaledSum:
		text += fmt.Sprintf(" = %s + %s * %v", p.blockName(in.B), a(in), in.Constant())
	}
	if in.Mask != isa.Live {
		text += " if " + maskName(in.Mask)
	}
	return text
}

func (p *Program) operandName(in isa.Instr) string {
	switch in.Kernel.Source() {
	case isa.None:
		return ""
	case isa.Temp:
		return fmt.Sprintf("t%d", in.A)
	case isa.Scalar:
		return p.scalarName(in.A)
	}
	return p.blockName(in.A)
}

func (p *Program) scalarName(register uint16) string {
	if u := p.prologue[register]; u.op == opConst {
		return fmt.Sprint(math.Float64frombits(u.bits))
	}
	return fmt.Sprintf("u%d", register)
}

func (p *Program) blockName(block uint16) string {
	return p.fields[block/2].String() + strings.Repeat("'", int(block%2))
}

func maskName(register uint16) string {
	if register == isa.Live {
		return "live"
	}
	return fmt.Sprintf("m%d", register)
}
