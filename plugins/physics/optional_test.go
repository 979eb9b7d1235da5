package physics_test

import (
	"bytes"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

const optionalTOML = `
mod = { name = "scene", main = "main.lua", api = 2 }
entity.Crate = { components = ["CTransform"], optional = ["CJoltBody"] }
entity.Item = { optional = ["CTransform", "CJoltBody", "CRigidBody"] }
[[spawn]]
entity = "Crate"
set = { Transform.PosY = -0.5, JoltBody = { Motion = "static", ShapeHalfExtentX = 9, ShapeHalfExtentZ = 9 } }
`

func TestAnEntityIsABodyWhileItHasOne(t *testing.T) {
	s := openScene(t, `
mod = { name = "scene", main = "main.lua", api = 2 }
entity.Crate = { components = ["CTransform"], optional = ["CJoltBody"] }`, `
local floor, crate
return { on_start = function()
  floor = tnx.spawn("Crate", { Transform = { PosY = -0.5 }, JoltBody = { Motion = "static" } })
  crate = tnx.spawn("Crate", { Transform = { PosY = 2 } })
end, update = function()
  local y, hit = crate.Transform.PosY, tnx.physics.raycast{ origin = { 0, 9, 0 }, dir = { y = -1 } }
  if tnx.tick == 60 then
    assert(y == 2 and hit.entity == floor)
    crate:add("JoltBody")
  elseif tnx.tick == 240 then
    assert(math.abs(y - 0.5) < 0.02 and hit.entity == crate)
    floor:remove("JoltBody")
  end
end }`, "tick_rate=60", nil)
	s.run(5)
	s.near("the height after a second's fall", s.position(1).Y, 0.5-gravity/2, 0.1)
}

// Components come and go before and after each step.
const flicker = `
local all = {}
local function change()
  local e, name = all[math.random(#all)], ({ "JoltBody", "JoltBody", "RigidBody", "Transform" })[math.random(4)]
  if e.type == "Crate" then name = "JoltBody" end
  if e:has(name) then e:remove(name)
  elseif name == "Transform" then e:add(name, { PosX = math.random(-3, 3), PosY = 3 })
  else e:add(name) end
end
return {
  on_start = function()
    for i = 1, 6 do all[i] = tnx.spawn(i % 2 == 0 and "Crate" or "Item", { Transform = { PosX = i / 2, PosY = i }, JoltBody = {} }) end
  end,
  pre_physics = function() if math.random(3) == 1 then change() end end,
  post_physics = function() if math.random(3) == 1 then change() end end,
}`

func TestQueriesRedoingAndSavingDoNotShowInOptionalBodies(t *testing.T) {
	open := func(save *framework.Save) *scene { return openScene(t, optionalTOML, flicker, "tick_rate=60", save) }
	plain, queried, rewound, saved := open(nil), open(nil), open(nil), open(nil)
	for tick := range 1500 {
		for _, s := range []*scene{plain, queried, rewound, saved} {
			must(t, s.Step())
		}
		queried.physics.Overlap(nil, geom.Vec{}, 1, physics.Filter{})
		if oldest, newest := rewound.Window(); tick%3 == 0 {
			must(t, rewound.Redo(max(oldest, newest-1-newest%7)))
		}
		if tick%37 == 0 {
			var file bytes.Buffer
			must(t, saved.Save(&file))
			save, err := framework.ReadSave(&file, "memory")
			must(t, err)
			saved = open(save)
		}
		for name, s := range map[string]*scene{"querying": queried, "redoing": rewound, "saving": saved} {
			if s.Checksum() != plain.Checksum() {
				t.Fatalf("at tick %d, %s gives %+v", s.Tick(), name, plain.Compare(s.App))
			}
		}
	}
}
