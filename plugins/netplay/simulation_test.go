package netplay_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/storage"
)

var (
	seeds     = flag.Uint64("seeds", 20, "how many sessions to simulate")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first")
)

func TestSimulatedSessions(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { simulate(t, seed) })
	}
}

// simulate plays a session in which joiners come, go, die and are cut off, and then one calm stretch.
func simulate(t *testing.T, seed uint64) {
	p := newParty(t, seed)
	upTo := func(d time.Duration) time.Duration { return time.Duration(p.random.Int64N(int64(d))) }
	oneIn := func(n int) bool { return p.random.IntN(n) == 0 }
	rate := []int{4, 10, 10, 20, 20, 30, 60}[p.random.IntN(7)]
	p.restAt = storage.Tick(4 * rate)
	last := p.restAt + storage.Tick(7*rate)
	join := func(spectate bool) {
		r := route{clock: clock{drift: (p.random.Float64() - 0.5) / 100}, latency: upTo(150 * ms), jitter: upTo(40 * ms)}
		r.loss, r.duplication = p.random.Float64()*p.random.Float64()/4, p.random.Float64()/5
		c := netplay.JoinConfig{Spectate: spectate}
		if oneIn(4) {
			c.InputDelay = new(upTo(200 * ms))
		}
		if oneIn(2) {
			c.LastTick = &last
		}
		joiner := p.join(game{}, r, c)
		joiner.busy = []float64{0.05, 0.3, 0.9}[p.random.IntN(3)]
	}

	c := netplay.HostConfig{Config: until(last), Players: 1 + p.random.IntN(3), Dedicated: oneIn(3)}
	host := p.startHost(game{set: []string{fmt.Sprint("tick_rate=", rate)}}, c)
	for seated := int(host.Stats().Player); seated < c.Players; seated++ {
		join(false)
	}
	for host.App().Tick() == 0 && p.now < time.Minute {
		p.run(50 * ms)
	}
	left := map[*peer]bool{}
	for range 4 {
		p.run(upTo(time.Second))
		victim := p.peers[p.random.IntN(len(p.peers))]
		switch event := p.random.IntN(6); {
		case event < 2 || victim == host && !oneIn(20):
			join(oneIn(3))
		case event == 2 || victim == host:
			victim.killed, left[victim] = true, true
		case event == 3:
			victim.Stop()
			left[victim] = true
		case victim.worlds > 0 && victim.route.mendedAt == 0:
			victim.route.cutAt, victim.route.mendedAt = p.now, p.now+upTo(4500*ms)
		}
	}
	p.finish()

	for i, peer := range p.peers {
		ran, stayed := p.commandsOf(peer), !left[peer] && !host.killed
		if len(ran) > len(peer.sent) || !slices.Equal(ran, peer.sent[:len(ran)]) || stayed && len(ran) < len(peer.sent) {
			t.Errorf("peer %d sent %v, and the host ran %v", i, peer.sent, ran)
		}
		equal(t, "desyncs", peer.Stats().Desyncs, 0)
		if stayed && (peer.err() != nil || peer.App().Tick() != last) {
			t.Errorf("peer %d ended at tick %d of %d: %v", i, peer.App().Tick(), last, peer.err())
		}
		if host.killed && !left[peer] && peer.worlds > 0 && !errors.Is(peer.err(), netplay.ErrHostGone) {
			t.Errorf("peer %d lost its host, and ended with: %v", i, peer.err())
		}
		// A seat's count is one peer's only if nobody else has had it.
		if seat := peer.Stats().Player; stayed && len(left) == 0 && seat != 0 && !slices.ContainsFunc(p.peers[1:], rejoined) {
			equal(t, fmt.Sprint("the presses of peer ", i), recalled(host.App(), fmt.Sprint("presses ", seat)), peer.presses)
		}
	}
}

func rejoined(p *peer) bool { return p.worlds > 1 }
