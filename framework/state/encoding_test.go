package state_test

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/framework/state"
)

func TestEncodingIsCanonical(t *testing.T) {
	var j state.Journal
	table := func(pairs ...state.Value) state.Value {
		made := j.NewTable()
		for i := 0; i < len(pairs); i += 2 {
			made.Set(pairs[i], pairs[i+1])
		}
		return made.Value()
	}
	a, b, shared, cycle := state.String("a"), state.String("b"), table(), table()
	cycle.Table().Set(a, cycle)
	classes := [][]state.Value{
		{table(), table(a, b, a, state.Value{})},
		{table(a, a, b, b), table(b, b, a, a)},
		{table(a, state.Number(0)), table(a, state.Number(math.Copysign(0, -1)))},
		{table(a, state.Number(math.NaN())), table(a, state.Number(math.Float64frombits(0xfff8<<48)))},
		{table(a, state.Number(1))}, {table(a, state.Bool(true))}, {table(a, state.Entity(1))},
		{table(a, b)}, {table(state.String("ab"), state.String(""))},
		{table(a, shared, b, shared)}, {table(a, table(), b, table())},
		{cycle}, {table(a, cycle)},
	}
	classOf := map[string]int{}
	for i, class := range classes {
		for _, v := range class {
			classOf[string(v.Table().AppendCanonical(nil))] = i
		}
		if len(classOf) != i+1 {
			t.Fatalf("the first %d classes have %d encodings", i+1, len(classOf))
		}
	}
}
