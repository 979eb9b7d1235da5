package netplay_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
)

func TestAJoinerThatBreaksARuleIsDropped(t *testing.T) {
	valid, err := framework.NewCommand("game", "order")
	must(t, err)
	entries := func(n int, e wire.Entry) []byte {
		return wire.Encode(&wire.Entries{First: 1, List: slices.Repeat([]wire.Entry{e}, n)})
	}
	value := func(control int, v float64) []byte {
		return entries(1, wire.Entry{Values: []wire.Value{{Control: control, Value: v}}})
	}
	for name, c := range map[string]struct {
		message   []byte
		times     int
		spectator bool
		reason    string
	}{
		"noise":                {message: []byte{200, 1}, reason: "malformed"},
		"a host's message":     {message: wire.Encode(&wire.End{}), reason: "out of turn"},
		"an unasked finding":   {message: wire.Encode(&wire.Finding{}), reason: "out of turn"},
		"a future mismatch":    {message: wire.Encode(&wire.Mismatch{After: 5000, Hashes: []uint32{1}}), reason: "out of turn"},
		"a future tick":        {message: wire.Encode(&wire.Status{Received: 5000}), reason: "was not sent"},
		"an unknown control":   {message: value(2, 1), reason: "control number 2"},
		"a value out of range": {message: value(1, math.Inf(1)), reason: "control number 1"},
		"half a press":         {message: value(0, 0.5), reason: "control number 0"},
		"a bad command":        {message: entries(1, wire.Entry{Commands: []wire.Command{{Data: "?"}}}), reason: "malformed"},
		"too many commands":    {message: entries(2000, wire.Entry{Commands: []wire.Command{{Data: valid.Data}}}), reason: "too much"},
		"too many entries":     {message: entries(4000, wire.Entry{Tick: wire.Never}), reason: "too much"},
		"too many messages":    {message: wire.Encode(&wire.Status{}), times: 3000, reason: "too much"},
		"a spectator's input":  {message: wire.Encode(&wire.Entries{List: []wire.Entry{{}}}), spectator: true, reason: "no seat"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, 1)
			p.startHost(game{}, netplay.HostConfig{Config: until(90)})
			faulty, other := p.join(game{}, near, netplay.JoinConfig{Spectate: c.spectator}), p.join(game{}, near, netplay.JoinConfig{})
			faulty.busy = 0
			p.run(time.Second)
			for range max(c.times, 1) {
				faulty.route.last.Send(c.message)
			}
			p.finish()
			want(t, faulty.err(), "the host has dropped this peer")
			want(t, faulty.err(), c.reason)
			must(t, other.err())
			equal(t, "the other's tick", other.App().Tick(), 90)
		})
	}
}

func TestAJoinerThatAcknowledgesNothingIsDropped(t *testing.T) {
	p := newParty(t, 1)
	host := p.startHost(game{set: []string{"tick_rate=5"}}, netplay.HostConfig{})
	joiner := p.join(game{}, near, netplay.JoinConfig{})
	p.run(time.Second)
	joiner.killed = true
	for range 62 {
		joiner.route.last.SendDatagram(wire.Encode(&wire.Status{}))
		p.run(time.Second)
	}
	want(t, &host.logged, "player 2 is dropped: it has not kept up")
}

func TestAHostThatBreaksARuleIsLeft(t *testing.T) {
	for name, m := range map[string]wire.Message{
		"a joiner's message": &wire.Hello{},
		"a second welcome":   &wire.Welcome{},
		"unasked evidence":   &wire.Evidence{},
		"an end in the past": &wire.End{Tick: 1},
		"entries not sent":   &wire.Update{Received: 5000},
		"an unknown control": &wire.Frames{Last: 99, List: []wire.Frame{{Tick: 99, Moves: []wire.Move{{Player: 1, Values: []wire.Value{{Control: 7}}}}}}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, 1)
			p.startHost(game{}, netplay.HostConfig{Config: until(90)})
			joiner := p.join(game{}, near, netplay.JoinConfig{})
			p.run(time.Second)
			joiner.route.last.other.Send(wire.Encode(m))
			p.finish()
			want(t, joiner.err(), "the host has broken the protocol")
		})
	}
}

func TestABurstOfCommandsIsPaced(t *testing.T) {
	p := newParty(t, 1)
	host := p.startHost(game{}, netplay.HostConfig{Config: until(420), Players: 2})
	joiner := p.join(game{}, far, netplay.JoinConfig{})
	host.busy, joiner.busy = 0, 0
	p.run(time.Second)
	for range framework.MaxWaitingCommands {
		c, err := framework.NewCommand("game", "order-1-"+string(make([]byte, 900)))
		must(t, err)
		must(t, joiner.App().Peer().Send(c))
	}
	p.finish()
	must(t, joiner.err())
	equal(t, "the commands that ran", len(p.commandsOf(joiner)), framework.MaxWaitingCommands)
}
