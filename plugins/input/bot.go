package input

import (
	"maps"
	"math"
	"math/rand/v2"

	"github.com/tnxrun/tnx/framework"
)

// A Bot plays at random.
type Bot struct {
	Random *rand.Rand
	// Stepped keeps its values to the steps that a stick has.
	Stepped bool

	held framework.Controls
}

// NewBot returns one that plays as a device might, and always the same way for one seed.
func NewBot(seed uint64) *Bot {
	return &Bot{Random: rand.New(rand.NewPCG(seed, 0x626f74)), Stepped: true}
}

const (
	// meanHold is how many ticks a control keeps its value, on average.
	meanHold = 12
	// reach bounds a control with a huge range, such as the pointer, to where a game is likely to look.
	reach = 1000
)

// Next returns the input for one more tick.
func (b *Bot) Next(declared []framework.Control) framework.Controls {
	next := framework.Controls{}
	maps.Copy(next, b.held)
	for _, c := range declared {
		if b.Random.IntN(meanHold) == 0 {
			next[c.Name] = b.value(c)
		}
	}
	b.held = next
	return next
}

func (b *Bot) value(c framework.Control) float64 {
	// A range is often far wider than what is used of it, so try every scale.
	scale := float64(int(1) << b.Random.IntN(11))
	low, high := max(c.Min, -min(scale, reach)), min(c.Max, min(scale, reach))
	v := low + float64(b.Random.Float64()*(high-low))
	if c.Digital || b.Random.IntN(2) == 0 {
		v = math.Round(v)
	} else if b.Stepped {
		v = math.Round(v*128) / 128
	}
	return min(max(v, c.Min), c.Max)
}
