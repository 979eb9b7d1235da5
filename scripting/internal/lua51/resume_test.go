package lua51_test

import (
	"fmt"
	"strings"
	"testing"
)

// resumeClass has constants of each kind. p is inlined, so that the frame's own instruction makes the write, and q is not.
const resumeClass = vectorClass + `
local K, T, LIST = 1, {a = 1, b = 2}, {10, 20, 30}
G = 100
local function spy(v, w) out(v, rawequal(v, w)) return 0 end
local function get() return K, T.a end
local function see(v, w) return v.x end
local function p(x) if due() then CHANGE end return x end
local function q(...) p() return ... end
local O = setmetatable({}, {
  __index = function(_, key) return p(K) end, __newindex = function() p() end, __call = function(_, x) return p(x) end,
  __add = function() return p(K) end, __unm = function() return p(K) end, __concat = function() return p(K) end,
  __lt = function() return p(K) > 1 end, __le = function() return p(K) > 1 end,
})
local function step(_, i) if p(i) < 3 then return i + 1, K end end
local function deep(n) if n == 0 then return p(K) end return K + deep(n - 1) + K end
local function hop(n) if p(n) == 0 then return get() end return hop(n - 1) end
local function pair(c) if p(c) then return K, new(K, 2) end return G, new(1, K) end
`

// everything writes a constant of each kind.
const everything = `K, G, T.a, T.b, T.c, LIST[2], LIST[4], V.w, math.floor, see = 2, 200, 3, nil, 4, 21, 40, 8, math.ceil, spy ` +
	`get = function() return 7, 8, 9 end V.__add, V.dot = V.__sub, spy`

const ampleBudget = 1_000_000

// checkResumption runs the body of a function twice, with the change made at each moment in turn.
func checkResumption(t *testing.T, change, body string) {
	t.Helper()
	src := strings.Replace(resumeClass, "CHANGE", change, 1) + "local function run(k, ...)\n" + body +
		"\nend\nreturn function() out(pcall(run, 1, 5, 6)) out(pcall(run, 3)) end"
	resumed, quiet := compareMoments(t, src, ampleBudget, 1000)
	if all := strings.Join(quiet.lines, "\n"); resumed == 0 || strings.Contains(all, "m.lua:") {
		t.Errorf("%.200s: %d frames were resumed, and with no write it gives\n%s", body, resumed, all)
	}
}

func TestAFunctionGoesOnAfterAConstantIsWritten(t *testing.T) {
	for _, body := range []string{
		`return K + p(K) * G + q(T.a) + K + math.floor(p(1.5)) + math.floor(1.5), #LIST`,
		`return {K, p(K), K, x = G, y = p(G), [K] = q(K), get()}`,
		`local t = {x = K, y = p(K), z = q(K), w = K} return see(t), t.y, t.z, t.w`,
		`local t, a, b = {}, K, G a, t[K], t[p(K) + 5], b = p(b), K, q(G), a return a, b, t`,
		`return K .. p(K) .. O .. K, O + K + K, -O + K, O.x + K, O(K) + K`,
		`O.x = K if O < O or p(K) > 1 and not (O <= O) then return K else return G end`,
		`return p(K) > 1 and K or G, p(false) or T.b or K, K == p(K)`,
		`local n = 0 while p(n) < 2 + K do n = n + 1 out(K) end repeat local m = n n = n - K until p(m) < K return n`,
		`local n = 0 repeat n = n + 1 out(K) until O < O or n > 2 while not (O < O) and n > 0 do n = n - 1 out(G) end`,
		`for i = p(K), q(K) + 1 do for j = 1, 2 do out(K, i, j) if p(j) == K then break end end out(G) end return K`,
		`for i, x in ipairs(LIST) do for key, y in pairs(T) do out(i, x, key, p(y), K) end end return K`,
		`for _, x in ipairs(LIST) do if p(x) > 20 then return K, x end out(x) end return G`,
		`for i, x in step, nil, 0 do out(i, x, K) end for _ in step, nil, 1 do end return K`,
		`local fs = {} for i = 1, 3 do local n = K fs[i] = function() return n + p(K) + K end p() end return fs[1](), fs[3]()`,
		`local t = {3, 1, 2} table.sort(t, function(a, b) return p(a) + K < b + K end) return t, K`,
		`return K, pcall(function() p() error(K, 0) end), K, (("ab"):gsub(".", function() return p(K) .. K end))`,
		`return deep(3), K, hop(2)`,
		`local n = 0 local function r() n = n + 1 if n == 90 and k == 1 then p() end return K + r() end return (pcall(r)), n, K`,
		`out(K, pair(k > 1)) out({pair(true)}) out(select("#", pair(false))) return pair(k)`,
		`out(K, p(K), ...) return K, select("#", q(...)), ...`,
		`local a = new(k, K) local b, c = a, a + a p() b.x = 5 return see(a, b), see(c, a), a.w, (a + c).x`,
		`local a, b = new(k, 1), new(2, 2) local c = k > 1 and a or b p() return see(c, a), see(c, b), c:dot(a)`,
		`local a = new(k, 1) local b = a for i = 1, 3 do p() see(a, b) b = a a = a + new(p(i), K) end return a.x, b.y`,
		`local a, b = new(k, 1), new(k, 1) local c, d = longer(a, b) return see(c, p(a)), see(d, p(a)), see(a, b)`,
		`local a = built(p(k), q(2)) a.x = p(a.y) a.y = a.y + K return see(a), a:length()`,
		`local n, v = pair(k > 1) return n, see(v), (new(p(1), p(2)) + new(p(3), K)):unpack()`,
		`local sum = 0 for i = 1, 40 do sum = sum + K * T.a + math.floor(i / 3) if i % 13 == 0 then p() end end return sum`,
	} {
		t.Run("", func(t *testing.T) { checkResumption(t, everything, body) })
	}
}

func TestACallHandlerIsFoundAfterTheArguments(t *testing.T) {
	const change = `getmetatable(V).__call = function(_, ...) return {x = select("#", ...), y = ...} end`
	for _, call := range []string{`V(p(1), 2)`, `V(1, 2, p(3))`, `V(1, q(2, 3, 4))`, `V(p(1), ...)`, `V(pair(k > 1))`} {
		t.Run("", func(t *testing.T) { checkResumption(t, change, "local v = "+call+" return v.x, v.y") })
	}
}

// The first attempt takes v for a record, and so V.unpack for a constant. The last does not.
func TestResumptionSurvivesAWriteThatOnlyAnEarlierAttemptSaw(t *testing.T) {
	checkResumption(t, "V.unpack = V.unit K = 2", `local v = new(k, 2) v:unpack() out(v) p() return K, new(K, 1):length()`)
}

func TestARecordKeepsTheOrderOfItsKeys(t *testing.T) {
	for _, body := range []string{
		`local v = {} if k > 1 then v.x = 1 v.y = 2 else v.y = 2 v.x = 1 end`,
		`local v = {x = ..., y = 2} v.x = 1`,
		`local v = {} v.x = ... v.y = 2 v.x = 1`,
		`local v = {x = 1, y = 2} v.x = nil p() v.x = 3`,
		`local v = {x = 1, y = 2} v.x = ... p() v.x = 3`,
		`local v = {} for i = 1, 2 do if i > 1 then v.x = 1 end v.y = 2 end`,
	} {
		t.Run("", func(t *testing.T) { checkResumption(t, "see = spy", body+" p() return see(v)") })
	}
}

// Constants take no registers until the function is resumed.
func TestAResumedFunctionHasEnoughRegisters(t *testing.T) {
	list := func(format string, n int) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
		}
		return strings.Join(items, ", ")
	}
	for _, n := range []int{30, 50, 60, 65, 70} {
		for _, body := range []string{
			fmt.Sprintf("local t, a = {}, 1 a = 2 p() %s = %s return t", list("T[K + #]", n), list("a", n)),
			fmt.Sprintf("local t, a = {}, 1 p() %s, t, a = %s return K", list("t[a]", n), list("a", n)),
			fmt.Sprintf("p() local %s = %s local v = new(K, 1) return pair(v.x), id(%s)", list("a#", 2*n), list("K", 2*n), list("K", n)),
		} {
			compareMoments(t, strings.Replace(resumeClass, "CHANGE", "K = 2", 1)+"return function() "+body+" end", ampleBudget, 10)
		}
	}
}
