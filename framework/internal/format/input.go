package format

import (
	"maps"
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

const maxPlayers = 64

// A Change is a player's input from one tick until that player's next Change.
type Change struct {
	Tick storage.Tick
	// Controls holds those that are not at rest, by name.
	Controls map[string]float64
}

// Input holds the changes of each player in turn, in order of tick.
type Input [][]Change

func (in *Input) encode(e *encoder) {
	var names []string
	numbers := map[string]int{}
	for _, change := range slices.Concat(*in...) {
		for name := range change.Controls {
			numbers[name] = 0
		}
	}
	for i, name := range slices.Sorted(maps.Keys(numbers)) {
		names, numbers[name] = append(names, name), i
	}
	encodeList(e, names, e.string)
	encodeList(e, *in, func(changes []Change) {
		var next storage.Tick
		encodeList(e, changes, func(c Change) {
			e.uvarint(uint64(c.Tick - next))
			next = c.Tick + 1
			encodeList(e, slices.Sorted(maps.Keys(c.Controls)), func(name string) {
				e.int(numbers[name])
				e.uint64(math.Float64bits(c.Controls[name]))
			})
		})
	})
}

func (in *Input) decode(d *decoder) {
	names := decodeList(d, d.string)
	*in = make(Input, d.upTo(maxPlayers))
	for player := range *in {
		var next storage.Tick
		(*in)[player] = decodeList(d, func() Change {
			c := Change{Tick: next + d.tick()}
			next = c.Tick + 1
			d.require(c.Tick <= maxTick, "has a tick that is out of range")
			c.Controls = decodeControls(d, names)
			return c
		})
	}
}

func decodeControls(d *decoder, names []string) (controls map[string]float64) {
	for range d.upTo(len(names)) {
		i, v := d.upTo(len(names)-1), math.Float64frombits(d.uint64())
		if !d.require(!math.IsNaN(v), "has a control that is NaN") {
			break
		}
		if controls == nil {
			controls = map[string]float64{}
		}
		controls[names[i]] = v
	}
	return controls
}
