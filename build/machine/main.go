//go:build avogen

// Machine generates the AVX2 kernels of the machine that runs wide programs. It
// is run by go generate, from that package's directory.
//
// The kernels are threaded code. Each is its own symbol, takes its state in fixed
// registers, and ends by jumping to the next instruction's kernel, so that the
// accumulator stays in registers from one to the next. A kernel has no slow path
// of its own: when it meets anything unusual it changes nothing and returns to Go,
// where its twin runs that one instruction.
package main

import (
	"errors"
	"log"
	"os"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	g := &generator{Context: build.NewContext(), constants: map[string]operand.Mem{}}
	g.dispatchTable()
	g.entry()
	g.yield()
	for _, k := range isa.Kernels() {
		g.begin(symbolOf(k))
		g.kernel(k)
	}

	file, err := g.Result()
	if err != nil {
		return err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	config := printer.Config{Name: "build/machine", Pkg: "machine"}
	assembly, asmErr := printer.NewGoAsm(config).Print(file)
	stubs, stubErr := printer.NewStubs(config).Print(file)
	if err := errors.Join(asmErr, stubErr); err != nil {
		return err
	}
	return errors.Join(os.WriteFile("avx2_amd64.s", assembly, 0o644), os.WriteFile("avx2_amd64.go", stubs, 0o644))
}

func symbolOf(k isa.Kernel) string { return "kernel_" + strings.ReplaceAll(k.String(), ".", "_") }

// An address is a function's address as a word of static data.
type address struct {
	operand.U64
	function string
}

func (a address) Asm() string { return "$·" + a.function + "(SB)" }

func (g *generator) dispatchTable() {
	g.table = operand.NewDataAddr(operand.NewStaticSymbol("dispatch"), 0)
	g.StaticGlobal("dispatch")
	g.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, k := range isa.Kernels() {
		g.AddDatum(int(k)*8, address{function: symbolOf(k)})
	}
}

func (g *generator) kernel(k isa.Kernel) {
	op, source := k.Op(), k.Source()
	switch {
	case op == isa.End:
		g.end()
		return
	case op == isa.Call:
		g.jump(yieldSymbol)
		return
	case op == isa.Skip:
		g.skip()
	case op == isa.Exit:
		g.exit()
	case op <= isa.Stash:
		g.move(op, source)
	case op <= isa.Blend:
		g.binary(op, source)
	case op <= isa.Ceil:
		g.unary(op)
	case op <= isa.Equal:
		g.compare(op, source)
	case op <= isa.CellsEqual:
		g.compareCells(op, source)
	case op <= isa.Spread:
		g.logic(op)
	default:
		g.store(op, source)
		return
	}
	g.next()
}
