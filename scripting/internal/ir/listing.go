package ir

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// String disassembles the program, with the file and line of each instruction.
func (p *Program) String() string {
	var b strings.Builder
	for pc := range p.Instrs {
		in := &p.Instrs[pc]
		place := fmt.Sprintf("%s:%d", path.Base(p.Sites[pc].Proto.Chunk.File), p.Sites[pc].Line)
		line := fmt.Sprintf("%3d  %-20s %-10s %s", pc, place, in.Op, in.operands())
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

func (in *Instr) operands() string {
	a, b, c := register(in.A), register(in.B), register(in.C)
	switch op := in.Op; {
	case op >= Add && op <= Power, op == Min, op == Max:
		return fmt.Sprintf("%s = %s, %s", a, b, c)
	case op >= AddK && op < Square && in.C == 1:
		return fmt.Sprintf("%s = %s, %s", a, constant(in.K), b)
	case op >= AddK && op < Square:
		return fmt.Sprintf("%s = %s, %s", a, b, constant(in.K))
	case op >= Test && op <= EqualK:
		if op >= LessK {
			a += ", " + constant(in.K)
		} else if op != Test {
			a += ", " + b
		}
		return fmt.Sprintf("%s, to %d if %t", a, in.N, in.C == 1)
	case op >= ForPrepare && op <= Continue:
		return fmt.Sprintf("%s, to %d", a, in.N)
	}
	switch in.Op {
	case Constant:
		return a + " = " + constant(in.K)
	case Jump, Charge:
		return strconv.Itoa(int(in.N))
	case Get:
		return fmt.Sprintf("%s = %s[%s]", a, b, c)
	case GetName:
		return fmt.Sprintf("%s = %s.%s", a, b, in.Name.Text())
	case Set:
		return fmt.Sprintf("%s[%s] = %s", a, b, c)
	case SetName:
		return fmt.Sprintf("%s.%s = %s", a, in.Name.Text(), c)
	case Self, SelfPart, SelfID, GetReading, Serial, NewTable, Closure:
		return a
	case GetFloat, GetField:
		return fmt.Sprintf("%s = %v", a, in.Member.Row)
	case SetFloat, SetField:
		return fmt.Sprintf("%v = %s", in.Member.Row, c)
	case SetCell:
		return fmt.Sprintf("%v = %s", in.Member.Row, constant(in.K))
	case SetShared:
		return a + " = " + c
	case GetUpvalue, Upvalue:
		return fmt.Sprintf("%s = %d", a, in.N)
	case Call, Replace:
		return fmt.Sprintf("%s, %s in, %s out", a, count(in.B), count(in.C))
	case TailCall, Return, SetList:
		return a + ", " + count(in.B)
	case Vararg:
		return a + ", " + count(in.C)
	case Resume, Sample:
		return ""
	}
	return a + " = " + b
}

func register(r uint8) string { return "r" + strconv.Itoa(int(r)) }

func count(n uint8) string {
	if n == Open {
		return "all"
	}
	return strconv.Itoa(int(n))
}

func constant(v lua51.Value) string {
	switch fn := lua51.FunctionOf(v); {
	case v.IsNumber():
		return lua51.FormatNumber(v.Float())
	case v.Is(heap.KindString):
		return fmt.Sprintf("%.40q", v.Text())
	case v.Is(heap.KindBool):
		return strconv.FormatBool(v.Truth())
	case v.Is(heap.KindCell):
		return "cell"
	case fn != nil && fn.Builtin != nil:
		return fn.Builtin.Name
	case fn != nil:
		return fn.Proto.Name
	}
	return lua51.TypeName(v)
}
