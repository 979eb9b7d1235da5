#include "textflag.h"
#include "go_asm.h"

// The collector cannot start between the test and the return: it must first stop every
// goroutine, and neither this function nor native code has a point at which one can stop.
TEXT ·enter(SB), NOSPLIT, $8-40
	XORL AX, AX
	CMPB runtime·writeBarrier(SB), $0
	JNE  done

	MOVQ  m+0(FP), SI
	MOVQ  r+16(FP), DI
	MOVQ  numberTag+24(FP), BX
	MOVQ  Machine_vm(SI), R15
	MOVQ  Machine_self(SI), R12
	MOVQ  Machine_self+8(SI), R13
	XORPS X15, X15
	MOVQ  o+8(FP), AX
	MOVQ  op_native(AX), AX
	CALL  AX

done:
	MOVQ AX, ret+32(FP)
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ       p+0(FP), AX
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	PREFETCHT0 128(AX)
	RET
