package input_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

// The mod has no code for rollback.
var tugOfWar = fstest.MapFS{
	"tug/mod.toml": {Data: []byte(`
		mod = { name = "tug", main = "main.lua" }
		input.pull.keys = ["space"]
		entity.Knot = { components = ["CTransform", "CVelocity"], systems = ["integrate"] }
		spawn = [{ entity = "Knot" }]
	`)},
	"tug/main.lua": {Data: []byte(`
		local Game = {}
		function Game:pre_physics()
		  local v = tnx.first("Knot").Velocity
		  if tnx.input.pressed("pull", 1) then v.VelX = v.VelX + math.random() end
		  if tnx.input.pressed("pull", 2) then v.VelX = v.VelX - math.random() end
		end
		return Game
	`)},
}

// Two worlds each know one player's input at once, and the other's five ticks late.
// Until it comes they assume that it has not changed; Step redoes the ticks for which
// that was wrong.
func Example_rollback() {
	const ticks, delay = 300, 5
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	var worlds [2]*framework.App
	for i := range worlds {
		app, err := framework.New(framework.Options{
			Mods: []string{"tug"}, Bundled: tugOfWar, Plugins: []framework.Plugin{&input.Plugin{}, &scripting.Plugin{}},
		})
		check(err)
		check(app.Start())
		defer func() { check(app.Close()) }()
		worlds[i] = app
	}
	// deliver gives a world what a player did in a tick.
	deliver := func(app *framework.App, tick storage.Tick, player framework.Player) {
		pulling := int(tick) / (6 + int(player)) % 2
		check(app.SetInput(tick, player, framework.Controls{"pull": float64(pulling)}))
	}

	disagreed := false
	for tick := storage.Tick(1); tick <= ticks+delay; tick++ {
		for i, app := range worlds {
			local, remote := framework.Player(1+i), framework.Player(2-i)
			if tick > delay {
				deliver(app, tick-delay, remote)
			}
			if tick > ticks { // The game is over, and the last inputs are still arriving.
				check(app.Resimulate())
				continue
			}
			deliver(app, tick, local)
			check(app.Step())
		}
		disagreed = disagreed || worlds[0].Checksum() != worlds[1].Checksum()
	}
	fmt.Println("differed on the way:", disagreed)
	fmt.Println("equal at the end:", worlds[0].Checksum() == worlds[1].Checksum())
	// Output:
	// differed on the way: true
	// equal at the end: true
}
