//go:build !purego

#include "textflag.h"

// Each batch is stored whole, and the next overwrites the cells that were not set.

// func packAVX2(dst, src *uint32, lanes *uint64, batches int, zero uint32)
TEXT ·packAVX2(SB), NOSPLIT, $0-36
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         lanes+16(FP), BX
	MOVQ         batches+24(FP), CX
	MOVL         zero+32(FP), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	LEAQ         ·packOrders(SB), DX
	ADDQ         CX, BX
	NEGQ         CX

	PCALIGN $64

batch:
	MOVBLZX   (BX)(CX*1), AX
	VPMOVZXBD (DX)(AX*8), Y1
	VPERMD    (SI), Y1, Y1
	VPCMPEQD  Y0, Y1, Y2
	VPANDN    Y1, Y2, Y1
	VMOVDQU   Y1, (DI)
	POPCNTL   AX, AX
	LEAQ      (DI)(AX*4), DI
	ADDQ      $32, SI
	INCQ      CX
	JNZ       batch

	VZEROUPPER
	RET
