package paths

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
)

// These are the instructions for making a row, and for a key that cannot be in a list.
const rowWork, hashedWork = 8, 10

var fieldParts = [...]string{"cost", "dx", "dy"}

// fieldTable returns a field as scripts have it: for each part, rows of numbers with the grid's own
// coordinates. The rows that the search never came to are alike, and share one table.
func fieldTable(c *framework.Call, f Field) *state.Table {
	bounds := f.s.bounds
	width := bounds.Dx()
	// listed is how many cells at the end of a row make a list, from x = 1.
	listed := 0
	if bounds.Min.X <= 1 {
		listed = max(bounds.Max.X-1, 0)
	}
	made := min(max(f.s.bottom-f.s.top+1, 0)+1, bounds.Dy())
	c.Charge(len(fieldParts) * (bounds.Dy()*hashedWork + made*(rowWork+listed/2+(width-listed)*hashedWork)))

	numbers := make([]float64, len(fieldParts)*made*width)
	newRows := func(y int) (rows [len(fieldParts)]*state.Table) {
		f.row(y, numbers[:width], numbers[width:2*width], numbers[2*width:3*width])
		for part := range rows {
			rows[part] = c.Scratch.NewNumbers(numbers[width-listed : width])
			for i, n := range numbers[:width-listed] {
				rows[part].Set(state.Number(float64(bounds.Min.X+i)), state.Number(n))
			}
			numbers = numbers[width:]
		}
		return rows
	}

	field := c.Scratch.NewTable()
	var parts, unreached [len(fieldParts)]*state.Table
	for part, name := range fieldParts {
		parts[part] = c.Scratch.NewTable()
		field.Set(state.String(name), parts[part].Value())
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if !f.reached(y) && unreached[0] == nil {
			unreached = newRows(y)
		}
		rows := unreached
		if f.reached(y) {
			rows = newRows(y)
		}
		for part, row := range rows {
			parts[part].Set(state.Number(float64(y)), row.Value())
		}
	}
	return field
}
