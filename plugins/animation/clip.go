package animation

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/animation/internal/aseprite"
)

// A clip is a stretch of time, and for a sprite the frames that fill it.
type clip struct {
	length float64
	loops  bool
	// cells has the frames in the order that they are shown, and ends the time at which each gives way.
	cells []int32
	ends  []float64
	// inModel is its index among the clips of a model, which has no cells, or 0 for a sprite's.
	inModel int
}

// slack lets a time that is meant to be on a boundary count as past it, however its sum was rounded.
const slack = 1e-6

// place brings a time into the clip.
func (c *clip) place(seconds float64, loops bool) float64 {
	if loops {
		seconds -= float64(math.Floor((seconds+slack)/c.length) * c.length)
	}
	if seconds > c.length {
		return c.length
	}
	return max(seconds, 0)
}

// index returns the frame that is shown at a time that place has returned.
func (c *clip) index(seconds float64) int {
	seconds += slack
	return sort.Search(len(c.ends)-1, func(i int) bool { return c.ends[i] > seconds })
}

var directions = []string{"forward", "reverse", "pingpong", "pingpong_reverse"}

// maxFrames bounds those of all a game's clips, with their repeats written out.
const maxFrames = 1 << 20

// A draft is a sprite's clip as a file or TOML gives it.
type draft struct {
	frames    []aseprite.Frame
	direction string
	// passes is how many times the frames are gone through, or 0 for one whole cycle. Each way of a ping-pong is a pass.
	passes int
	loops  bool
}

// unroll writes a draft out, and takes its frames from the room that is left.
func (d draft) unroll(room *int) (*clip, error) {
	way := slices.Index(directions, d.direction)
	if way < 0 {
		return nil, diag.Errorf(diag.Pos{}, "there is no direction %.40q", d.direction).WithHint(diag.Suggest(d.direction, directions))
	}
	n, backwards, turns := len(d.frames), way%2 == 1, way >= 2 && len(d.frames) > 1
	passes := max(d.passes, 1)
	if turns && d.passes == 0 {
		passes = 2
	}
	count := n * passes
	if turns { // A frame at which it turns is shown once, also where a loop joins.
		count -= passes - 1
		if d.loops && passes%2 == 0 {
			count--
		}
	}
	if count > *room {
		return nil, fmt.Errorf("a game's clips may have %d frames in all, counting their repeats", maxFrames)
	}
	*room -= count
	c := &clip{loops: d.loops, cells: make([]int32, count), ends: make([]float64, count)}
	for i := range count {
		at := i % n
		if turns {
			at = i % (2*n - 2)
			at = min(at, 2*n-2-at)
		}
		if backwards {
			at = n - 1 - at
		}
		c.length += d.frames[at].Seconds
		c.cells[i], c.ends[i] = d.frames[at].Cell, c.length
	}
	return c, nil
}
