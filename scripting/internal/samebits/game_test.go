package samebits

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/storage"
)

const usualGames, usualOrdinaryGames, gameTicks = 15, 8, 12

var (
	games         = flag.Int("games", usualGames, "how many random games to compare")
	ordinaryGames = flag.Int("api2-games", usualOrdinaryGames, "how many random games with api 2 to compare")
	keep          = flag.String("keep", "", "a folder in which to leave each game as a mod")
)

// The first tier is the oracle.
var tiers = [][]string{{"width=scalar", "workers=1"}, {scalarOnly, "workers=1"}, {"workers=1"}, {"simd=off", "workers=2"}}

// The usual games must between them reach every feature, and these.
var situations = alternatives(`a compiled scalar hook | a wide system | rare exits | common exits | a gather among exits | a cosmetic hook
	a stale entity | a redo | late input that mattered | a correction that mattered | an error | an exhausted budget | the last tick`)

// Those with api 2 must reach each of ordinaryFeatures, and these.
var ordinarySituations = alternatives(`a resumption | a resumption with records | an abandoned sweep | a stale entity | a redo
	late input that mattered | a correction that mattered | the last tick`)

// A session is one game, as one tier played it.
type session struct {
	*world
	// transcript has every print, checksum and error.
	transcript []string
	reached    map[string]bool
}

func (s *session) reach(what string, is bool) { s.reached[what] = s.reached[what] || is }

// record adds what has happened since it was last called, and reports whether the game goes on.
func (s *session) record(event string, err error) bool {
	s.transcript = slices.AppendSeq(s.transcript, strings.Lines(s.log.String()))
	s.reach("a stale entity", strings.Contains(s.log.String(), "is stale"))
	s.reach("a cosmetic hook", strings.Contains(s.log.String(), "Puff is cosmetic"))
	s.log.Reset()
	if err != nil {
		whole, _ := json.Marshal(diag.From(err))
		s.transcript = append(s.transcript, string(whole))
		s.reach("an error", !strings.Contains(err.Error(), "budget"))
		s.reach("an exhausted budget", strings.Contains(err.Error(), "budget"))
	}
	s.transcript = append(s.transcript, fmt.Sprintf("after %s, tick %d has the checksum %x and the hash %x", event, s.Tick(), s.Checksum(), s.TickHash()))
	return err == nil
}

func (s *session) press(t *testing.T, rng *rand.Rand, tick storage.Tick) {
	controls := framework.Controls{"fire": float64(rng.IntN(2)), "steer": float64(rng.IntN(5))/2 - 1}
	if err := s.SetInput(tick, framework.Player(1+rng.IntN(3)/2), controls); err != nil {
		t.Fatal(err)
	}
}

// rollBack redoes some ticks, as they were or with a change.
func (s *session) rollBack(t *testing.T, rng *rand.Rand) bool {
	before, past := s.Checksum(), max(s.Tick()-storage.Tick(rng.IntN(4)), 1)
	switch rng.IntN(3) {
	case 0:
		goesOn := s.record("Redo", s.Redo(past-1))
		if s.Checksum() != before {
			t.Errorf("redoing from tick %d to tick %d changed the checksum", past, s.Tick())
		}
		s.reach("a redo", true)
		return goesOn
	case 1:
		s.press(t, rng, past)
		defer func() { s.reach("late input that mattered", s.Checksum() != before) }()
	default:
		body, _ := s.Game().Mods[0].Component("Body")
		// It is refused if the entity was not there, which every tier must agree on too.
		refusal := s.Correct(past, storage.Handle(1+rng.IntN(40)), body.Fields[0], schema.Value{Number: 3})
		s.transcript = append(s.transcript, fmt.Sprint("Correct gave ", refusal))
		defer func() { s.reach("a correction that mattered", s.Checksum() != before) }()
	}
	return s.record("Resimulate", s.Resimulate())
}

// play reports whether the game gets to its last tick.
func (s *session) play(t *testing.T, rng *rand.Rand) bool {
	for s.Tick() < gameTicks {
		if rng.IntN(2) == 0 {
			s.press(t, rng, s.Tick()+1)
		}
		if !s.record("Step", s.Step()) || rng.IntN(3) == 0 && !s.rollBack(t, rng) {
			return false
		}
	}
	s.reach("the last tick", true)
	return true
}

func playGame(t *testing.T, m mod, seed int, set []string, reached map[string]bool) *session {
	s := &session{world: m.load(t, set, &input.Plugin{}, &nearby.Plugin{}), reached: reached}
	s.watchResumptions(func(r resumption) {
		s.reach("a resumption", true)
		s.reach("a resumption with records", r.records)
		s.reach("a resumption from native code", r.native)
	})
	s.reach("native code", s.Executor().SIMD())
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	if s.record("Start", s.Start()) && !s.play(t, rng) && s.Tick() > 1 {
		// Nothing of the tick that failed may show in what follows.
		s.record("Step", s.Step())
		s.record("Rewind", s.Rewind(s.Tick()-1))
		s.play(t, rng)
	}
	s.noteCoverage()
	return s
}

func (s *session) noteCoverage() {
	for _, m := range s.Game().Mods {
		if ran := s.State("scripting.mod."+m.Name, false).Get(state.String("ran")).Table(); ran != nil {
			for name := range ran.All() {
				s.reach(name.Text(), true)
			}
		}
	}
	s.reach("an abandoned sweep", countSweeps(s.scripts.Hooks()).abandoned > 0)
	for _, hook := range s.scripts.Hooks() {
		share := hook.ScalarShare()
		s.reach("a compiled scalar hook", hook.Compiled && !hook.Wide)
		s.reach("a wide system", hook.Wide && hook.System != nil)
		s.reach("rare exits", hook.Wide && share > 0 && share < 0.1)
		s.reach("common exits", hook.Wide && share > 0.5)
		s.reach("a gather among exits", hook.Wide && share > 0 && share < 0.25 && strings.Contains(hook.Listing, "gather"))
	}
}

// difference describes the first line at which a session departs from the oracle's.
func (s *session) difference(oracle *session) string {
	end := []string{"the end"}
	got, want := slices.Concat(s.transcript, end), slices.Concat(oracle.transcript, end)
	for i := range want {
		if got[i] != want[i] {
			return fmt.Sprintf("got\n%s\nwant\n%s\nafter\n%s", got[i], want[i], strings.Join(want[max(i-2, 0):i], "\n"))
		}
	}
	return ""
}

func (m mod) write(t *testing.T, dir string) {
	for name, text := range m {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func newGameWriter(seed int) *gameWriter {
	return &gameWriter{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), ending: []ending{endsWell, endsWell, endsInError, endsWell, endsOverBudget}[seed%5]}
}

func randomGame(seed int) (mod, ending) {
	w := newGameWriter(seed)
	return w.game(), w.ending
}

// randomOrdinaryGame writes half of its games with api 2 alone. The rest have an add-on, and one mod of each version.
func randomOrdinaryGame(seed int) (mod, ending) {
	w := newGameWriter(seed)
	w.ordinary = seed%4 != 3
	m := w.game()
	if seed%2 == 1 {
		w.addOn(m)
	}
	return m, w.ending
}

// compareGames returns what the games have reached between them, and how many were not skipped.
func compareGames(t *testing.T, count int, write func(seed int) (mod, ending)) (reached map[string]bool, played int) {
	reached = map[string]bool{}
	for seed := *first; seed < *first+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m, ending := write(seed)
			if *keep != "" {
				m.write(t, filepath.Join(*keep, fmt.Sprint(seed), "m"))
			}
			numeric := "numeric=" + []string{"float", "float", "fixed"}[seed%3]
			oracle := playGame(t, m, seed, append([]string{numeric}, tiers[0]...), reached)
			if lines := oracle.transcript; ending == endsWell && oracle.Tick() < gameTicks {
				t.Errorf("a careful game failed: %s", lines[len(lines)-2])
			}
			for _, tier := range tiers[1:] {
				if d := playGame(t, m, seed, append([]string{numeric}, tier...), reached).difference(oracle); d != "" {
					t.Errorf("%v %v: %s", numeric, tier, d)
				}
			}
			played++
		})
	}
	return reached, played
}

func requireReached(t *testing.T, reached map[string]bool, wanted ...string) {
	t.Helper()
	for _, what := range wanted {
		if !reached[what] {
			t.Errorf("no game reached %q", what)
		}
	}
}

func TestRandomGamesGiveTheSameBits(t *testing.T) {
	if reached, played := compareGames(t, *games, randomGame); played >= usualGames {
		requireReached(t, reached, slices.Concat(featureNames, situations)...)
	}
}

func TestRandomGamesWithAPI2GiveTheSameBits(t *testing.T) {
	if reached, played := compareGames(t, *ordinaryGames, randomOrdinaryGame); played >= usualOrdinaryGames {
		requireReached(t, reached, slices.Concat(ordinaryFeatureNames, ordinarySituations)...)
		if reached["native code"] {
			requireReached(t, reached, "a resumption from native code")
		}
	}
}

func TestTheComparisonOfGamesNoticesSmallDifferences(t *testing.T) {
	for _, c := range []struct{ original, changed string }{
		{`tnx.state.n = 1`, `tnx.state.n = 2`},
		{`print(1)`, `print(2)`},
		{`blame(1)`, `return blame(1)`},
		{`squander() ruler()`, `squander() for _ = 1, 1 do end ruler()`},
	} {
		play := func(body string) *session {
			m, _ := randomGame(0)
			m["cow.lua"] = script("function S:update() " + body + " end\n")
			return playGame(t, m, 0, nil, map[string]bool{})
		}
		if play(c.changed).difference(play(c.original)) == "" {
			t.Errorf("%q and %q seem the same", c.original, c.changed)
		}
	}
}
