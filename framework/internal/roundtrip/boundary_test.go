package roundtrip_test

import (
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state/heap"
)

// strangers is two mods with no link.
func strangers() framework.Options {
	return mods("ann/mod.toml", "entity.A.components = ['Transform']", "ann/main.lua", `
		local own = 0
		return { on_start = function(self)
			local n = 0
			self.box, self.f = {}, function() n = n + 1; return n end
			self.f(); own = 1
			tnx.spawn("A").state.x = 1
			self:after(1 / 128, function() end, 1)
		end }`,
		"bob/main.lua", `
		local secret, kept = { pin = 1 }
		local function tell() return secret end
		return { on_start = function(self) self.list, kept = {}, { self = self, f = function() return tell() end } end }`)
}

// A forger changes a world from Go, so that its save says what no script could have done.
type forger struct{ *framework.App }

func (f forger) named(name string) *heap.Table { return (*heap.Table)(f.State(name, false)) }
func (f forger) ann() *heap.Table              { return f.named("scripting.mod.ann") }
func (f forger) root() *heap.Table             { return f.ann().Journal().Loaded() }
func (f forger) variable(name string) heap.Value {
	return at(f.root(), "bob/main.lua:"+name).Cell().Value
}
func (f forger) timer() *heap.Table {
	return at(f.named("scripting.timers"), "timers").Table().Item(1).Table()
}

func at(t *heap.Table, key string) heap.Value { return t.Get(heap.String(key)) }

// A slot is somewhere that ann can read.
type slot struct {
	get func(forger) heap.Value
	set func(forger, heap.Value)
}

func field(table func(forger) *heap.Table, key heap.Value) slot {
	return slot{func(f forger) heap.Value { return table(f).Get(key) }, func(f forger, v heap.Value) { table(f).Set(key, v) }}
}

func cell(find func(forger) *heap.Cell) slot {
	return slot{func(f forger) heap.Value { return find(f).Value }, func(f forger, v heap.Value) { find(f).Set(v) }}
}

var loot = heap.String("loot")

func forge(t *testing.T, change func(forger)) framework.Options {
	o := strangers()
	app := world(t, o)
	step(t, app, 0)
	change(forger{app})
	o.Save = saveOf(t, app)
	return o
}

func TestASaveCannotGiveAModWhatIsAStrangers(t *testing.T) {
	slots := map[string]slot{
		"state":      field(forger.ann, loot),
		"a global":   field(func(f forger) *heap.Table { return at(f.root(), "ann:_G").Table() }, loot),
		"a timer":    field(func(f forger) *heap.Table { return at(f.timer(), "args").Table() }, heap.Number(1)),
		"a variable": cell(func(f forger) *heap.Cell { return at(f.root(), "ann/main.lua:own").Cell() }),
	}
	things := map[string]func(forger) heap.Value{
		"state":             func(f forger) heap.Value { return f.named("scripting.mod.bob").Value() },
		"self":              func(f forger) heap.Value { return at(f.variable("kept").Table(), "self") },
		"globals":           func(f forger) heap.Value { return at(f.root(), "bob:_G") },
		"a view of globals": func(f forger) heap.Value { return at(f.root(), "bob:_G").Table().View() },
		"tnx":               func(f forger) heap.Value { return at(f.root(), "bob:tnx") },
		"require":           func(f forger) heap.Value { return at(f.root(), "bob:require") },
		"a constant":        func(f forger) heap.Value { return f.variable("secret") },
		"a view of that":    func(f forger) heap.Value { return f.variable("secret").Table().View() },
		"a function":        func(f forger) heap.Value { return f.variable("tell") },
		"a closure":         func(f forger) heap.Value { return at(f.variable("kept").Table(), "f") },
		"a table in state":  func(f forger) heap.Value { return at(f.named("scripting.mod.bob"), "list") },
	}
	for place, s := range slots {
		for name, thing := range things {
			t.Run(place+"/"+name, func(t *testing.T) {
				o := forge(t, func(f forger) { s.set(f, thing(f)) })
				_, err := tryWorld(t, o)
				requireText(t, err, "would lose data", "which it neither depends on nor listens to")
				o.AcceptLoss = true
				f := forger{world(t, o)}
				if got := s.get(f); !got.IsNil() && got.Equal(thing(f)) {
					t.Error("both have it")
				}
				step(t, f.App, 2)
			})
		}
	}
}

func TestASaveCannotHideWhatIsAStrangers(t *testing.T) {
	for name, change := range map[string]func(f forger, globals *heap.Table){
		"a metatable": func(f forger, globals *heap.Table) { f.ann().SetMeta(globals) },
		"a key":       func(f forger, globals *heap.Table) { f.ann().Set(globals.Value(), loot) },
		"a capture":   func(f forger, globals *heap.Table) { at(f.ann(), "f").Function().Cells[0].Set(globals.Value()) },
		"a cell": func(f forger, _ *heap.Table) {
			at(f.ann(), "f").Function().Cells[0] = at(f.root(), "bob/main.lua:secret").Cell()
		},
		"behind a view": func(f forger, globals *heap.Table) {
			box := at(f.ann(), "box").Table()
			box.Set(loot, globals.Value())
			f.ann().Set(heap.String("box"), box.View())
		},
		"an entity's state": func(f forger, globals *heap.Table) {
			_, own := f.named("scripting.entities").Next(heap.Value{})
			own.Table().Set(loot, globals.Value())
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := forge(t, func(f forger) { change(f, at(f.root(), "bob:_G").Table()) })
			_, err := tryWorld(t, o)
			requireText(t, err, "mod ann holds something of mod bob")
			o.AcceptLoss = true
			o.Save, o.AcceptLoss = saveOf(t, world(t, o)), false
			step(t, world(t, o), 2)
		})
	}
}

func TestASaveCannotMixScriptsWithTheEngine(t *testing.T) {
	for name, change := range map[string]func(forger){
		"the root":                func(f forger) { f.ann().Set(loot, f.root().Value()) },
		"a patch of the root":     func(f forger) { f.root().Set(heap.String("bob:_G"), heap.Value{}) },
		"a plugin's table":        func(f forger) { f.ann().Set(loot, f.named("profile.bob").Value()) },
		"the entities' states":    func(f forger) { f.ann().Set(loot, f.named("scripting.entities").View()) },
		"a timer":                 func(f forger) { f.timer().Restyle(heap.Ordered); f.ann().Set(loot, f.timer().Value()) },
		"a constant as a timer":   func(f forger) { at(f.named("scripting.timers"), "timers").Table().SetItem(1, f.variable("secret")) },
		"a function in a profile": func(f forger) { f.named("profile.ann").Set(loot, at(f.ann(), "f")) },
		"a view in a profile":     func(f forger) { f.named("profile.ann").Set(loot, f.ann().View()) },
		"a table in a profile":    func(f forger) { f.named("profile.ann").Set(loot, at(f.ann(), "box")) },
		"state as an entity's": func(f forger) {
			e, _ := f.named("scripting.entities").Next(heap.Value{})
			f.named("scripting.entities").Set(e, f.named("scripting.mod.bob").Value())
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := forge(t, change)
			o.AcceptLoss = true
			_, err := tryWorld(t, o)
			requireText(t, err, "it is corrupted")
		})
	}
}

func TestWhatModsReallyShareIsLoaded(t *testing.T) {
	giver := func(update string) []string {
		return []string{"ann/mod.toml", "entity.A = { components = ['Transform'], script = 'a.lua' }",
			"ann/a.lua", "local STATS = { n = 1 }; return { stats = function() return STATS end, take = function() end }",
			"ann/main.lua", `local Class, count = { __index = { n = 1 } }, 0
			return { on_start = function(self)
				self.object, self.api = setmetatable({}, Class), function() count = count + 1; return self.object end
				local own = tnx.spawn("A").state
				own.game, own.object, own.f = tnx.state, setmetatable({}, Class), function() return self end
				tnx.emit("gift", { n = 1, state = tnx.state, globals = _G, class = Class })
			end, update = function(self) ` + update + ` end }`}
	}
	taker := func(take string) []string {
		return []string{"bob/main.lua", "return { update = function(self) local e = tnx.first({ with = { 'Transform' } }); if tnx.tick == 1 then " + take + " end; assert(self.got.n == 1) end }"}
	}
	listener := []string{"bob/main.lua", "return { ['on_ann:gift'] = function(self, gift) self.got = gift end }"}
	for name, files := range map[string][]string{
		"an event":            append(giver(""), listener...),
		"an entity's state":   append(giver(""), taker("self.got, self.f, self.own = e.state.object, e.state.f, e.state")...),
		"a gift to an entity": append(giver(""), taker("self.got = { n = 1, f = function() return self end }; e.state.gift = self.got")...),
		"an entity's method":  append(giver(""), taker("self.got, self.f = e:stats(), e.stats")...),
		"an entity's timer":   append(giver(""), taker("self.got = { n = 1 }; e:after(9, 'take', self.got); e:after(9, function() return self end)")...),
		"views":               append(giver(""), taker("self.all = tnx.mods.ann.state; self.got, self.f, self.mods = self.all.object, self.all.api, tnx.mods")...),
		"an old view":         append(giver("if tnx.tick == 2 then self.object = setmetatable({}, Class) end"), taker("self.got = tnx.mods.ann.state.object")...),
		"a system": append(giver(""), "bob/mod.toml", "system.tag = { with = ['Transform'], script = 'tag.lua' }", "bob/main.lua", "return {}",
			"bob/tag.lua", "local Tag, all = {}, {}; return { update = function(self) self.state.tag = setmetatable({}, Tag); all[self] = self.state end }"),
	} {
		t.Run(name, func(t *testing.T) {
			o := mods(files...)
			app := world(t, o)
			step(t, app, 3)
			o.Save = saveOf(t, app)
			loaded := world(t, o)
			step(t, app, 1)
			step(t, loaded, 1)
			if loaded.Checksum() != app.Checksum() {
				t.Error("the loaded world differs")
			}
		})
	}
	// An edit that ends the link is no corruption.
	loadChanged(t, mods(append(giver(""), listener...)...), mods(append(giver(""), "bob/main.lua", "return {}")...), "mod bob holds something of mod ann")
}
