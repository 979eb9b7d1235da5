//go:build !purego

#include "textflag.h"

// These are the twins of floats.go, for values of size 4 or 8. They need only SSE2, which
// every amd64 has. Go copies an array 16 bytes at a time, and stalls if it was stored in
// smaller pieces, so the width of the stores matters as much as that of the conversions.

// func decodeSSE2(values unsafe.Pointer, cells *[8]uint32, size uintptr)
TEXT ·decodeSSE2(SB), NOSPLIT, $0-24
	MOVQ   values+0(FP), DI
	MOVQ   cells+8(FP), SI
	XORPS  X2, X2
	MOVUPS (SI), X0
	MOVUPS 16(SI), X1
	ADDPS  X2, X0               // Negative zero becomes zero.
	ADDPS  X2, X1
	CMPQ   size+16(FP), $4
	JEQ    singles
	CVTPS2PD X0, X2
	MOVHLPS  X0, X0
	CVTPS2PD X0, X0
	CVTPS2PD X1, X3
	MOVHLPS  X1, X1
	CVTPS2PD X1, X1
	MOVUPS   X2, (DI)
	MOVUPS   X0, 16(DI)
	MOVUPS   X3, 32(DI)
	MOVUPS   X1, 48(DI)
	RET

singles:
	MOVUPS X0, (DI)
	MOVUPS X1, 16(DI)
	RET

DATA laneBits<>+0(SB)/8, $0x0000000200000001
DATA laneBits<>+8(SB)/8, $0x0000000800000004
GLOBL laneBits<>(SB), RODATA|NOPTR, $16

// BLEND keeps in V those of four lanes whose bit is low in each lane of X4, and takes the rest from OLD.
#define BLEND(V, OLD) \
	MOVUPS  laneBits<>(SB), X2 \
	MOVAPS  X4, X3             \
	PAND    X2, X3             \
	PCMPEQL X2, X3             \
	MOVUPS  OLD, X2            \
	PAND    X3, V              \
	PANDN   X2, X3             \
	POR     X3, V

// func encodeSSE2(cells *[8]uint32, values unsafe.Pointer, size uintptr, mask uint8) bool
TEXT ·encodeSSE2(SB), NOSPLIT, $0-33
	MOVQ    cells+0(FP), DI
	MOVQ    values+8(FP), SI
	MOVBLZX mask+24(FP), AX
	MOVUPS  (SI), X0
	MOVUPS  16(SI), X1
	CMPQ    size+16(FP), $4
	JEQ     check
	MOVUPS   32(SI), X2
	MOVUPS   48(SI), X3
	CVTPD2PS X0, X0
	CVTPD2PS X1, X4
	CVTPD2PS X2, X1
	CVTPD2PS X3, X3
	MOVLHPS  X4, X0
	MOVLHPS  X3, X1

check:
	// x - x is NaN unless x is finite.
	MOVAPS   X0, X2
	MOVAPS   X1, X3
	SUBPS    X2, X2
	SUBPS    X3, X3
	CMPPS    X2, X2, $3
	CMPPS    X3, X3, $3
	PACKSSLW X3, X2
	PACKSSWB X2, X2
	PMOVMSKB X2, BX
	TESTL    AX, BX
	SETEQ    ret+32(FP)
	JNE      done
	CMPL     AX, $0xff
	JEQ      store
	MOVL     AX, X4
	PSHUFD   $0, X4, X4
	BLEND(X0, (DI))
	PSRLL    $4, X4
	BLEND(X1, 16(DI))

store:
	MOVUPS X0, (DI)
	MOVUPS X1, 16(DI)

done:
	RET
