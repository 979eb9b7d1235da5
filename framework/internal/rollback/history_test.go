package rollback_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework/internal/rollback"
	"github.com/tnxrun/tnx/framework/internal/world/worldtest"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A walk is a game in which one entity moves by a stride in each tick.
type walk struct {
	*rollback.History
	walker storage.Entity
	x      *storage.Row
	field  *schema.Field
	// strides has those that are not 1. A negative one fails its tick.
	strides map[storage.Tick]float64
	// ran lists the ticks that have run, and back those that the world has gone back to.
	ran, back []storage.Tick
	shouts    int
}

var errStumble = errors.New("stumbled")

func newWalk(t *testing.T, ticks int) *walk {
	w := worldtest.New(t, `entity.Walker.components = ["CTransform"]`)
	g := &walk{strides: map[storage.Tick]float64{}, walker: worldtest.Spawn(t, w, "Walker")}
	definition := w.Definition(g.walker.Type())
	g.x, g.field = w.Position(definition)[0], definition.Components[0].Fields[0]
	g.History = rollback.New(w, func(last storage.Tick) { g.back = append(g.back, last) })
	w.Begin()
	w.Publish()
	for range ticks {
		worldtest.Must(t, g.step())
	}
	g.ran = nil
	return g
}

func (g *walk) step() error {
	return g.Transact(func() error {
		stride := cmp.Or(g.strides[g.Tick()], 1)
		g.ran = append(g.ran, g.Tick())
		if g.Once(fmt.Sprint(stride)) {
			g.shouts++
		}
		if err := g.walker.Set(g.x, g.walker.Get(g.x)+stride); err != nil || stride > 0 {
			return err
		}
		return errStumble
	}, func() error { return nil })
}

func (g *walk) expect(t *testing.T, x float64, ran, back []storage.Tick) {
	t.Helper()
	if got := g.walker.Get(g.x); got != x || !slices.Equal(g.ran, ran) || !slices.Equal(g.back, back) {
		t.Errorf("x is %v, having run %v and gone back to %v; want %v, %v and %v", got, g.ran, g.back, x, ran, back)
	}
	g.ran, g.back = nil, nil
}

func TestOnlyStaleTicksAreRedoneAndOnlyNewOutputsDelivered(t *testing.T) {
	g := newWalk(t, 5)
	g.strides[4], g.strides[3], g.strides[6] = 10, 100, 1000
	for _, tick := range []storage.Tick{4, 3, 6} {
		g.Invalidate(tick)
	}
	worldtest.Must(t, g.Resimulate(g.step))
	g.expect(t, 113, []storage.Tick{3, 4, 5}, []storage.Tick{2})
	worldtest.Must(t, g.Resimulate(g.step))
	g.expect(t, 113, nil, nil)
	if g.shouts != 7 {
		t.Errorf("%d outputs were delivered, want 7", g.shouts)
	}
}

func TestACorrectionSurvivesGoingFurtherBack(t *testing.T) {
	g := newWalk(t, 5)
	worldtest.Must(t, g.Correct(3, g.walker.Handle(), g.field, schema.Value{Number: 50}))
	worldtest.Must(t, g.Redo(1, g.step))
	g.expect(t, 52, []storage.Tick{2, 3, 4, 5}, []storage.Tick{1})
	if past, err := g.Past(3, g.walker.Handle(), g.field); err != nil || past.Number != 50 {
		t.Errorf("the past is %v, %v", past, err)
	}
}

func TestAFailedRedoStopsAtTheTickBefore(t *testing.T) {
	g := newWalk(t, 5)
	g.strides[4] = -1
	g.Invalidate(3)
	if err := g.Resimulate(g.step); !errors.Is(err, errStumble) || g.Tick() != 3 || g.walker.Get(g.x) != 3 {
		t.Errorf("got %v at tick %d, with x at %v", err, g.Tick(), g.walker.Get(g.x))
	}
}

func TestATickCannotGoBack(t *testing.T) {
	g := newWalk(t, 2)
	err := g.Transact(func() error { return g.Rewind(1) }, nil)
	if !errors.Is(err, rollback.ErrInTick) {
		t.Errorf("got %v", err)
	}
}
