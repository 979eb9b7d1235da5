package framework

import (
	"github.com/tnxrun/tnx/framework/internal/effect"
)

// Effects delivers one sort of thing that ticks show or sound. Online, each is delivered once if the
// corrected timeline has it, though its tick or its detail has moved, and is retracted if that has not.
// It is for what the simulation asks for: cosmetic code runs only once anyway.
type Effects[T any] struct {
	// Show delivers an effect.
	Show func(T)
	// Repeat is told of one that is not delivered, because it stands for one that has been.
	Repeat func(again, first T)
	// Retract takes one back, if it can. It is called a moment after the rollback, in case the effect is only late.
	Retract func(T)

	ledger effect.Ledger[T]
	asked  []effect.Effect[T]
}

// Attach makes the effects follow an App. Call it in Build or OnLoad, with all three functions set.
func (e *Effects[T]) Attach(r *Registry) {
	var app *App
	r.OnLoad(func(a *App) error {
		app, e.ledger.Tolerance = a, effect.Tolerance(a.Game().Engine.TickRate)
		return nil
	})
	r.OnPublish(func(a *App) error {
		e.published(a)
		return nil
	})
	r.OnRewind(func() {
		e.asked = nil
		e.ledger.Rewind(app.Tick())
	})
}

// Add asks for an effect in the running tick. Two can be the same one only if they have the same kind,
// and are likeliest to be if they have the same detail.
func (e *Effects[T]) Add(kind, detail uint64, value T) {
	e.asked = append(e.asked, effect.Effect[T]{Kind: kind, Detail: detail, Value: value})
}

func (e *Effects[T]) published(a *App) {
	now, frontier := a.Tick(), a.Store().Frontier()
	for _, asked := range e.asked {
		asked.Tick = now
		if a.redone {
			e.ledger.Wait(asked)
		} else if first, repeats := e.ledger.Claim(asked); repeats {
			e.Repeat(asked.Value, first)
		} else {
			e.ledger.Show(asked)
			e.Show(asked.Value)
		}
	}
	e.asked = e.asked[:0]
	if a.redone && now+1 == frontier {
		e.ledger.Settle(now, e.Repeat, e.Show)
	} else if !a.redone {
		oldest, _ := a.Window()
		e.ledger.Expire(oldest, now, e.Retract)
	}
}
