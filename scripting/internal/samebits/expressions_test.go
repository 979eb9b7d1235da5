package samebits

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A generator writes Lua from a grammar. In a rule, <x> stands for an expansion of
// rule x. Each rule has one Lua type, so that a program has no error by accident.
type generator struct {
	*rand.Rand
	// reckless programs leave out some of the checks that prevent errors.
	reckless bool
	// plain programs have only the shapes with instructions of their own. Little
	// else then disturbs the special values that the fields start with.
	plain bool
	// locals holds the variables in scope, by the rule for their type.
	locals map[string][]string
	names  int
	inLoop bool
	// results is what a return statement gives in the current function.
	results string
}

// A rule's leaves end the recursion.
type rule struct{ leaves, branches []string }

func alternatives(text string) []string {
	return regexp.MustCompile(`\s*[|\n]\s*`).Split(strings.TrimSpace(text), -1)
}

func newRule(leaves, branches string) rule {
	return rule{alternatives(leaves), alternatives(leaves + "|" + branches)}
}

func leaves(text string) rule { return newRule(text, text) }

var grammar = map[string]rule{
	"part":  newRule(`self.Main | self.Look | self.Config`, `(<bool> and <part> or <part>)`),
	"any":   leaves(`<part> | <part> | <part> | self.Fixed`),
	"real":  leaves(`X | Y | Z | F | G`),
	"whole": leaves(`I | U`),
	"const": leaves(`0 | 1 | (-1) | 2 | 3 | 0.5 | (-0.25) | 0.1 | (-0.3) | 0.99999 | 7.5 | 100 | dt | (-0) | GRAIN | tnx.settings.gain`),
	"edge": leaves(`2^-16 | 2^-17 | 3*2^-17 | 2^-20 | 2^-21 | 2^-24 | 2^-99 | 2^-126 | 2^-149 | 2^-150 | 1e-320 | 2^20 | 32767.99999
		32768 | (-32768) | (-32768.00001) | 16777217 | 2147483646.5 | 2147483647 | (-2147483648) | 4294967295 | 2^99 | 3.4028234e38 | 1e39 | (-1e39)`),
	"power":   leaves(`0.5 | (-0.5) | 2 | (2^-8) | (2^-16) | (2^-17) | (2^-20) | (2^-21) | (2^-24) | (2^-29) | (2^30)`),
	"k":       leaves(`<const> | <const> | (<edge>)`),
	"uniform": leaves(`<k> | <k> | tnx.tick | tnx.time | tnx.state.wind | tnx.state.nest.depth | tnx.state.list[2] | (tnx.state.maybe or 4)`),
	"order":   leaves(`< | <= | > | >= | == | ~=`),
	"unary":   leaves(`abs | floor | ceil | sqrt | sin | cos | exp | abs | floor | sin | tan | asin | acos | atan | sinh | cosh | tanh | log | log10 | rad | deg`),
	"num": newRule(`<any>.<real> | <any>.<real> | <any>.<whole> | <uniform> | self.Transform.RotQy`, `
		(<num> + <num>) | (<num> - <num>) | (<num> * <num>) | (<num> / <num>) | (<num> % <num>) | (<num> ^ <num>) | (- <num>)
		(<num> + <k>) | (<num> - <num> * <k>) | (<k> - <num>) | (<num> / <k>) | (<num> ^ 2) | (<num> ^ 0.5) | (<num> % 3) | (1 / <num>)
		math.<unary>(<num>) | math.<unary>(<num>) | math.min(<num>, <num>) | math.max(<num>, <num>, <num>) | math.atan2(<num>, <num>)
		math.pow(<num>, <num>) | math.fmod(<num>, <num>) | math.max(pair(<num>, <num>)) | (<bool> and <num> or <num>) | (<maybe> or <num>)
		SPEED[<enum>] | (STEPS[<num>] or 9) | STEPS[#STEPS] | (BY_NAME[<name>] or 0) | (BY_NAME[tnx.state.mode] or 0) | sum(<num>, <num>) | sum(pair(<num>, 1))
		self:random() | self:random(6) | self:random(-3, 4) | (self.id % 7) | self:scaled(<num>) | self.LIMIT | sign(<num>) | math.pi
		(function(a) return a + <num> end)(<num>) | assert(<num>) | INHERITS.base | INHERITS.computed`),
	// Each operation has an instruction for each place that its operand can be in.
	"operand": leaves(`<any>.X | <any>.F | <any>.I | <uniform> | (<any>.<real> + 1) | (<any>.<real> * <any>.<real>) | math.ceil(<any>.Y) | <num>`),
	"operation": leaves(`(<operand> + <operand>) | (<operand> - <operand>) | (<operand> * <operand>) | (<operand> / <operand>)
		math.min(<operand>, <operand>) | math.max(<operand>, <operand>) | (<operand> <order> <operand> and <operand> or <operand>)`),
	"maybe": newRule(`tnx.state.maybe | nil | false`, `(<bool> and <num>) | (<bool> and <num>) | positive(<num>) | STEPS[<any>.I]`),
	"bool": newRule(`<any>.B | (<any>.<real> <order> <k>) | (<k> <order> <any>.<real>) | (<any>.<whole> <order> <k>) | (<any>.<real> > 0)
		tnx.state.flag | self:alive() | (<any>.E == <member>)`, `
		(<num> <order> <num>) | (<num> <order> <num>) | (not <bool>) | (<bool> and <bool>) | (<bool> or <bool>) | (<bool> == <bool>) | (not <maybe>)
		(<maybe> == <maybe>) | (<enum> ~= <enum>) | (<name> == <name>) | (<name> == <enum>) | (<entity> == <entity>) | (not <entity>) | true | false
		(tnx.state.mode == <enum>) | (tnx.state.gone == nil) | (tnx.state.mode == tnx.state.gone) | self:is("Base") | self:has("Velocity") | (<part> == <part>) | tnx.settings.on`),
	"member": leaves(`"red" | "green" | "blue"`),
	"enum":   newRule(`<any>.E | <member>`, `(<bool> and <enum> or <enum>) | NEXT[<enum>]`),
	"name":   newRule(`<any>.N | "red" | "" | "oak" | self.type`, `(<bool> and <name> or <name>) | <enum>`),
	"entity": newRule(`<any>.T | <any>.T | self | nil | tnx.state.leader`, `(<bool> and <entity> or <entity>)`),
}

const prelude = `
local GRAIN = 2^-8
local SPEED, NEXT = { red = 2, green = -0.5, blue = 9 }, { red = "green", green = "blue", blue = "red" }
local STEPS, BY_NAME = { 10, 0.5, -3, [0] = 1 }, { oak = 3, red = 4, [""] = 5 }
local INHERITS = setmetatable({}, { __index = setmetatable({ base = 3 }, { __index = function(_, key) return #key end }) })
local function pair(a, b) return b, a + b end
local function sum(...) local a, b, c = ... return a + b + (c or 0) end
local function positive(x) if x > 0 then return x end end
local function sign(x) if x < 0 then return -1 elseif x == 0 then return 0 end return 1 end
local function defined(x) return x == x and x or 0 end
local function tame(x) if x ~= x then return 1.5 end return math.max(-1000, math.min(x, 1000)) end
`

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func (g *generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

func (g *generator) expand(text string, depth int) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		name = name[1 : len(name)-1]
		if locals := g.locals[name]; len(locals) > 0 && g.IntN(3) == 0 {
			return g.pick(locals)
		}
		switch {
		case name == "block":
			return g.block(depth - 1)
		case name == "safe" && g.reckless && g.IntN(8) == 0:
			return ""
		case name == "safe":
			return g.pick([]string{"defined", "tame", "tame"})
		case depth <= 0:
			return g.expand(g.pick(grammar[name].leaves), 0)
		}
		return g.expand(g.pick(grammar[name].branches), depth-1)
	})
}

func (g *generator) declare(kind string) string {
	g.names++
	name := fmt.Sprint(kind, g.names)
	g.locals[kind] = append(slices.Clip(g.locals[kind]), name)
	return name
}
