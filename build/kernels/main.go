//go:build avogen

// Kernels generates the AVX2 assembly of systems/internal/kernel. It is run by
// go generate, from that package's directory. The build tag spares every other
// build the time that avo takes to compile.
//
// Each kernel repeats its Go twin operation for operation, and none uses fused
// multiply-add: the two must give the same bits.
package main

import (
	"errors"
	"fmt"
	"go/format"
	"log"
	"os"
	"regexp"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

var config = printer.Config{Name: "build/kernels", Pkg: "kernel"}

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	poly, err := loadPolynomials("../poly/poly.go")
	if err != nil {
		return err
	}
	g := newGenerator()
	motionKernels(g)
	spinKernels(g)
	followKernels(g)
	mathKernels(g, poly)

	file, err := g.Result()
	if err != nil {
		return err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	return errors.Join(
		write("avx2_amd64.s", file, assembly),
		write("avx2_amd64.go", file, printer.NewStubs(config).Print),
		write("avx2_other.go", file, unreachable),
	)
}

func write(name string, file *ir.File, render func(*ir.File) ([]byte, error)) error {
	text, err := render(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(name, text, 0o644)
}

// When sixteen vector registers are not enough, avo silently takes those that
// only AVX-512 has.
var avx512Register = regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`)

func assembly(file *ir.File) ([]byte, error) {
	text, err := printer.NewGoAsm(config).Print(file)
	if r := avx512Register.Find(text); r != nil {
		return nil, fmt.Errorf("a kernel needs register %s, which AVX2 lacks", r)
	}
	return text, err
}

// unreachable declares the kernels for other architectures, so that one set of
// wrappers compiles everywhere.
func unreachable(file *ir.File) ([]byte, error) {
	text := fmt.Appendf(nil, "// %s\n\n//go:build !amd64\n\npackage %s\n", config.GeneratedWarning(), config.Pkg)
	for _, f := range file.Functions() {
		text = fmt.Appendf(text, "\n%s {\npanic(\"kernel: AVX2 selected without amd64\")\n}\n", f.Stub())
	}
	return format.Source(text)
}
