package cli

import (
	"math"
	"math/rand/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// A monkey plays at random, and always the same way for one seed.
type monkey struct {
	random   *rand.Rand
	controls []framework.Control
	held     []framework.Controls
	// restless is set if players come and go, and seats then has those who are there.
	restless bool
	seats    framework.Seats
}

const (
	// meanHold is how many ticks a control keeps its value, on average.
	meanHold = 12
	// reach bounds a control with a huge range, such as the pointer, to where a game is likely to look.
	reach = 1000
	// meanStay and meanAbsence are how many ticks a player who comes and goes is in and out, on average.
	meanStay, meanAbsence = 120, 30
)

// newMonkey plays for two. In a game that hears of seats it is for four, who come and go.
func newMonkey(w world) *monkey {
	m := &monkey{random: rand.New(rand.NewPCG(w.Seed(), 0x6d6f6e6b6579)), controls: w.Declared(), held: []framework.Controls{{}, {}}}
	if w.scripts.HearsSeats() {
		m.held, m.seats, m.restless = []framework.Controls{{}, {}, {}, {}}, framework.FirstSeats(1), true
	}
	return m
}

func (m *monkey) reseat(tick storage.Tick, worlds []*framework.App) error {
	for i := 0; i < len(m.held) && tick > 1; i++ {
		switch p := framework.Player(i + 1); {
		case !m.seats.Has(p) && m.random.IntN(meanAbsence) == 0:
			m.seats = m.seats.With(p)
		case m.seats.Has(p) && m.random.IntN(meanStay) == 0:
			m.seats = m.seats.Without(p)
		}
	}
	for _, app := range worlds {
		if err := app.SetSeats(tick, m.seats); err != nil {
			return err
		}
	}
	return nil
}

// play gives each world the same input for a tick.
func (m *monkey) play(tick storage.Tick, worlds ...*framework.App) error {
	if m.restless && tick > 0 {
		if err := m.reseat(tick, worlds); err != nil {
			return err
		}
	}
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
