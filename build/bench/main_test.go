package main

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func unpack(t *testing.T) workshop {
	t.Helper()
	w := workshop{dir: t.TempDir()}
	if err := os.CopyFS(w.dir, files); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestCasesArePickedByName(t *testing.T) {
	list := func(only string) ([]string, error) {
		var out strings.Builder
		err := run(&out, options{only: only, list: true})
		return strings.Fields(out.String()), err
	}
	all, err := list("")
	if unique := slices.Compact(slices.Sorted(slices.Values(all))); err != nil || len(unique) != len(all) {
		t.Errorf("the names are not unique: %v, %v", all, err)
	}
	if got, err := list("game/towers|^hook/print|load/swarm"); err != nil || !slices.Equal(got, []string{"game/towers", "hook/print", "load/swarm"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := list("nothing of the kind"); err == nil {
		t.Error("matching nothing is not an error")
	}
}

func TestThePeerStartsEachGameAsTnxDoes(t *testing.T) {
	w := unpack(t)
	for _, mod := range games {
		ours, err := w.playGame(mod, 1)
		if err != nil {
			t.Fatal(mod, err)
		}
		theirs, err := w.playOnTables("lua5.1", mod, 1)
		if errors.Is(err, errMissing) && os.Getenv("TNX_REQUIRE_REFERENCE") == "" {
			t.Skip("lua5.1 is not installed")
		}
		// Chance decides how many towers fire at once.
		if slack := ours.Entities / 20; err != nil || theirs.Entities < ours.Entities-slack || theirs.Entities > ours.Entities+slack {
			t.Errorf("%s has %d entities in tnx, and %d on tables: %v", mod, ours.Entities, theirs.Entities, err)
		}
	}
}

func TestThePeerGetsTheModsDefaults(t *testing.T) {
	got, err := unpack(t).luaDefinitions("skirmish")
	for _, want := range []string{
		"tick_rate = 60, settings = {army = 5000, size = 400}",
		`{Transform = {PosX = 0, PosY = 0, PosZ = 0}, Soldier = {Mode = "idle", Class = "pike", Health = 40, Rest = 0, Foe = nil}}`,
	} {
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%s is wanted in %s: %v", want, got, err)
		}
	}
}

func TestOnlyTheSpawnerHookAddsAnEntity(t *testing.T) {
	for entityType, want := range map[string]int{"Mover": 600, "Printer": 600, "Booster": 600, "Reader": 600, "Spawner": 601} {
		game, err := workshop{dir: "."}.world("bench_hooks", "bench_hooks.count=600", "bench_hooks.type="+entityType)
		if err != nil {
			t.Fatal(err)
		}
		_, err = game.advance(3)
		got := game.Store().Len()
		if err := errors.Join(err, game.Close()); err != nil || got != want {
			t.Errorf("%s leaves %d entities, want %d: %v", entityType, got, want, err)
		}
	}
}

func TestRatiosReadAsTheirHeadingsSay(t *testing.T) {
	quick, slow := &contestant{name: "quick", turns: []float64{1}}, &contestant{name: "slow", turns: []float64{4}}
	got := ratioTables([]comparison{{"a", quick, slow, timesAsFast}, {"b", slow, quick, timesAsLong}})
	fast, long, _ := strings.Cut(got, "Times as long")
	if !strings.Contains(fast, "| a | quick | slow | 4 |") || !strings.Contains(long, "| b | slow | quick | 4 |") {
		t.Error(got)
	}
	row := gameRow("g", []*gameRun{{2e6, 10}, nil, {6e6, 11}})
	if want := []string{"g", "2", "not installed", "6", "", "3", "10, 11"}; !slices.Equal(row, want) {
		t.Errorf("got %q, want %q", row, want)
	}
}
