package cli

import (
	"math/rand/v2"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/storage"
)

// A monkey plays at random, and always the same way for one seed.
type monkey struct {
	random   *rand.Rand
	bots     []input.Bot
	controls []framework.Control
	// restless is set if players come and go, and seats then has those who are there.
	restless bool
	seats    framework.Seats
}

// meanStay and meanAbsence are how many ticks a player who comes and goes is in and out, on average.
const meanStay, meanAbsence = 120, 30

// newMonkey plays for two. In a game that hears of seats it is for four, who come and go.
func newMonkey(w world) *monkey {
	m := &monkey{random: rand.New(rand.NewPCG(w.Seed(), 0x6d6f6e6b6579)), controls: w.Declared()}
	players := 2
	if w.scripts.HearsSeats() {
		players, m.seats, m.restless = 4, framework.FirstSeats(1), true
	}
	m.bots = slices.Repeat([]input.Bot{{Random: m.random}}, players)
	return m
}

func (m *monkey) reseat(tick storage.Tick, worlds []*framework.App) error {
	for i := 0; i < len(m.bots) && tick > 1; i++ {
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
	for i := 0; i < len(m.bots) && tick > 0; i++ {
		held := m.bots[i].Next(m.controls)
		for _, app := range worlds {
			if err := app.SetInput(tick, framework.Player(i+1), held); err != nil {
				return err
			}
		}
	}
	return nil
}
