-- It keeps every kind of value and object, and checks them all in every tick.
local Tools = require("barn:tools")
local Zoo = {}

local Animal = {}
Animal.__index = Animal
function Animal:speak() return self.name .. "!" end

local KINDS = { cat = { legs = 4 }, hen = { legs = 2 }, dodo = true, [Animal] = {} }
local CAT = KINDS.cat
local ticks, fired, list = 0, 0, { "a", "b" }

local function counter(n)
  return function() n = n + 1; return n end, function() return n end
end
local bumpLoaded = counter(0)

local function keys(t)
  local all = {}
  for key in pairs(t) do all[#all + 1] = (type(key) == "string" or type(key) == "number") and key or type(key) end
  return table.concat(all, " ")
end

function Zoo:on_start()
  self.scalars = { 0.1, 1 / 0, 0 / 0, "", "\0\255", true, false, [true] = 1, [2.5] = 2 }
  self.ring = { next = {} }
  self.ring.next.next, self.same = self.ring, self.ring
  self.bump, self.peek = counter(0)
  self.tom = setmetatable({ name = "Tom", kind = CAT, notes = KINDS[Animal] }, Animal)
  self.order = { z = 1, [self.ring] = 2, a = 3, [self.peek] = 4, [100] = 5 }
  self.holes = { 1, 2, 3, 4 }
  self.holes[2] = nil
  self.cat, self.ghost = tnx.spawn("Cat"), tnx.spawn("Cat")
  self.place, self.byEntity = self.cat.Transform, { [self.ghost] = "gone" }
  setmetatable(self.cat.state, Animal).name = "Kit"
  self.ghost:destroy()
  self.bales, self.me = tnx.mods.barn.state.bales, self
  self.builtins = { math.floor, tnx.count, self.cat.alive, ("").rep, require("bit").band }
  self.letters = ("ab"):rep(200):gmatch(".")
  self.sizes, self.add, self.crate = Tools.SIZES, Tools.adder(2), Tools.crate()
  self.long = { ("x"):rep(300), ("x"):rep(300) }
  self:every(1 / 128, function(zoo, ring) fired = fired + (zoo.ring == ring and 1 or 0) end, self.ring)
  KINDS.dodo, KINDS.hen.legs, KINDS.emu, list[3], keeper = nil, 1, {}, "c", "Ann"
  setmetatable(KINDS.hen, Animal)
  tnx.spawn("Spark")
end

function Zoo:update()
  ticks = ticks + 1
  assert(ticks == tnx.tick and bumpLoaded() == ticks and keeper == "Ann", "variables")
  assert(self.bump() == ticks and self.peek() == ticks, "shared upvalues")
  local s = self.scalars
  assert(s[1] == 0.1 and s[2] == 1 / 0 and s[3] ~= s[3] and s[4] == "" and s[5] == "\0\255", "scalars")
  assert(s[6] == true and s[7] == false and s[true] == 1 and s[2.5] == 2 and self.long[2] == ("x"):rep(300), "more scalars")
  assert(self.ring.next.next == self.same, "cycles and sharing")
  assert(self.tom:speak() == "Tom!" and self.cat.state:speak() == "Kit!", "metatables")
  assert(self.tom.kind == KINDS.cat and self.tom.notes == KINDS[Animal], "what loading made")
  assert(keys(KINDS) == "cat hen table emu" and KINDS.hen.legs == 1 and getmetatable(KINDS.hen) == Animal and #list == 3, "patches")
  assert(keys(self.order) == "z table a function 100" and self.order[self.peek] == 4, "order")
  assert(#self.holes == 4 and keys(self.holes) == "1 3 4", "holes")
  assert(not self.ghost:alive() and self.ghost.type == "Cat" and self.byEntity[self.ghost] == "gone", "dead entities")
  self.place.PosX = ticks
  assert(self.cat.Transform.PosX == ticks, "aliases")
  assert(self.bales[1] == ticks and not pcall(function() self.bales[1] = 0 end) and self.me == self, "views")
  local b = self.builtins
  assert(b[1] == math.floor and b[2]("Cat") == 1 and b[3](self.cat) and b[4]("a", 2) == "aa" and b[5](6, 3) == 2, "builtins")
  assert(self.letters() == (ticks % 2 == 1 and "a" or "b"), "gmatch")
  assert(ticks == 1 or self.cats() == self.cat and self.cats() == nil, "tnx.each")
  self.cats = tnx.each("Cat")
  assert(self.sizes == Tools.SIZES and self.add(1) == 3 and self.crate[1] == "oats", "api 1 objects")
  assert(not pcall(function() self.sizes[1] = 0 end) and not pcall(function() self.crate.kilos = 0 end), "frozen tables")
  assert(fired >= ticks - 1 and fired <= ticks, "timers")
end

return Zoo
