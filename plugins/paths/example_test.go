package paths_test

import (
	"fmt"
	"image"

	"github.com/tnxrun/tnx/plugins/paths"
)

// A room is a grid drawn as text.
type room []string

func (r room) Bounds() image.Rectangle { return image.Rect(0, 0, len(r[0]), len(r)) }
func (room) Least() paths.Cost         { return paths.Unit }

func (r room) Costs(from image.Point, costs []paths.Cost) {
	for i := range costs {
		costs[i] = map[byte]paths.Cost{'.': paths.Unit, '~': 5 * paths.Unit, '#': paths.Wall}[r[from.Y][from.X+i]]
	}
}

func ExampleSearcher() {
	grid := room{
		".#.",
		".~.",
		"...",
	}
	var s paths.Searcher
	fmt.Println(s.Find(nil, grid, image.Pt(0, 0), image.Pt(2, 0), paths.Options{}))
	fmt.Println(s.Sight(grid, image.Pt(0, 0), image.Pt(2, 0)))
	if field, err := s.Flow(grid, []image.Point{{2, 0}}, paths.Options{}); err == nil {
		fmt.Println(field.At(image.Pt(1, 2)))
	}
	// Output:
	// [(0,0) (0,1) (0,2) (1,2) (2,2) (2,1) (2,0)] 6 <nil>
	// false (1,0)
	// 3 (1,0)
}
