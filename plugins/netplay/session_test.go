package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/storage"
)

var (
	near = route{latency: 5 * ms}
	far  = route{latency: 50 * ms, jitter: 20 * ms, loss: 0.05}
)

func TestLongRoundTripsNeedNoSetting(t *testing.T) {
	for _, rate := range []storage.Tick{20, 60, 512} {
		for _, drift := range []float64{-0.02, 0.02} {
			p := newParty(t, 1)
			p.startHost(game{set: []string{fmt.Sprint("tick_rate=", rate)}}, netplay.HostConfig{Config: until(10 * rate), Players: 2})
			joiner := p.join(game{}, route{clock: clock{drift: drift}, latency: 150 * ms, jitter: 20 * ms, loss: 0.05}, netplay.JoinConfig{})
			for _, peer := range p.peers {
				peer.busy = 5 / float64(rate)
			}
			p.finish()
			s := joiner.Stats()
			if s.Stalls*100 > int(10*rate) || (s.RoundTrip-300*ms).Abs() > 30*ms || s.InputDelay == 0 || s.Rollbacks == 0 || s.Loss == 0 || s.Loss > 0.12 {
				t.Errorf("at %d ticks a second, with a drift of %v: %+v", rate, drift, s)
			}
		}
	}
}

func TestOwnInputIsPredictedRightly(t *testing.T) {
	for _, delay := range []*time.Duration{nil, new(0 * ms), new(100 * ms)} {
		p := newParty(t, 1)
		p.startHost(game{}, netplay.HostConfig{Config: until(600), Dedicated: true})
		joiner := p.join(game{}, route{latency: 50 * ms, jitter: 5 * ms}, netplay.JoinConfig{Config: netplay.Config{InputDelay: delay}})
		joiner.busy = 0.3
		p.run(2 * time.Second)
		early := joiner.Stats()
		p.finish()
		equal(t, "the rollbacks after the start", joiner.Stats().Rollbacks-early.Rollbacks, 0)
		if delay != nil {
			equal(t, "the delay", early.InputDelay, int(*delay*60/time.Second))
		}
	}
}

func TestOnlyWhatIsSharedIsSent(t *testing.T) {
	p := newParty(t, 1)
	c := until(120)
	c.Input = func() framework.Controls { return framework.Controls{"game:move": p.random.Float64(), "game:fire": 1} }
	c.Shared = func(all framework.Controls) framework.Controls {
		return framework.Controls{"game:fire": all["game:fire"]}
	}
	host := p.startHost(game{}, netplay.HostConfig{Config: c})
	spectator := p.join(game{}, near, netplay.JoinConfig{Config: c, Spectate: true})
	p.finish()
	equal(t, "the spectator's controls", len(spectator.App().Peer().Input), 2)
	equal(t, "the simulation's input", fmt.Sprint(host.App().Input(120, 1)), "map[game:fire:1]")
	equal(t, "the local controls", len(host.App().Peer().Input), 2)
}

func TestSeats(t *testing.T) {
	p := newParty(t, 1)
	host := p.startHost(game{}, netplay.HostConfig{Config: until(900), Players: 3})
	second := p.join(game{}, near, netplay.JoinConfig{})
	p.join(game{}, near, netplay.JoinConfig{Spectate: true})
	p.run(time.Second)
	equal(t, "the tick before all are seated", host.App().Tick(), 0)
	third := p.join(game{}, near, netplay.JoinConfig{})
	p.run(time.Second)

	second.killed = true
	p.run(2900 * ms)
	equal(t, "seats just before the silence counts", host.App().Seats(), 0b111)
	p.run(200 * ms)
	equal(t, "seats just after", host.App().Seats(), 0b101)

	third.route.cutAt, third.route.mendedAt = p.now, p.now+4*time.Second
	p.run(5 * time.Second)
	p.join(game{}, near, netplay.JoinConfig{Seat: 9})
	p.run(time.Second)
	p.join(game{}, near, netplay.JoinConfig{})
	refused := p.join(game{}, near, netplay.JoinConfig{Seat: 3})
	p.finish()
	equal(t, "the seating", p.seating(), "join 1, join 2, join 3, leave 2, leave 3, join 3, join 9, join 2")
	want(t, refused.err(), "seat 3 is taken")
}

func TestAFullSession(t *testing.T) {
	p := newParty(t, 1)
	p.startHost(game{}, netplay.HostConfig{Config: until(60), Players: netplay.MaxPlayers})
	for i := range netplay.MaxPlayers - 1 + netplay.MaxSpectators {
		p.join(game{}, near, netplay.JoinConfig{Spectate: i < netplay.MaxSpectators})
	}
	p.run(400 * ms)
	player, spectator := p.join(game{}, near, netplay.JoinConfig{}), p.join(game{}, near, netplay.JoinConfig{Spectate: true})
	p.finish()
	want(t, player.err(), "all 16 seats are taken")
	want(t, spectator.err(), "16 spectators")
	equal(t, "the players", p.peers[1].App().Seats().Len(), 16)
}

func TestAJoinerHasItsOwnLastTick(t *testing.T) {
	p := newParty(t, 1)
	p.startHost(game{}, netplay.HostConfig{Config: until(300), Players: 2})
	early := p.join(game{}, far, netplay.JoinConfig{Config: until(61)})
	p.run(3 * time.Second)
	late := p.join(game{}, far, netplay.JoinConfig{Config: until(61)})
	p.finish()
	must(t, early.err())
	equal(t, "its tick", early.App().Tick(), 61)
	want(t, late.err(), "is to stop at tick 61")
}

func TestTheHostGoes(t *testing.T) {
	for _, killed := range []bool{false, true} {
		p := newParty(t, 1)
		host := p.startHost(game{}, netplay.HostConfig{Players: 2})
		joiner := p.join(game{}, far, netplay.JoinConfig{})
		p.run(2 * time.Second)
		host.killed = killed
		if !killed {
			host.Stop()
		}
		p.run(9 * time.Second)
		equal(t, "the joiner is over", joiner.over(), true)
		p.finish()
		equal(t, "the host is gone", errors.Is(joiner.err(), netplay.ErrHostGone), killed)
		if !killed {
			want(t, &joiner.logged, "the host has ended the session")
			equal(t, "the last tick", joiner.App().Tick(), host.App().Tick())
		}
	}
}

// The host holds fire for ticks 50 to 59, so a joiner predicts that it still does in tick 60.
func TestErrorsAndQuitsWaitToBeConfirmed(t *testing.T) {
	acts := map[string]func(*framework.App) error{
		"boom": func(*framework.App) error { return errors.New("boom") },
		"<nil>": func(app *framework.App) error {
			app.Quit()
			return nil
		},
	}
	for outcome, act := range acts {
		p, mispredicted := newParty(t, 1), 0
		g := game{meddle: func(_ *rules, app *framework.App) error {
			if app.Tick() == 60 && app.Input(60, 1)["game:fire"] == 1 {
				mispredicted++
				return act(app)
			} else if app.Tick() == 200 {
				return act(app)
			}
			return nil
		}}
		c := netplay.HostConfig{Players: 2}
		c.Input = func() framework.Controls {
			if next := p.peers[0].App().Tick() + 1; next >= 40 && next < 60 {
				return framework.Controls{"game:fire": 1}
			}
			return nil
		}
		host := p.startHost(g, c)
		joiner := p.join(g, route{latency: 60 * ms}, netplay.JoinConfig{})
		p.finish()
		if mispredicted == 0 || joiner.App().Tick() < 199 || joiner.App().Tick() != host.App().Tick() {
			t.Errorf("%s: after %d wrong guesses, the joiner ended at tick %d", outcome, mispredicted, joiner.App().Tick())
		}
		want(t, host.err(), outcome)
		want(t, joiner.err(), outcome)
	}
}

// skewed returns a game that goes wrong in some ticks.
func skewed(when func(storage.Tick) bool) game {
	return game{meddle: func(r *rules, app *framework.App) error {
		for e := range r.spots.All() {
			if when(app.Tick()) {
				return r.spots.Set(e, spot{-12345})
			}
		}
		return nil
	}}
}

func TestADesyncIsNamedAndMended(t *testing.T) {
	for seed := range uint64(8) {
		p := newParty(t, seed)
		p.restAt = 200
		host := p.startHost(game{}, netplay.HostConfig{Config: until(300), Players: 3})
		var reports []netplay.Desync
		c := netplay.JoinConfig{OnDesync: func(d netplay.Desync) { reports = append(reports, d) }}
		joiner := p.join(skewed(func(tick storage.Tick) bool { return tick == 101 }), far, c)
		joiner.busy = 0.5
		bystander := p.join(game{}, far, netplay.JoinConfig{})
		p.finish()
		must(t, errors.Join(joiner.err(), bystander.err()))
		if len(reports) != 1 || bystander.Stats().Desyncs > 0 || !slices.Equal(p.commandsOf(joiner), joiner.sent) {
			t.Fatalf("the reports are %v, and %v ran of %v", reports, p.commandsOf(joiner), joiner.sent)
		}
		const text = "desync at tick 101: Spot.X of entity Puck 1 is -12345 on the joiner, and "
		want(t, reports[0], text)
		want(t, &host.logged, text)
		equal(t, "the seating", p.seating(), "join 1, join 2, join 3")
		for _, data := range [][]byte{reports[0].Ours, reports[0].Theirs} {
			save, err := framework.ReadSave(bytes.NewReader(data), "save")
			must(t, err)
			app, err := new(game).load(save)
			must(t, err)
			equal(t, "the saved tick", app.Tick(), 101)
			must(t, app.Close())
		}
	}
}

func TestADesyncThatIsNoLongerKeptIsComparedLater(t *testing.T) {
	p := newParty(t, 1)
	p.startHost(game{}, netplay.HostConfig{Config: until(400)})
	joiner := p.join(skewed(func(tick storage.Tick) bool { return tick == 101 }), near, netplay.JoinConfig{})
	p.run(time.Second)
	joiner.route.cutAt, joiner.route.mendedAt = p.now, p.now+2*time.Second
	p.finish()
	must(t, joiner.err())
	want(t, &joiner.logged, "desync at tick 101: by tick 1")
}

func TestEndlessDesyncsEndOnlyThatPeer(t *testing.T) {
	p := newParty(t, 1)
	host := p.startHost(game{}, netplay.HostConfig{Config: until(600)})
	joiner := p.join(skewed(func(storage.Tick) bool { return true }), near, netplay.JoinConfig{})
	p.run(time.Minute)
	want(t, joiner.err(), "too often")
	equal(t, "the host's tick", host.App().Tick(), 600)
}

type extra struct{}

func (extra) Name() string                    { return "extra" }
func (extra) Build(*framework.Registry) error { return nil }

func TestAJoinerIsToldHowItDiffers(t *testing.T) {
	p := newParty(t, 1)
	p.startHost(game{}, netplay.HostConfig{Config: until(60)})
	join := func(g game) *peer { return p.join(g, near, netplay.JoinConfig{}) }
	joiners := map[string]*peer{
		"<nil>": join(game{toml: strings.ReplaceAll(gameTOML, "\n", "\r\n")}),
		`mod game is version "1.0.0" on the host, and "1.1.0"`:   join(game{toml: strings.Replace(gameTOML, "1.0.0", "1.1.0", 1)}),
		"mod game has the same version, and other definitions":   join(game{toml: gameTOML + "\n# edited"}),
		"the joiner has plugin extra, and the host does not":     join(game{plugins: []framework.Plugin{extra{}}}),
		`the host's engine is version "", and the joiner's "v9"`: p.join(game{}, near, netplay.JoinConfig{Config: netplay.Config{Engine: "v9"}}),
	}
	p.finish()
	for text, joiner := range joiners {
		want(t, joiner.err(), text)
	}
}
