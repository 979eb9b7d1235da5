package netplay_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/storage"
)

const ms = time.Millisecond

// A party is a whole session, on a simulated network.
type party struct {
	*network
	t     *testing.T
	peers []*peer
	// Players rest from this tick on, so that all they did has time to be confirmed.
	restAt storage.Tick
}

// A peer plays at random, and remembers what it did.
type peer struct {
	*netplay.Session
	game
	route  *route
	clock  clock
	logged bytes.Buffer
	wakeAt time.Duration
	killed bool

	// busy is the chance of a change in each tick.
	busy    float64
	held    framework.Controls
	presses int
	sent    []string
	worlds  int
}

func newParty(t *testing.T, seed uint64) *party {
	p := &party{network: &network{random: rand.New(rand.NewPCG(seed, 1))}, t: t, restAt: 1 << 30}
	p.host = clock{network: p.network}
	t.Cleanup(func() {
		for i, peer := range p.peers {
			if t.Failed() && testing.Verbose() {
				t.Logf("peer %d: %+v\n%s", i, peer.Stats(), &peer.logged)
			}
			must(t, peer.Close())
		}
	})
	return p
}

func (p *party) newPeer(g game, c *netplay.Config, clock clock) *peer {
	peer := &peer{game: g, clock: clock, busy: 0.1, held: framework.Controls{}}
	peer.log = zerolog.New(&peer.logged)
	c.Load, c.Clock, c.OnWorld = peer.load, clock, func(*framework.App) { peer.worlds++ }
	if c.Input == nil {
		c.Input = func() framework.Controls { return p.play(peer) }
	}
	return peer
}

func (p *party) play(peer *peer) framework.Controls {
	app, chance := peer.App(), func() bool { return p.random.Float64() < peer.busy }
	if app.Tick() >= p.restAt || app.Peer().Player == 0 {
		return nil
	}
	if chance() {
		peer.held["game:fire"] = 1 - peer.held["game:fire"]
		peer.presses += int(peer.held["game:fire"])
	}
	if chance() {
		peer.held["game:move"] = []float64{0, 1, -0.5, p.random.Float64()}[p.random.IntN(4)]
	}
	if restless := chance(); restless && chance() {
		name := fmt.Sprintf("order-%d-%d", slices.Index(p.peers, peer), len(peer.sent))
		c, err := framework.NewCommand("game", name, state.String(strings.Repeat("x", 1<<p.random.IntN(10))))
		must(p.t, err)
		must(p.t, app.Peer().Send(c))
		peer.sent = append(peer.sent, name)
	}
	return peer.held
}

func (p *party) startHost(g game, c netplay.HostConfig) *peer {
	peer := p.newPeer(g, &c.Config, p.host)
	c.Listener = p.network
	var err error
	peer.Session, err = netplay.Host(c)
	must(p.t, err)
	p.peers = append(p.peers, peer)
	return peer
}

func (p *party) join(g game, r route, c netplay.JoinConfig) *peer {
	r.network = p.network
	peer := p.newPeer(g, &c.Config, r.clock)
	peer.route, c.Dialer = &r, &r
	var err error
	peer.Session, err = netplay.Join(c)
	must(p.t, err)
	p.peers = append(p.peers, peer)
	return peer
}

func (p *peer) over() bool {
	done, _ := p.Done()
	return done || p.killed
}

func (p *peer) err() error {
	_, err := p.Done()
	return err
}

// run lets some time pass, or less if every peer is over.
func (p *party) run(d time.Duration) {
	for until := p.now + d; ; {
		var next *peer
		for _, peer := range p.peers {
			if !peer.over() && (next == nil || peer.wakeAt < next.wakeAt) {
				next = peer
			}
		}
		if next == nil || next.wakeAt > until {
			p.now = until
			return
		}
		p.now = max(p.now, next.wakeAt)
		// No sleep is exact.
		next.wakeAt = p.now + max(next.Update().Sub(next.clock.Now()), 0) + time.Duration(1+p.random.Int64N(int64(ms)))
	}
}

// finish runs to the end, and requires that each peer's world is the one that the host's replay has at that tick.
func (p *party) finish() {
	p.t.Helper()
	p.run(2 * time.Minute)
	host := p.peers[0]
	var file bytes.Buffer
	must(p.t, host.App().SaveReplay(&file))
	replay, err := framework.ReadReplay(&file, "replay")
	must(p.t, err)
	played, err := (&game{toml: host.toml}).open(framework.Options{Replay: replay})
	must(p.t, err)
	defer func() { must(p.t, played.Close()) }()
	must(p.t, played.Start())
	for _, peer := range slices.SortedFunc(slices.Values(p.peers), func(a, b *peer) int { return int(a.App().Tick() - b.App().Tick()) }) {
		i := slices.Index(p.peers, peer)
		if !peer.over() {
			p.t.Fatalf("peer %d has not ended", i)
		}
		if done, _ := peer.Done(); !done || peer.worlds == 0 {
			continue
		}
		for played.Tick() < peer.App().Tick() {
			must(p.t, played.Step())
		}
		if peer.App().Checksum() != played.Checksum() {
			p.t.Fatalf("at tick %d, peer %d differs from the replay: %+v", played.Tick(), i, peer.App().Compare(played))
		}
	}
}

// commandsOf returns those of a peer that the host ran.
func (p *party) commandsOf(peer *peer) (ran []string) {
	prefix := fmt.Sprintf("order-%d-", slices.Index(p.peers, peer))
	for _, event := range p.peers[0].heard {
		if name, _, _ := strings.Cut(event, " "); strings.HasPrefix(name, prefix) {
			ran = append(ran, name)
		}
	}
	return ran
}

// seating returns the host's joins and leaves.
func (p *party) seating() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(p.peers[0].heard), func(e string) bool { return strings.HasPrefix(e, "order") }), ", ")
}

func until(tick storage.Tick) netplay.Config { return netplay.Config{LastTick: &tick} }

// want requires that a value's text has some text in it.
func want(t *testing.T, got any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		t.Errorf("got %v, want %q in it", got, part)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
