package wide_test

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/systems/wide"
)

func TestTheBuilderRewritesOnlyWhatKeepsEveryBit(t *testing.T) {
	w := newWorld(t, 8, 0)
	b := wide.NewBuilder(w.typ)
	x, y, k := b.Load(w.x), b.Load(w.y), b.Const
	less := b.Less(x, y)
	for name, c := range map[string]struct {
		left, right wide.Num
		same        bool
	}{
		"x + y is shared":     {b.Binary(wide.Add, x, y), b.Binary(wide.Add, x, y), true},
		"2 + 3 = 5":           {b.Binary(wide.Add, k(2), k(3)), k(5), true},
		"0 + x = x":           {b.Binary(wide.Add, k(0), x), x, true},
		"x - 2 = x + -2":      {b.Binary(wide.Sub, x, k(2)), b.Binary(wide.Add, x, k(-2)), true},
		"-(-x) = x":           {b.Unary(wide.Neg, b.Unary(wide.Neg, x)), x, true},
		"x / 4 = x * 0.25":    {b.Binary(wide.Div, x, k(4)), b.Binary(wide.Mul, x, k(0.25)), true},
		"x ^ 2 = x * x":       {b.Binary(wide.Pow, x, k(2)), b.Binary(wide.Mul, x, x), true},
		"not swaps a select":  {b.Select(b.Not(less), x, y), b.Select(less, y, x), true},
		"x / 3 rounds":        {b.Binary(wide.Div, x, k(3)), b.Binary(wide.Mul, x, k(1.0/3)), false},
		"x * 0 may be NaN":    {b.Binary(wide.Mul, x, k(0)), k(0), false},
		"x - x may be NaN":    {b.Binary(wide.Sub, x, x), k(0), false},
		"x ^ 0.5 at -Inf":     {b.Binary(wide.Pow, x, k(0.5)), b.Unary(wide.Sqrt, x), false},
		"sums do not regroup": {b.Binary(wide.Add, b.Binary(wide.Add, x, k(1)), k(2)), b.Binary(wide.Add, x, k(3)), false},
	} {
		if same := c.left == c.right; same != c.same {
			t.Errorf("%s: the two are one value: %v", name, same)
		}
	}
}

func TestMasksAreKnownOnlyIfTheyHoldForNaN(t *testing.T) {
	w := newWorld(t, 8, 0)
	b := wide.NewBuilder(w.typ)
	x, nan := b.Load(w.x), b.Const(math.NaN())
	less := b.Less(x, b.Const(1))
	for name, c := range map[string]struct {
		mask          wide.Mask
		always, never bool
	}{
		"1 < 2":         {b.Less(b.Const(1), b.Const(2)), true, false},
		"NaN == NaN":    {b.Equal(nan, nan), false, true},
		"m and false":   {b.And(less, b.Truth(false)), false, true},
		"m or true":     {b.Or(less, b.Truth(true)), true, false},
		"x < 1 or >= 1": {b.Or(less, b.LessEq(b.Const(1), x)), false, false},
	} {
		if c.mask.Always() != c.always || c.mask.Never() != c.never {
			t.Errorf("%s: always is %v, and never is %v", name, c.mask.Always(), c.mask.Never())
		}
	}
}
