package tilemap_test

import (
	"fmt"
	"testing"

	"github.com/tnxrun/tnx/framework"
)

func TestAReloadAppliesEditsToObjects(t *testing.T) {
	const definitions = manifest + `
		[component.CThing]
		tier = "temporal"
		fields = { Age = "i32", Speed = "i32", Friend = "entity" }
		[component.CTag]
		tier = "static"
		fields.Tag = "i32"
		[entity.Thing]
		components = ["CTransform", "CThing", "CTag"]
		script = "thing.lua"
		[entity.Other]
		extends = "Thing"
		[entity.Spark]
		components = ["CVisualTransform"]`
	object := func(id int, class string, x int, properties string) string {
		return fmt.Sprintf(`<object id="%d" type=%q x="%d"><properties>%s</properties></object>`, id, class, 16*x, properties)
	}
	const friend, route = `<property name="Thing.Friend" type="object" value="5"/>`, `<property name="route" type="object" value="7"/>`
	level := func(objects, check string) files {
		return files{"mod.toml": definitions, "level.tmx": mapOf(1, 1, "<objectgroup>"+objects+"</objectgroup>"), "thing.lua": `return {
			on_spawn = function(self)
				self.state.spawns = (self.state.spawns or 0) + 1
				self:every(1/60, function() self.Thing.Age = self.Thing.Age + 1 end)
			end }`, "main.lua": `
			local function at(x) for e in tnx.each("Thing") do if e.Transform.PosX == x then return e end end end
			return {
				on_start = function(self) self.held = at(2) at(8):destroy() at(9):destroy() end,
				update = function(self) if tnx.tick == 12 then ` + check + ` end end,
			}`}
	}
	before := object(1, "Thing", 1, friend) + object(2, "Thing", 2, `<property name="Thing.Speed" value="3"/>`) + object(3, "Thing", 3, "") + object(5, "Thing", 5, "") +
		object(6, "Thing", 6, route) + object(7, "", 7, "") + object(8, "Thing", 8, "") + object(9, "Thing", 9, "") + object(10, "Spark", 0, "") + object(11, "Spark", 0, "")
	after := object(4, "Thing", 4, "") + object(1, "Thing", 1, friend) + object(2, "Thing", 20, `<property name="Tag.Tag" value="7"/>`) + object(5, "Other", 5, "") +
		object(6, "Thing", 6, route) + object(7, "", 70, "") + object(8, "Thing", 8, "") + object(9, "Thing", 90, "") + object(10, "Spark", 10, "")
	const check = `
		assert(at(1).Thing.Age > 9 and at(1).state.spawns == 1, "an untouched one keeps its state")
		assert(at(20) == self.held and self.held.state.spawns == 2, "a moved one is the same entity")
		assert(self.held.Thing.Speed == 0 and self.held.Tag.Tag == 7 and self.held.Thing.Age <= 2, "it starts over, with one timer")
		assert(not at(3) and at(4), "one goes and one comes")
		assert(at(5):is("Other") and at(1).Thing.Friend == at(5), "a link follows a change of class")
		assert(at(6).state.spawns == 2, "a route is a part of its user")
		assert(not at(8) and at(90), "a destroyed one comes back only if it is edited")
		assert(tnx.count("Thing") == 6)`
	reload := func(g game, given files) game {
		save, _ := g.saved()
		save.Former = g.Game()
		return start(t, given, framework.Options{Save: save})
	}
	first := start(t, level(before, ""), framework.Options{})
	first.step(10)
	g := reload(first, level(after, ""))
	g = reload(g, level(after, check)) // No tick has applied the first edit yet.
	g.step(2)
	spark, err := g.Game().Mods[0].Entity("Spark")
	must(t, err)
	if n := g.Type(spark).Len(); n != 1 {
		t.Errorf("there are %d sparks", n)
	}
	sum := g.Checksum()
	must(t, g.Rewind(10))
	g.step(2)
	if g.Checksum() != sum {
		t.Error("redoing the edit's tick gives another world")
	}

	save, _ := first.saved()
	start(t, level(after, `assert(at(2) and at(3) and not at(4), "loading a save applies no edit")`), framework.Options{Save: save}).step(2)
}
