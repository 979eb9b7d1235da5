package samebits

// The grammar of whole games. Every function starts with the same locals in scope: the
// entity me, the numbers a and b, and the table t, which may be plain or state. A rule
// that wants other values for them declares them again.

// wideRules make code that a wide program can run, but for what is in an <exit>.
var wideRules = map[string]rule{
	"real":  leaves(`me.Body.X | me.Body.Y | me.Body.F | me.Transform.PosX | me.Transform.PosY`),
	"const": leaves(`0 | 1 | 2 | 3 | (-1) | 0.5 | (-0.3) | 7.25 | 40 | tnx.settings.gain`),
	"order": leaves(`< | <= | > | >= | == | ~=`),
	"enum":  leaves(`"red" | "green" | "blue" | me.Body.E | NEXT[me.Body.E]`),
	"index": newRule(`(me.id % 9) | (me.Body.I % 90) | (tnx.tick % 4 + 1) | 1 | 2`, `math.floor(<num> % 7) | (<num> % 3)`),
	"num": newRule(`a | b | a | <real> | <real> | me.Body.I | <const> | me.id | tnx.tick | tnx.time | tnx.state.level`, `
		(<num> + <num>) | (<num> - <num>) | (<num> * <num>) | (<num> * <const>) | (<num> / (math.abs(<num>) + 1)) | (<num> % 5) | (- <num>)
		math.floor(<num>) | math.ceil(<num>) | math.min(<num>, <num>) | math.max(<num>, <num>) | math.sin(<num>) | (<num> ^ 2)
		math.max(-9, math.min(1 / (0 * <num>), 9)) | (<bool> and <num> or <num>) | me:random() | me:random(6) | me:scaled(<num>) | me.GAIN
		<gather> | <gather> | <gather> | tnx.input.axis("steer") | tnx.input.axis("steer", 2) | (#tnx.state.list) | (#tnx.state.crew)
		sum(<num>, swap(<num>, <num>)) | (swap(<num>, <num>)) | relay(<num>) | clamp(<num>) | SPEED[<enum>] | (function(x) return x + <num> end)(<num>)`),
	"gather": leaves(`(tnx.state.list[<index>] or 0) | (tnx.state.list[<index>] or b) | tnx.state.path[me.id % 3 + 1].x | (SQUARES[<index>] or 1)
		(tnx.state.grid[me.id % 2 + 1][<index>] or 2) | (tnx.state.costs[me.Body.E] or 3) | (tnx.state.bag[<index>] and 1 or 0)`),
	"bool": newRule(`me.Body.B | tnx.state.flag | (<real> <order> <const>) | (me.id % 2 == 0) | (me.Body.E == <enum>) | me:alive()`, `
		(<num> <order> <num>) | (<num> <order> <num>) | (not <bool>) | (<bool> and <bool>) | (<bool> or <bool>) | me:is("Ant")
		tnx.input.down("fire") | tnx.input.pressed("fire") | (me.Body.T == tnx.state.leader) | (tnx.state.crew[<index>] == me)
		(tnx.state.crew[<index>] == nil) | (tnx.state.bag[<index>] == "red") | (tnx.state.mode == <enum>) | (me.Body.N == "red")`),
	"rare": leaves(`(me.id % 17 == tnx.tick % 17) | (me:random() < 0.04) | (me.id % 11 == 3 and <bool>) | (tnx.state.leader == me)
		(tnx.input.pressed("fire") and me.id % 7 == 0)`),
	"common": leaves(`(me.id % 2 == 0) | (tnx.tick % 5 == 4) | <bool>`),
	"statement": newRule(`
		<real> = <num> % 50 | <real> = <num> % 50 | <real> = (<real> + <const>) % 50 | me.Body.I = math.floor(<num> % 100) | a = <num> % 99 | a, b = b, <num> % 99
		me.Body.B = <bool> | me.Body.E = <enum> | me.Body.N = <enum> | local b = <num> % 99 | local body = me.Body body.X, body.Y = body.Y, <num> % 50
		local r = { x = <num>, y = a } r.y, r.x = r.x, r.y a = (r.x - r.y) % 99 | if <rare> then me:destroy() end | if <rare> then me:defer("note", 1) end
		me.Body.T = tnx.state.crew[<index>] | if <rare> then return end | <real> = (<real> + <gather>) % 50
		if <rare> then <replace> end a = (a + tnx.state.level + (tnx.state.list[me.id % 4 + 1] or 0)) % 99`, `
		if <bool> then <block> end | if <bool> then <block> else <block> end | for i = 1, 2 do local b = b + i <block> end
		for _, b in ipairs(STEPS) do if <bool> then break end <block> end
		if <rare> then <exit> end | if <rare> then <exit> end | if <rare> then <exit> end | if <rare> then <exit> else <block> end
		if <rare> then <shake> end | if <rare> then <shake> end | if <rare> then <shake> end | if <common> then <shake> end`),
	"replace": leaves(`tnx.state.list = { a, b, 3, me.id } | tnx.state.level = me.id % 9`),
	// A shake changes what the entities later in the sweep read.
	"shake": leaves(`tnx.state.level = <num> % 9 | tnx.state.list[<index>] = <num> % 9 | tnx.state.flag = not tnx.state.flag
		tnx.state.path = { { x = a }, { x = b }, { x = 3 } } | tnx.state.path[me.id % 3 + 1].x = a | tnx.state.costs[<enum>] = a
		tnx.state.leader = after(me) | tnx.state.mode = <enum> | table.remove(tnx.state.list, 1) | tnx.state.list[<index>] = nil
		after(me).Body.X = a | after(me).Body.I = 7 | after(me):destroy() | table.insert(tnx.state.crew, 1, after(me))
		if fuel() then tnx.spawn(me.type, { Body = { X = a, T = me } }) end`),
}

// scalarRules add to those, for code that need not be wide.
var scalarRules = map[string]rule{
	"num": newRule(`(#t) | size(t)`, `number(t[<key>]) | number(<state>[<key>]) | tnx.count(<query>) | math.random(9) | (<entity> or me).Body.X
		(Vec.new(<num>, b) + Vec.new(1, <num>)):length() | select("#", unpack(t)) | countdown(me.id % 5, <num>) | (#(a .. "x")) | ("1" + a) | number(me.state.n)`),
	"bool":  newRule(`(next(t) == nil)`, `(t[<key>] == <value>) | (<entity> == <entity>) | (Vec.new(a, 1) <order> Vec.new(b, 1)) | (t == <state>) | (type(<value>) == "number")`),
	"type":  leaves(`"Ant" | "Bee" | "Cow"`),
	"query": leaves(`<type> | "Animal" | { with = { "Body" } }`),
	"entity": leaves(`me | me.Body.T | after(me) | after(me) | tnx.first(<query>) | tnx.state.leader | tnx.state.crew[<index>]
		tnx.nearest(<query>, a, b, 0, 30, me)`),
	"state": leaves(`me.state | me.state | (<entity> or me).state | tnx.state.bag | tnx.state.bag | within(me.state) | within(tnx.state.bag)`),
	"key":   leaves(`<index> | <index> | #t + 1 | #t | "n" | "x" | <enum> | "k" .. me.id % 3 | true | me | after(me)`),
	"value": newRule(`a | <num> % 9 | nil | <bool> | <enum> | me | <entity>`, `<fresh> | <state>`),
	"fresh": newRule(`{} | { a, b, 3 } | { x = a, n = <value> } | range(70)`, `{ <value>, <value>, <value> } | { <value>, x = <value>, [<key>] = <value> } | { swap(a, b) }`),
	// These let one place in the code meet several kinds of value.
	"object": leaves(`me | after(me) | me.Body | after(me).Body | me.Transform | t | me.state | Vec.new(a, b) | { X = a } | { x = a, X = b } | SPEED | "text"
		(next(tnx.state.seen) or me) | setmetatable({}, { __index = me.Body, __newindex = me.Body })`),
	"member": leaves(`X | x | id | state | Body | GAIN | length | T | E`),
	"callee": leaves(`ipairs | setmetatable | table.insert | me.alive | swap | math.min | setmetatable({}, { __call = swap })`),
	"fault": leaves(`error("stop " .. a) | error({ code = a }) | blame(a) | a = t.none.x | a = a + t | a = me.Body.Nope | me.Body.I = 0.5 | me.Body.X = 0 / 0
		me.Body.E = "pink" | me:nope() | SPEED.red = 1 | total = a | tnx.state.bag.f = print | t[nil] = 1 | a = a < "1" | a = "x" .. t | tnx.spawn("Nope")
		assert(a < 0, "negative") | a = math.floor(t) | for i = 1, t do end | a = Vec.new(a, nil):length() | a = relay(nil) | tnx.input.down("nope")
		local u = { 1 } me.state.u = u u[1] = 2 | a = next(tnx.state.seen).Body.X`),
}

// features are the statements of scalar code. A game notes in its state those that it has run.
var features = map[string]string{
	"other":     `local me = <entity> if me then <block> end`,
	"write":     `local other = <entity> if other then other.Body.X, me.Body.T = <num> % 50, other end`,
	"each":      `local n = 0 for me in tnx.each(<query>) do n = n + 1 if n > 2 then break end <block> end`,
	"near":      `for i, me in ipairs(tnx.near(<query>, a % 50, b % 50, 0, 12, me)) do if i > 2 then break end <block> end`,
	"spawn":     `if fuel() then local me = tnx.spawn(<type>, { Body = { X = a, T = me }, Transform = { PosX = { min = 0, max = 50 } } }) <block> end`,
	"cosmetic":  `if fuel() then tnx.spawn("Puff", { Look = { X = a, I = me.id } }) end`,
	"destroy":   `local other = <entity> if other and fuel() then other:destroy() end`,
	"method":    `local other = <entity> if other and fuel() then a = number(other:poke(<num> % 9, me)) end`,
	"defer":     `if fuel() then me:defer("poke", <num> % 9, <entity>) end`,
	"timer":     `if fuel() then me:after(me.id % 3 / 60, "poke", a, <entity>, <value>) end`,
	"every":     `if fuel() then tnx.cancel(me.state.timer ~= nil and number(me.state.timer) or nil) me.state.timer = me:every(0.03, "note", a) end`,
	"event":     `if fuel() then tnx.emit("ping", me, <num> % 9, t) end`,
	"state":     `local t = <state> <block> <block>`,
	"plain":     `local t = <fresh> <block> <block> print(show(t))`,
	"store":     `t[<key>] = <value>`,
	"swap":      `t[1], t[<key>], a = t[2], <value>, b`,
	"insert":    `table.insert(t, <value>) table.insert(t, <index> - <index> % 1, <value>)`,
	"remove":    `a = number(table.remove(t, me.id % 3)) table.remove(t)`,
	"sort":      `table.sort(t, function(x, y) return number(x) <order> number(y) end)`,
	"prune":     `for k, v in pairs(t) do if number(v) % 3 == tnx.tick % 3 then t[k] = nil end end`,
	"ipairs":    `for i, v in ipairs(t) do if i > 3 then break end local b = number(v) % 99 <block> end`,
	"crew":      `local crew = tnx.state.crew print(table.remove(crew, me.id % 4), show(crew)) table.sort(crew, function(x, y) return number(x) > number(y) end)`,
	"remember":  `tnx.state.seen[me] = a table.insert(tnx.state.crew, me)`,
	"stale":     `for e in pairs(tnx.state.seen) do if not e:alive() then print(e, pcall(function() return e.Body.X end)) tnx.state.seen[e] = nil end end`,
	"closure":   `local function step(x) a = (a + x) % 99 <block> return b end b = number(step(1)) + number(step(<num> % 9))`,
	"closures":  `local fs = {} for i = 1, 2 do local n = i + a fs[i] = function() n = n + me.Body.X return n end end a = (fs[1]() + fs[2]() * fs[1]()) % 99`,
	"metatable": `local p = setmetatable({}, { __index = t, __newindex = function(_, k, v) t[k] = v end }) p[<key>] = <value> a = number(p[<key>]) % 99`,
	"inherit":   `local base = { x = a } local o = setmetatable({}, { __index = base }) for i = 1, 3 do b = (b + o.x) % 99 if <bool> then o.x = i else base.x = b end end`,
	"members":   `for _, o in ipairs({ <object>, <object>, <object> }) do print(pcall(function() local was = o.X o.X = <value> return was, o.X end)) end`,
	"reads":     `for _, o in ipairs({ <object>, <object>, <object> }) do print(pcall(function() return show(o.<member>) end)) end`,
	"callees":   `for _, f in ipairs({ <callee>, <callee>, <callee> }) do local u = { 1 } print(pcall(function() f(u, Vec) return show(u), (f(me)) end)) end`,
	"varargs":   `a = number((function(b, ...) local t = { ... } <block> return select("#", ...) end)(<num> % 9, <value>, swap(a, b)))`,
	"tail":      `a = number((function(me) <block> return me:scaled(<num>) end)(me)) % 99`,
	"while":     `local n = 0 while n < 2 and <bool> do n = n + 1 <block> end repeat local stop = n > 1 n = n + 1 until stop`,
	"pcall":     `print(pcall(function() <block> if <bool> then <fault> end return a end))`,
	"xpcall":    `print(xpcall(function() <fault> end, function(e) return type(e) == "table" and e.code or e end))`,
	"print":     `print(me, <num>, <bool>, show(<value>), tnx.input.pointer().x)`,
}

// cosmeticStatements are those that a cosmetic entity may run, where another would exit.
const cosmeticStatements = `print(me, a, me.Look.X, math.random(9)) | me.state.n = a me.state[#me.state + 1] = tnx.first("Ant") print(show(me.state))
	print(pcall(function() tnx.state.level = a end)) | print(pcall(function() tnx.first("Animal").Body.X = a end)) | me:after(0, "note", a)
	print(tnx.count("Puff"), pcall(tnx.spawn, "Ant"))`
