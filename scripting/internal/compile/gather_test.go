package compile

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

func evaluateLua(t *testing.T, expression string) heap.Value {
	t.Helper()
	vm := lua51.New(lua51.Options{})
	chunk, err := vm.Load("m.lua", []byte("return "+expression), vm.NewGlobals(heap.Unordered))
	must(t, err)
	v, err := vm.Call(chunk)
	must(t, err)
	return v
}

func TestNumbersFromLeavesOtherLanes(t *testing.T) {
	for list, want := range map[string]uint32{`{ 10, 20, 30 }`: 0b0111100, `{ 10, "x", 30 }`: 0b1111100} {
		acc := isa.Vector{1, 3, 0, 4, 1.5, math.NaN(), 2}
		rest := numbersFrom(evaluateLua(t, list).Table(), &acc, 0b1111111)
		if rest != want || acc[0] != 10 || acc[1] != 30 || acc[3] != 4 {
			t.Errorf("%s: got %v, and lanes %b are left; want %b", list, acc[:7], rest, want)
		}
	}
}

func TestDescendFillsInTheKeysThatVary(t *testing.T) {
	root := evaluateLua(t, `{ { row = { 10, 20 } }, [0.5] = { row = { [-1] = 30 } }, 7 }`)
	steps := []heap.Value{lua51.Nil, heap.String("row"), lua51.Nil}
	for keys, want := range map[[2]float64]heap.Value{
		{1, 2}: lua51.Number(20), {0.5, -1}: lua51.Number(30), {1, 3}: lua51.Nil, {2, 1}: lua51.Nil, {1.5, 1}: lua51.Nil,
	} {
		if got := descend(root, steps, keys[0], keys[1]); !got.Equal(want) {
			t.Errorf("root[%v].row[%v] is %v, want %v", keys[0], keys[1], got, want)
		}
	}
}
