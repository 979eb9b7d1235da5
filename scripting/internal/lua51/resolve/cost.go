package resolve

import "github.com/yuin/gopher-lua/ast"

// The budget is charged at places that depend only on the text, so that a script stops
// at the same one in every tier: on entering a function, at the start of each round of
// a loop, and before any other long stretch of statements.
//
// A stretch is statements that run together unless there is an error. It costs one
// instruction for every two operations that it is sure to make, where an operation is
// an index, a call, an operator on something that is not a literal, or an item of a
// constructor. A charge never exceeds the count of bytecode instructions that it stands for.

// leastCharge is the cost below which a stretch is left to the charges around it.
const leastCharge = 8

// Before returns what is charged just before a statement, which is usually 0.
func (c *Chunk) Before(s ast.Stmt) int { return c.before[s] }

// Round returns what is charged at the start of each round of a loop.
func (c *Chunk) Round(loop ast.Stmt) int { return c.round[loop] }

// A cost describes a list of statements.
type cost struct {
	// first is the cost of the stretch that opens it, which is not yet charged anywhere.
	first int
	// leaves is set if it has a return or a break.
	leaves bool
}

func instructions(operations int) int { return (operations + 1) / 2 }

func (r *resolver) charge(stretch []ast.Stmt, amount int) {
	if amount >= leastCharge {
		r.before[stretch[0]] = amount
	}
}

func (r *resolver) statements(list []ast.Stmt) (whole cost) {
	start, sum := 0, 0
	for i, s := range list {
		operations, leaves := r.statement(s)
		sum += instructions(operations)
		if !leaves && i < len(list)-1 {
			continue
		}
		if start == 0 {
			whole.first = sum
		} else {
			r.charge(list[start:], sum)
		}
		start, sum, whole.leaves = i+1, 0, whole.leaves || leaves
	}
	return whole
}
