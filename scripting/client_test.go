package scripting_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

const peerTOML = `mod = { name = "m", api = 2, main = "main.lua", client = "client.lua" }
engine.tick_rate = 50
input.fire.keys = ["space"]
input.pick.keys = ["e"]
component.CAim = { tier = "cold", fields.At = "entity" }
entity.Shot.components = ["CTransform"]
entity.Marker.components = ["CAim"]
entity.Label = { components = ["CVisualTransform", "CParent"], children = [{ entity = "Dot" }] }
entity.Dot.components = ["CVisualTransform", "CParent"]
entity.Bomb = { components = ["CColor"], script = "bomb.lua" }`

// shooter spawns a Shot for each command, at the X that it gives, and with a second argument a Marker of it.
const shooter = `return { on_command = function(self, player, name, x, marked)
  self.last = x
  if name ~= "shoot" then return end
  local shot = tnx.spawn("Shot", { Transform = { PosX = x } })
  if marked then tnx.spawn("Marker", { Aim = { At = shot } }).state.shot = shot end
end }`

// A peer is a game of one mod, and what it has printed.
type peer struct {
	*framework.App
	t     *testing.T
	input input.Plugin
	log   bytes.Buffer
}

func newPeer(t *testing.T, options framework.Options, main, client string) *peer {
	t.Helper()
	p := &peer{t: t}
	options.Mods, options.Log = []string{"m"}, zerolog.New(&p.log)
	options.Plugins = append(options.Plugins, &p.input, &scripting.Plugin{})
	options.Bundled = fstest.MapFS{
		"m/mod.toml": {Data: []byte(peerTOML)}, "m/main.lua": {Data: []byte(main)}, "m/client.lua": {Data: []byte(client)},
		"m/bomb.lua": {Data: []byte(`return { on_destroy = function() assert(not tnx.input.down("fire"), "bang") end }`)},
	}
	var err error
	p.App, err = framework.New(options)
	p.must(err)
	t.Cleanup(func() { p.must(p.Close()) })
	p.must(p.Start())
	p.must(p.SetSeats(p.Tick()+1, framework.FirstSeats(2)))
	return p
}

func (p *peer) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *peer) stepTo(tick storage.Tick) {
	p.t.Helper()
	for p.Tick() < tick {
		p.must(p.Step())
	}
}

func (p *peer) command(name string, args ...state.Value) framework.Command {
	c, err := framework.NewCommand("m", name, args...)
	p.must(err)
	c.Player = 2
	return c
}

func (p *peer) save() *framework.Save {
	var file bytes.Buffer
	p.must(p.Save(&file))
	save, err := framework.ReadSave(&file, "save")
	p.must(err)
	return save
}

func (p *peer) expect(line string) {
	p.t.Helper()
	if !strings.Contains(p.log.String(), `"message":"`+line+`"`) {
		p.t.Errorf("nothing printed %q:\n%s", line, &p.log)
	}
}

func TestHeldEntitiesFollowARollback(t *testing.T) {
	const client = `local Client, held, by_key, alias, closure, marker = {}, {}, {}
local function x(e) return e and e:alive() and e.Transform.PosX or "dead" end
function Client:update()
  if tnx.tick == 3 then
    for e in tnx.each("Shot") do held[x(e)], by_key[e] = e, x(e) end
    local kept = held[20]
    global, alias, closure = kept, kept.Transform, function() return kept end
    marker = tnx.spawn("Marker", { Aim = { At = kept } })
    marker.state.both = { held[10], kept }
  end
  if tnx.tick >= 3 then
    print(table.concat({ tnx.tick, x(held[10]), x(held[20]), by_key[global], alias.PosX, x(closure()), x(marker.Aim.At), x(marker.state.both[1]), x(marker.state.both[2]) }, " "))
    for m in tnx.each("Marker") do if m ~= marker then print("late " .. x(m.Aim.At) .. " " .. x(m.state.shot)) end end
  end
end
return Client`
	for _, width := range []string{"width=auto", "width=scalar"} {
		p := newPeer(t, framework.Options{Online: true, Set: []string{width}}, shooter, client)
		shoot := func(x float64, marked bool) framework.Command {
			return p.command("shoot", state.Number(x), state.Bool(marked))
		}
		p.must(p.SetCommands(2, []framework.Command{shoot(10, false), shoot(20, false)}))
		p.stepTo(4)
		p.expect("4 10 20 20 20 20 20 10 20")
		// The first takes the second's handle, and a newcomer the first's. Then another rollback follows at once.
		p.must(p.SetCommands(2, []framework.Command{shoot(20, false), shoot(30, true)}))
		p.must(p.Resimulate())
		p.must(p.Redo(3))
		p.stepTo(5)
		p.expect("5 dead 20 20 20 20 20 dead 20")
		p.expect("late 30 30")
	}
}

func TestAClientsLabelStaysWithItsParent(t *testing.T) {
	const client = `return { update = function(self)
  for shot in tnx.each("Shot") do
    if shot.Transform.PosX == 20 then self.label = self.label or tnx.spawn("Label", { Parent = { Entity = shot } }) end
  end
  print(table.concat({ tnx.tick, tnx.count("Label"), tnx.count("Dot"), self.label and self.label.VisualTransform.PosX }, " "))
end }`
	p := newPeer(t, framework.Options{Online: true}, shooter, client)
	p.must(p.SetCommands(2, []framework.Command{p.command("shoot", state.Number(20))}))
	p.stepTo(3)
	p.must(p.SetCommands(2, []framework.Command{p.command("shoot", state.Number(10)), p.command("shoot", state.Number(20))}))
	p.stepTo(5)
	p.expect("5 1 1 20")
	joiner := newPeer(t, framework.Options{Online: true, Save: p.save()}, shooter, client)
	joiner.stepTo(7)
	joiner.expect("7 1 1 20")
}

func TestAFailedTickTakesBackWhatTheClientSpawned(t *testing.T) {
	p := newPeer(t, framework.Options{Online: true}, shooter, `local held = {}
return { update = function()
  held[#held + 1] = tnx.spawn("Marker")
  tnx.spawn("Bomb"):destroy()
  print(#held .. " " .. tostring(held[1]:alive()))
end }`)
	p.must(p.SetInput(1, 1, framework.Controls{"fire": 1}))
	if err := p.Step(); err == nil {
		t.Fatal("the bomb did not go off")
	}
	p.must(p.SetInput(1, 1, nil))
	p.stepTo(1)
	p.expect("2 false")
}

func TestAClientErrorThatDoesNotComeAgainIsAWarning(t *testing.T) {
	p := newPeer(t, framework.Options{Online: true}, shooter, `local updates = 0
return { update = function()
  updates = updates + 1
  assert(updates % 2 == 0, "slip")
end }`)
	for tick := range storage.Tick(3) {
		if err := p.Step(); err == nil {
			t.Fatal("the client script did not fail")
		}
		p.stepTo(tick + 1)
	}
	if log := p.log.String(); strings.Count(log, "client.lua:4: error: slip") != 1 || !strings.Contains(log, `"level":"warn"`) {
		t.Errorf("want one warning:\n%s", log)
	}
}

func TestAClientThatSkipsTicksMissesNoTap(t *testing.T) {
	p := newPeer(t, framework.Options{Online: true}, shooter, `local i = tnx.input
return { update = function(self, dt)
  print(("%d %g %s %s %s %g"):format(tnx.tick, dt, tostring(i.pressed("fire")), tostring(i.released("fire", 1)), tostring(i.down("fire", 2)), i.pointer().x))
end }`)
	p.Peer().ClientDue = func(time.Duration) bool { return p.Tick()%4 == 0 }
	p.must(p.SetInput(1, 2, framework.Controls{"fire": 1}))
	p.Peer().Input = framework.Controls{"m:fire": 1}
	p.stepTo(2)
	p.Peer().Input = framework.Controls{"input:pointer_x": 7}
	p.stepTo(6)
	p.must(p.Redo(1))
	p.stepTo(8)
	p.expect("4 0.08 true true true 7")
	p.expect("8 0.08 false false true 7")
}

func TestTheChecksumIgnoresTheClient(t *testing.T) {
	const main = `local seen = {}
return { update = function(self)
  local e = tnx.spawn("Shot", { Transform = { PosX = math.random() } })
  seen[e], self.list = { e.id }, { e, function() return seen end }
  if tnx.tick % 3 == 0 then tnx.first("Shot"):destroy() end
end }`
	const client = `local kept = {}
return { update = function()
  for e, t in pairs(tnx.state.list[2]()) do kept[t] = e:alive() and e.state.missing or math.random() end
  kept.each = kept.each or tnx.each("Shot")
  kept.each()
  local marker = tnx.spawn("Marker", { Aim = { At = tnx.state.list[1] } })
  marker.state.all = { kept[1], tnx.state.list, ["key" .. tnx.tick] = true }
  marker:after(0.1, "destroy")
end }`
	options := framework.Options{HashTicks: true}
	never, sometimes, random := newPeer(t, options, main, client), newPeer(t, options, main, client), rand.New(rand.NewPCG(1, 2))
	never.Peer().ClientDue = func(time.Duration) bool { return false }
	sometimes.Peer().ClientDue = func(time.Duration) bool { return random.IntN(2) == 0 }
	for tick := storage.Tick(1); tick <= 200; tick++ {
		never.stepTo(tick)
		sometimes.stepTo(tick)
		if tick%7 == 0 {
			sometimes.must(sometimes.Redo(tick - 3))
		}
		if never.TickHash() != sometimes.TickHash() || never.Checksum() != sometimes.Checksum() {
			t.Fatalf("tick %d differs: %v", tick, never.Compare(sometimes.App))
		}
	}
}

func TestAMadeUpEntityNeverComesAlive(t *testing.T) {
	const client = `return { update = function() print(tnx.tick .. " " .. tostring(tnx.state.last and tnx.state.last:alive())) end }`
	const main = `return { on_command = function(self, _, _, e) self.last = e end, update = function() tnx.spawn("Shot") end }`
	p := newPeer(t, framework.Options{}, main, client)
	p.must(p.SetCommands(1, []framework.Command{p.command("keep", state.Entity(3))}))
	p.stepTo(5)
	joiner := newPeer(t, framework.Options{Save: p.save()}, main, client)
	joiner.stepTo(6)
	joiner.expect("6 false")
}

func TestThePointerIsSharedOnlyIfTheSimulationCanReadIt(t *testing.T) {
	for code, want := range map[string]bool{
		`tnx.input.down("fire") -- no pointer`:                      false,
		`tnx.input.pointer()`:                                       true,
		`local i = tnx.input; i["poin" .. "ter"]()`:                 true,
		`for _, f in pairs(tnx.input) do f() end`:                   true,
		`end, f = loadstring "tnx.input.pointer()", g = function()`: true,
	} {
		p := newPeer(t, framework.Options{}, fmt.Sprintf("return { update = function() %s\nend }", code), `return { update = function() tnx.input.pointer() end }`)
		controls := framework.Controls{"m:fire": 1}
		input.Pointer{X: 5}.AddTo(controls)
		if shared := p.input.Shared(controls); shared["m:fire"] != 1 || controls["input:pointer_x"] != 5 || len(shared) > 1 != want {
			t.Errorf("with %s, %v is shared", code, shared)
		}
	}
}

func TestAnActionIsSharedUnlessOnlyItsOwnClientReadsIt(t *testing.T) {
	const own = `tnx.input.pressed("pick")`
	for _, c := range []struct {
		main, client string
		shared       bool
	}{
		{``, own, false},
		{`local name, t = "pick", { down = 1 }; tnx.input.down("down")`, own, false},
		{``, `tnx.input.down(tnx.state.action)`, false},
		{``, ``, true}, // Go may read it.
		{`tnx.input.axis("m:pick", 2)`, own, true},
		{`tnx.input.down("pi" .. "ck")`, own, true},
		{`local held = tnx.input.down`, own, true},
		{`local function get(t, k) return t[k] end get(tnx.input, "released")`, own, true},
		{`for _, f in pairs(tnx.input) do f() end`, own, true},
		{`end, f = loadstring "tnx.input.down('pick')", g = function()`, own, true},
		{``, own + `; tnx.input.down("pick", 2)`, true},
		{``, own + `; tnx.input.down(unpack(tnx.state.both))`, true},
	} {
		const script = "return { update = function() %s\nend }"
		p := newPeer(t, framework.Options{}, fmt.Sprintf(script, c.main), fmt.Sprintf(script, c.client))
		if shared := p.input.Shared(framework.Controls{"m:pick": 1}); len(shared) == 1 != c.shared {
			t.Errorf("with %q, and %q in the client script, %v is shared", c.main, c.client, shared)
		}
	}
}

// squatter is a released plugin that has the names which came later.
type squatter struct{ joined framework.Hook }

func (*squatter) Name() string { return "squatter" }

func (s *squatter) Build(r *framework.Registry) error {
	for _, name := range []string{"send", "players", "player.name", "input.wheel"} {
		r.Function(framework.Function{Name: name, Run: func(framework.Call) (state.Value, error) { return state.String(name), nil }})
	}
	s.joined = framework.Hook{Name: "on_join", Main: true}
	r.Hook(&s.joined)
	return nil
}

func TestAPluginKeepsItsNames(t *testing.T) {
	const show = `update = function() print(table.concat({ %q, tnx.send(), tnx.players(), tnx.player.name(), tnx.input.wheel() }, " ")) end`
	p := newPeer(t, framework.Options{Plugins: []framework.Plugin{&squatter{}}},
		"return { on_join = error, "+fmt.Sprintf(show, "main")+"}", "return {"+fmt.Sprintf(show, "client")+"}")
	p.stepTo(1)
	p.expect("main send players player.name input.wheel")
	p.expect("client send players player.name input.wheel")
}
