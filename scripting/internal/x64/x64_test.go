package x64

import (
	"encoding/hex"
	"testing"
)

// The bytes have been checked with GNU objdump.
func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		in       Instruction
		to, from Operand
		want     string
	}{
		{MOV, AX, R15, "498bc7"},
		{MOV, R12.At(0), R9, "4d890c24"},
		{MOV, CX, R13.At(0), "498b4d00"},
		{MOV, DI.At(4096), Imm(-1), "48c78700100000ffffffff"},
		{MOV, R10, Imm(1 << 40), "49ba0000000000010000"},
		{MOV32, CX.Indexed(R12, 4).Plus(-4), R10, "468954a1fc"},
		{CMP, SI.At(8), Imm(127), "48837e087f"},
		{CMP, SI.At(8), Imm(128), "48817e0880000000"},
		{SHR, DX, Imm(4), "48c1ea04"},
		{BTS, AX, R13, "4c0fabe8"},
		{MOVZX16, CX, CX.At(8), "0fb74908"},
		{MOVSD, DI.At(24), XMM(14), "f2440f117718"},
		{CVTSI2SD, XMM(9), R11, "f24d0f2acb"},
		{MOVD, R10, XMM(0), "66410f7ec2"},
		{FLOORSD, XMM(2), XMM(10), "66410f3a0bd209"},
	} {
		var a Assembler
		a.Do(c.in, c.to, c.from)
		if got := hex.EncodeToString(a.Code()); got != c.want {
			t.Errorf("%+v of %+v and %+v is %s, want %s", c.in, c.to, c.from, got, c.want)
		}
	}
}

func TestJumpsGoBothWays(t *testing.T) {
	var a Assembler
	top, end := a.Label(), a.Label()
	a.Place(top)
	a.Jump(Above.Not(), end)
	a.Jump(Always, top)
	a.Place(end)
	a.JumpTo(CX)
	if got, want := hex.EncodeToString(a.Code()), "0f8605000000e9f5ffffffffe1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
