package samebits

import "testing"

const vectorClass = `local V = {} V.__index = V ` +
	`local function new(x, y) return setmetatable({ x = x, y = y }, V) end ` +
	`function V.__add(a, b) if type(a) == "number" then return new(a + b.x, b.y) end return new(a.x + b.x, a.y + b.y) end ` +
	`function V.__mul(a, b) if type(a) == "number" then a, b = b, a end return new(a.x * b, a.y * b) end ` +
	`function V:limit(most) if self.x > most then return self * 0.5 end return self end`

// An edit to code with vectors costs only the entities that reach it.
func TestVectorsStayWide(t *testing.T) {
	for body, obstacles := range map[string]int{
		`p = dt + p + new(1, 2); p.y = 0`:                                         0,
		`p = p * dt; if p.x > 0 then p.x = 0 end`:                                 0,
		`for i = 1, 3 do p.x = p.x + 1; p = p + p end`:                            0,
		`p = p:limit(2); p.y = p.x`:                                               0,
		`m.B = type(m.B and p.x or "none") == "number"`:                           0,
		`if p.x > 3 then self.state.last = { p.x, rawequal(p, p) } end`:           2,
		`local q = p:limit(2); if m.B then q.y = 5 end; m.I = q.y > 0 and 1 or 2`: 1,
	} {
		m := modWith(vectorClass, "local m = self.Main; local p = new(m.X, m.Y)\n"+body+"\nm.X, m.Y = p.x % 9, p.y % 9")
		if hook := onlyHook(t, m); !hook.Wide || len(hook.Obstacles()) != obstacles {
			t.Errorf("%s: wide is %t, with %v", body, hook.Wide, hook.Obstacles())
		}
		if compare(t, m, population{seed: 1, count: 70, survivors: 70}, ways[:4])[0].failed() {
			t.Errorf("%s failed", body)
		}
	}
}
