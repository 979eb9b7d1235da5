package inputlog_test

import (
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/inputlog"
	"github.com/tnxrun/tnx/storage"
)

type controls = map[string]float64

func newLog() *inputlog.Log {
	return &inputlog.Log{Controls: []inputlog.Control{{Name: "a:jump", Max: 1, Digital: true}, {Name: "a:x", Min: -1, Max: 1}, {Name: "b:x", Min: -1, Max: 1}}}
}

func TestInputHoldsUntilTheNextChange(t *testing.T) {
	l := newLog()
	for _, step := range []struct {
		tick    storage.Tick
		input   controls
		changed bool
	}{
		{5, controls{"jump": 1}, true}, {9, controls{"a:jump": 1, "a:x": 0}, false}, {7, controls{"b:x": 0.5}, true}, {7, nil, true}, {2, nil, false},
	} {
		if changed, err := l.Set(step.tick, 2, step.input); err != nil || changed != step.changed {
			t.Fatalf("%v at %d gives %v, %v", step.input, step.tick, changed, err)
		}
	}
	l.Forget(6)
	for tick, want := range map[storage.Tick]controls{6: {"a:jump": 1}, 7: nil, 8: nil, 9: {"a:jump": 1}, 100: {"a:jump": 1}} {
		if got, given := l.At(tick, 2); !maps.Equal(got, want) || given != (tick == 7 || tick == 9) {
			t.Errorf("tick %d has %v, given %v, want %v", tick, got, given, want)
		}
	}
	if got, _ := l.At(9, 1); len(got) > 0 || l.Players() != 2 {
		t.Errorf("player 1 of %d has %v", l.Players(), got)
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	for want, input := range map[string]controls{
		"ambiguous": {"x": 1}, "no control": {"jmup": 1}, "outside its range": {"a:x": math.NaN()}, "whole number": {"a:x": 1, "jump": 0.5},
	} {
		l := newLog()
		if _, err := l.Set(1, 1, input); err == nil || !strings.Contains(err.Error(), want) || l.Players() > 0 {
			t.Errorf("%v gives %v and %d players, want %q and none", input, err, l.Players(), want)
		}
	}
}

func TestLoadingDropsWhatNoControlCanHave(t *testing.T) {
	l := newLog()
	l.Load(format.Input{{{Tick: 3, Controls: controls{"a:jump": 0.5, "a:x": 2, "b:x": -1, "gone:y": 1}}}})
	if got, _ := l.At(3, 1); !maps.Equal(got, controls{"b:x": -1}) {
		t.Errorf("got %v", got)
	}
}
