package scalar

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// loadFunction returns a machine that translates at once, and the function that src returns.
func loadFunction(t *testing.T, src string) (*Machine, value) {
	t.Helper()
	if !cpu.X86.HasSSE41 {
		t.Skip("native code is for x86-64")
	}
	vm := lua51.New(lua51.Options{})
	m := New(&lower.Compiler{VM: vm}, &World{})
	m.UseNative(1)
	vm.Tier = m
	chunk, err := vm.Load("m.lua", []byte(src), vm.NewGlobals(heap.Unordered))
	if err != nil {
		t.Fatal(err)
	}
	fn, err := vm.Call(chunk)
	if err != nil {
		t.Fatal(err)
	}
	return m, fn
}

func mustCall(t *testing.T, m *Machine, fn value, args ...value) value {
	t.Helper()
	m.vm.SetBudget(math.MaxInt32)
	v, err := m.vm.Call(fn, args...)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestAWarmLoopLeavesNothingToGo(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	m, fn := loadFunction(t, `
		local Point = {}
		Point.__index = Point
		function Point:twice() return 2 * self.x end
		local points = {}
		for i = 1, 10 do points[i] = setmetatable({ x = i, name = "a" }, Point) end
		return function()
			local sum = 0
			for i = 1, #points do
				local p = points[i]
				if p.name ~= "b" then sum, p.x = sum + p.x % 4, p.x end
			end
			return sum + Point.twice(points[3])
		end`)
	for range 100 {
		mustCall(t, m, fn)
	}
	p := m.program(lua51.FunctionOf(fn), nil, lua51.Room{Frames: 100})
	before := p.translation
	if got := mustCall(t, m, fn).Float(); got != 21 {
		t.Errorf("the sum is %v, want 21", got)
	}
	if p.pages == nil || p.count != before.count || p.misses != before.misses {
		t.Errorf("translated %d times, and missed %d times by one more call", p.count, p.misses-before.misses)
	}
}

// Native code has no write barriers. If it ran while the collector marks, moving the only
// reference to a table would hide that table.
func TestNativeCodeSurvivesTheCollector(t *testing.T) {
	m, fn := loadFunction(t, `return function(rounds)
		local ring, sum = {}, 0
		for i = 1, 500 do ring[i] = { inner = { i } } end
		for round = 1, rounds do
			for i = 1, 499 do
				local a, b = ring[i], ring[i + 1]
				a.inner, b.inner = b.inner, a.inner
			end
			local garbage = { { -1 }, { -1 } }
		end
		for i = 1, 500 do sum = sum + ring[i].inner[1] end
		return sum
	end`)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 100 {
			runtime.GC()
		}
	}()
	for running := true; running; {
		select {
		case <-done:
			running = false
		default:
		}
		if got := mustCall(t, m, fn, heap.Number(200)).Float(); got != 500*501/2 {
			t.Fatalf("the sum is %v", got)
		}
	}
}

func TestNativeArithmeticHasTheInterpretersBits(t *testing.T) {
	edges := []float64{0, 1, -1, 0.5, -0.5, 3, -7.25, 5e-324, -5e-324, 1 << 53, 1 << 63, -1e308, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, expression := range []string{
		"x + y", "x - y", "x * y", "x / y", "x % y", "x % 3", "2 - x", "2 / x", "x * -1", "x ^ 2", "-x", "1 / (x * y)", "1 / -x",
		"math.floor(x)", "1 / math.ceil(x)", "math.abs(x)", "math.sqrt(x)", "math.min(x, y)", "math.max(x, y)",
		"x < y", "x <= y", "not (x > y)", "x >= 0.5", "0.5 > x", "x == y", "x ~= 3", "({ 4, 5, 6 })[x]", "rounds(x, y, 1)", "rounds(1, x, y)",
	} {
		m, fn := loadFunction(t, `
			local function rounds(a, b, c) local n = 0 for _ = a, b, c do n = n + 1 if n > 9 then break end end return n end
			return function(x, y) return `+expression+` end`)
		m.vm.Freeze(fn)
		for _, x := range edges {
			for _, y := range edges {
				m.vm.Tier = m
				got := mustCall(t, m, fn, heap.Number(x), heap.Number(y))
				m.vm.Tier = m.vm.Interpreter()
				want := mustCall(t, m, fn, heap.Number(x), heap.Number(y))
				if !got.Identical(want) && (!math.IsNaN(got.Float()) || !math.IsNaN(want.Float())) {
					t.Errorf("%s is %s for %v and %v, want %s", expression, m.vm.ToString(got), x, y, m.vm.ToString(want))
				}
			}
		}
	}
}

func TestHandleNumberIsStorages(t *testing.T) {
	if all := storage.Handle(math.MaxUint64); all.Index()/2 != handleNumber {
		t.Errorf("a handle's number has the bits %#x, not %#x", all.Index()/2, handleNumber)
	}
}

// The system allows a process only so many mappings, and Go's runtime dies if it is refused one.
func TestASmallProgramCountsAsAPage(t *testing.T) {
	m, fn := loadFunction(t, `return function() end`)
	before := m.nativeBytes
	mustCall(t, m, fn)
	if got := m.nativeBytes - before; got < os.Getpagesize() {
		t.Errorf("it counts as %d bytes", got)
	}
}
