package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
)

// Four bots play for half a minute over real sockets. Each degrades what it sends, so the round trip is 100 ms.
const (
	netMod              = "duel"
	netPlayers          = 4
	netRate, netSeconds = 60, 30
	netFaults           = "latency=50ms,jitter=20ms,loss=5%"
)

// A netPeer is the part of tnxrun's JSON that is needed here.
type netPeer struct {
	Checksum string
	Net      struct {
		Player, Stalls, Rollbacks int
		RoundTrip                 float64 `json:"rtt_ms"`
		Sent                      float64 `json:"bytes_sent"`
	}
}

func netplaySuite() suite {
	return suite{[]string{"netplay/" + netMod}, func(names []string) (string, error) {
		t := newTable("Case", "Player", "Round trip, ms", "Stalls, % of ticks", "Rollbacks a second", "Sent, KB/s")
		peers, err := playSession(netMod, netSeconds*netRate)
		for _, p := range peers {
			t.add(names[0], strconv.Itoa(p.Net.Player), figure(p.Net.RoundTrip), figure(100*float64(p.Net.Stalls)/(netSeconds*netRate)),
				figure(float64(p.Net.Rollbacks)/netSeconds), figure(p.Net.Sent/1000/netSeconds))
		}
		return t.String(), err
	}}
}

func playSession(mod string, ticks int) ([]netPeer, error) {
	peers, errs := make([]netPeer, netPlayers), make([]error, netPlayers)
	play := func(i int, log io.Writer, args ...string) {
		var output bytes.Buffer
		args = append(args, mod, "--headless", "--json", "--ticks", strconv.Itoa(ticks), "--bot", strconv.Itoa(i), "--net-sim", netFaults, "--password=")
		if cli.Main(cli.Options{Args: args, Stdout: &output, Stderr: log}) != 0 {
			errs[i] = fmt.Errorf("tnxrun %s failed: %s", args[0], &output)
		} else {
			errs[i] = json.Unmarshal(output.Bytes(), &peers[i])
		}
	}
	var playing sync.WaitGroup
	playing.Go(func() {
		play(0, addressWatcher(func(address string) {
			for i := 1; i < netPlayers; i++ {
				playing.Go(func() { play(i, io.Discard, "join", address, "--seat", strconv.Itoa(i+1)) })
			}
		}), "host", "--listen", "127.0.0.1:0", "--players", strconv.Itoa(netPlayers), "--set", fmt.Sprint("tick_rate=", netRate))
	})
	playing.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	for _, p := range peers {
		if p.Checksum != peers[0].Checksum {
			return nil, fmt.Errorf("player %d ends with another checksum than the host", p.Net.Player)
		}
	}
	return peers, nil
}

var listening = regexp.MustCompile(`listening on (\S+)`)

// An addressWatcher takes a host's log, and is called when that says where the host listens.
type addressWatcher func(address string)

func (w addressWatcher) Write(line []byte) (int, error) {
	if found := listening.FindSubmatch(line); found != nil {
		w(string(found[1]))
	}
	return len(line), nil
}
