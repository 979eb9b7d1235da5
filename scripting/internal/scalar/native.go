package scalar

import (
	"os"
	"runtime"
	"unsafe"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/x64"
)

// A program that runs often is translated to machine code, which does what fast would and
// a little of what leaf would. It keeps every register in memory, so at any op it can hand
// over to Go with nothing to restore, and Go hands back at the next op that has an entry.
//
// The code has no write barriers, so it does not run while the collector is marking.
// It allocates nothing and calls no Go. Every loop and call in it is charged, so it returns to Go
// at least once for each checkpoint of the budget.

const (
	// DefaultWarmUp suits a game.
	DefaultWarmUp = 16
	// maxNativeOps bounds a program that is translated, and maxNativeBytes all the code that one machine ever makes.
	maxNativeOps, maxNativeBytes = 5000, 64 << 20
)

// warming stands in for the entry of an op whose program is yet to be translated.
const warming = 1

// A translation is the state of a program's native code.
type translation struct {
	// misses counts the times that Go has run what the code, if there is any, was not expected to leave to it.
	misses int
	// count says how many times the program has been translated.
	count   int
	pages   []byte
	cleanup runtime.Cleanup
	// pinned keeps alive what the code has the address of.
	pinned []unsafe.Pointer
}

// UseNative has programs translated once they have been called, or have gone round a loop,
// a number of times. The CPU must be an x86-64 with SSE4.1. It is for a machine that has not run.
func (m *Machine) UseNative(warmUp int) { m.warmUp = warmUp }

// watch marks the ops that count towards translating a new program.
func (m *Machine) watch(p *program) {
	if m.warmUp > 0 && len(p.ops) <= maxNativeOps {
		for o := range p.heads {
			o.native = warming
		}
	}
}

// heads yields the first op of the body, and of each loop.
func (p *program) heads(yield func(*op) bool) {
	if !yield(p.body) {
		return
	}
	for i := range p.ops {
		o := &p.ops[i]
		for _, to := range [...]*op{o.next, o.target} {
			if to != nil && to.pc <= o.pc && o.code != ir.Jump && !yield(to) {
				return
			}
		}
	}
}

// miss notes that Go has had to run an op. Each translation waits for twice as many as the last.
func (m *Machine) miss() {
	p := m.frame().program
	p.misses++
	if p.misses >= m.warmUp<<p.count {
		m.retranslate(p)
	}
}

// untranslate leaves the program to Go.
func (p *program) untranslate() {
	for i := range p.ops {
		p.ops[i].native = 0
	}
	if p.pages != nil {
		p.cleanup.Stop()
		x64.Unmap(p.pages)
	}
	p.translation = translation{count: p.count}
}

// retranslate makes code for the ops as they are now specialised. If it cannot, the program stays with Go.
func (m *Machine) retranslate(p *program) {
	misses := p.misses
	p.untranslate()
	p.count++
	if m.nativeBytes > maxNativeBytes {
		return
	}
	t := translate(p, misses)
	pages, err := x64.Map(t.Code())
	if err != nil {
		m.warmUp = 0 // The system does not allow it.
		return
	}
	p.pages, p.pinned, p.cleanup = pages, t.pinned, runtime.AddCleanup(p, x64.Unmap, pages)
	m.nativeBytes += max(len(pages), os.Getpagesize()) // This bounds the mappings too.
	for i := range p.ops {
		if at := &t.places[i]; at.entry {
			p.ops[i].native = uintptr(unsafe.Pointer(&pages[t.Offset(at.label)]))
		}
	}
}
