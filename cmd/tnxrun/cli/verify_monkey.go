package cli

import (
	"math"
	"math/rand/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// A monkey plays at random, for two players, and always the same way for one seed.
type monkey struct {
	random   *rand.Rand
	controls []framework.Control
	held     [2]framework.Controls
}

const (
	// meanHold is how many ticks a control keeps its value, on average.
	meanHold = 12
	// reach bounds a control with a huge range, such as the pointer, to where a game is likely to look.
	reach = 1000
)

func newMonkey(app *framework.App) *monkey {
	return &monkey{random: rand.New(rand.NewPCG(app.Seed(), 0x6d6f6e6b6579)), controls: app.Declared(), held: [2]framework.Controls{{}, {}}}
}

// play gives each world the same input for a tick.
func (m *monkey) play(tick storage.Tick, worlds ...*framework.App) error {
	for i := 0; i < len(m.held) && tick > 0; i++ {
		for _, c := range m.controls {
			if m.random.IntN(meanHold) == 0 {
				m.held[i][c.Name] = m.value(c)
			}
		}
		for _, app := range worlds {
			if err := app.SetInput(tick, framework.Player(i+1), m.held[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *monkey) value(c framework.Control) float64 {
	// A range is often far wider than what is used of it, so try every scale.
	scale := float64(int(1) << m.random.IntN(11))
	low, high := max(c.Min, -min(scale, reach)), min(c.Max, min(scale, reach))
	v := low + float64(m.random.Float64()*(high-low))
	if c.Digital || m.random.IntN(2) == 0 {
		v = math.Round(v)
	}
	return min(max(v, c.Min), c.Max)
}
