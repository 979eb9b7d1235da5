package netplay_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/netplay/quicnet"
	"github.com/tnxrun/tnx/storage"
)

// A host and a joiner play 30 ticks over the loopback. Each would usually be a process of its own.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	config := netplay.Config{
		LastTick: new(storage.Tick(30)),
		Load: func(snapshot *framework.Save) (*framework.App, error) {
			return framework.New(framework.Options{
				Mods: []string{"hall"}, Bundled: fstest.MapFS{"hall/mod.toml": {Data: []byte(`mod.name = "hall"`)}},
				Save: snapshot, Online: true, Plugins: []framework.Plugin{&netplay.Plugin{}},
			})
		},
	}
	secret := quicnet.Options{Password: "swordfish"}

	listener, err := quicnet.Listen("127.0.0.1:0", secret)
	check(err)
	host, err := netplay.Host(netplay.HostConfig{Config: config, Listener: listener, Players: 2})
	check(err)

	dialer, err := quicnet.NewDialer(listener.Addr().String(), secret)
	check(err)
	joiner, err := netplay.Join(netplay.JoinConfig{Config: config, Dialer: dialer})
	check(err)

	var playing sync.WaitGroup
	playing.Go(func() { check(host.Run(context.Background(), nil)) })
	check(joiner.Run(context.Background(), nil))
	playing.Wait()

	fmt.Println("player", joiner.Stats().Player, "at tick", joiner.App().Tick())
	fmt.Println("agreed:", joiner.App().Checksum() == host.App().Checksum())
	check(errors.Join(joiner.Close(), dialer.Close(), host.Close(), listener.Close()))
	// Output:
	// player 2 at tick 30
	// agreed: true
}
