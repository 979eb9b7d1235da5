package samebits

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// What a game's files can do besides if they have api 2. Code takes a constant for one only until
// it is first written, so there are many, and each file writes a few at moments of its own.

// ordinaryRules add to the others. A jolt passes a value through, and at some moments writes a constant.
var ordinaryRules = map[string]rule{
	"num": newRule(`K | L | GRAVITY | WIND | TUNE.a | (TUNE.b or 1) | TUNE.list[2] | (#TUNE.list) | me.GAIN | gear() | <jolt>(me, K)`, `
		<jolt>(me, <num>) | (K + <jolt>(me, <num>) + K) | sum(L, <jolt>(me, <num>), L) | Touchy[me] | (Touchy + me + K) | Touchy(me, <num>)
		Vec.new(K, <jolt>(me, <num>)):length() | (Vec.new(a, L) + Vec.new(<jolt>(me, b), K)).x | ({ x = K, y = <jolt>(me, a), z = K }).z`),
	"jolt": leaves(`jolt1 | jolt2 | jolt3`),
	"statement": newRule(`
		if <moment> then <write> end | a, b = <jolt>(me, b), K + GRAVITY | <real>, a = <jolt>(me, K) % 50, (a + WIND + L) % 99
		local p = Vec.new(a, K) local q = b > 9 and p or Vec.new(b, L) <jolt>(me) a = (p:dot(q) + q:length()) % 99
		local p = Vec.new(a, b) p.x = <jolt>(me, p.y) p.y = K p = p + p a = p:length() % 99`, `
		for _, x in ipairs(TUNE.list) do for i = 1, 2 do a = (a + <jolt>(me, x) * K) % 99 end <block> end
		for _, x in pairs(RATES) do b = (<jolt>(me, x) + b + L) % 99 end
		local p = Vec.new(a, 1) for i = 1, 2 do local q = p p = p + Vec.new(<jolt>(me, i), K) <block> a = q:dot(p) % 99 end`),
	"moment": leaves(`(tnx.tick == <tick> and me.id % 5 == 2) | (tnx.tick >= <tick> and me.id % 13 == 7) | (tnx.tick > <tick> and me:random() < 0.05)
		(tnx.tick >= <tick> and tnx.input.pressed("fire") and me.id % 3 == 0) | (tnx.tick >= <tick> and me.Body.X == 3)`),
	"tick":  leaves(`1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10`),
	"small": leaves(`(me.id % 9) | (tnx.tick / 4) | 3`),
	"write": leaves(`K = <small> | K = <small> | L = <small> | K, L = L, K | GRAVITY = <small> | rawset(_G, "WIND", <small>) | shiftGear(<small>)
		TUNE.a = <small> | TUNE.b = <small> | TUNE.list[2] = <small> | TUNE.list[4] = <small> | TUNE.list = { 4, <small> } | table.sort(TUNE.list)
		setmetatable(TUNE, { __index = { b = <small> } }) | SPEED.green = <small> | RATES.fly = <small> | RATES.run = nil
		NEXT.red = "blue" | STEPS[3] = 2 | SQUARES[<tick>] = nil
		math.floor = math.ceil | math.sin = math.cos | math.sqrt = math.abs | function clamp(x) return x % 9 end | function swap(x, y) return x, y, 1 end
		function Vec:length() print(show(self)) return self.y or 0 end | function Vec.dot(p, q) p.x = 1 return rawequal(p, q) and 2 or q.x end
		function Vec.__add(p, q) q.y = p.x return q end | function Vec.new(x, y) return setmetatable({ y = y, x = x }, Vec) end
		function Vec.__index(p, key) return rawget(Vec, key) end | function Vec.__newindex(p, key, v) rawset(p, key, v) end
		getmetatable(Touchy).__call = function(_, _, x) return x + 1 end | getmetatable(Touchy).__index = function() return L end
		S.GAIN = <small> | S.GAIN = <small> | function S:scaled(x) return x + K end | S.note = S.spare
		S.update = S.spare | S.post_physics = S.post_physics and S.spare | S.on_destroy = nil`),
}

// ordinaryFeatures are as features.
var ordinaryFeatures = map[string]string{
	"iterator":   `for i in counting, me, 0 do a = (a + i * K) % 99 <block> end`,
	"comparator": `local u = { 3, a, 1 } table.sort(u, function(x, y) return <jolt>(me, x) < y end) a = (u[1] + K + L) % 99`,
	"protected":  `print(K, pcall(function() <jolt>(me) if <bool> then error(L, 0) end return K end), K, L)`,
	"recursion":  `a = (deep(me, 2) + K + hop(me, 2) + L) % 99`,
	"loops":      `local n = 0 while <jolt>(me, n) < 2 do n = n + 1 repeat b = (b + K) % 99 until <jolt>(me, true) <block> end`,
	"list":       `print(show({ K, <jolt>(me, L), x = K, [L] = GRAVITY, swap(K, <jolt>(me, WIND)) }))`,
	"object":     `local o = kept(me).o or Vec.new(a, K) kept(me).o = o + Vec.new(1, <num> % 9) a = o:length() % 99 KEPT[o] = nil KEPT.last = o`,
	"counter":    `local n = a KEPT.count = KEPT.count or function(x) n = (n + x + K) % 99 return n, me end print(KEPT.count(b))`,
	"dead":       `table.insert(KEPT, me) for _, e in ipairs(KEPT) do if not e:alive() then print(e.id, e.type, pcall(function() return e.Body.X end)) end end if #KEPT > 6 then table.remove(KEPT, 1) end`,
	"alias":      `local body = KEPT.body KEPT.body = me.Body print(pcall(function() body.Y = a return body.X end))`,
	"walk":       `KEPT.each = KEPT.each or tnx.each(<query>) local e = KEPT.each() print(e) if not e then KEPT.each = nil end`,
	"later":      `if fuel() then me:after(me.id % 3 / 60, function(me, x) a = (a + x + K) % 99 <block> end, b) end`,
	"repeated":   `if fuel() then local n, timer = 0 timer = me:every(0.02, function(me) n = n + <jolt>(me, 1) print(n, K) if n > 2 then tnx.cancel(timer) end end) end`,
	"deferred":   `if fuel() then me:defer(function(me, p) a = (a + p:length()) % 99 <block> end, Vec.new(a, L)) end`,
}

var (
	allFeatures          = merged(features, ordinaryFeatures)
	ordinaryFeatureNames = slices.Sorted(maps.Keys(ordinaryFeatures))
)

func merged(a, b map[string]string) map[string]string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}

const ordinaryLibrary = `
GRAVITY, WIND, RATES, KEPT = 9.5, -1, { walk = 1, run = 2.5, fly = 4 }, {}
local ratio = 2
function gear() return ratio end
function shiftGear(to) ratio = to end
function live(e) return e and e:alive() and e or nil end
function kept(e) e.state.kept = e.state.kept or {} return e.state.kept end
function Vec.dot(p, q) return p.x * q.x + p.y * q.y end
`

// ordinaryHeader starts each script.
const ordinaryHeader = `local K, L, TUNE, Touchy = 2, 0.5, { a = 1, list = { 3, 1, 2 } }, {}
function S:spare() print("spare", K) end
local function jolt1(me, x) if <moment> then <write> end return x end
local function jolt2(me, x) if <moment> then <write>; <write> end return x end
local function jolt3(me, x) if not <moment> then return x end <write>; <write>; <write> return x end
setmetatable(Touchy, {
  __index = function(_, me) return jolt1(me, K) end, __add = function(_, me) return jolt2(me, L) end,
  __call = function(_, me, x) return jolt3(me, x) end,
})
local function counting(me, i) if jolt1(me, i) < 2 then return i + 1 end end
local function deep(me, n) if n == 0 then return jolt2(me, K) end return K + deep(me, n - 1) + L end
local function hop(me, n) if jolt3(me, n) == 0 then return K end return hop(me, n - 1) end
`

// addOnManifest is for a mod whose hooks are stacked on those of the game, and share its entities' state.
const addOnManifest = `
[mod]
name = "addon"
main = "main.lua"
depends = { m = "*" }
[settings]
gain = 0.75
[patch."m:Ant"]
script = "ant.lua"
[patch."m:Bee"]
script = "bee.lua"
`

// addOnFolder leads from a mod's files to those of its add-on.
const addOnFolder = "../addon/"

// ordinary gives a mod api 2.
func ordinary(manifest string) string {
	return strings.Replace(manifest, "[mod]\n", "[mod]\napi = 2\n", 1)
}

// addOn gives a game one of the other version.
func (w *gameWriter) addOn(m mod) {
	w.ordinary = !w.ordinary
	for name, text := range (mod{
		"mod.toml": w.manifest(addOnManifest),
		"lib.lua":  w.library(),
		"main.lua": `require("lib") ` + w.script(fmt.Sprintf(gameStart, 5, 20), w.method("ring(a)"+anyone, scalarCode, 1)),
		"ant.lua":  w.script(w.method("update(dt) super.update(self, dt)"+own, wideCode, 2)),
		"bee.lua":  w.script(gameMethods, w.method("update(dt) super.update(self, dt)"+own, scalarCode, 2)),
	}) {
		m[addOnFolder+name] = text
	}
}
