package samebits

import (
	"fmt"
	"maps"
	"strings"
)

var (
	// In these, @ is one component throughout the statement and $ one of its fields.
	simpleStatements = alternatives(`
		@.$ = <safe>(<num>) | @.$ = <safe>(<num>) | <part>.<real> = <safe>(<num>) | <part>.<whole> = math.floor(<safe>(<num>))
		@.$ = <safe>(<operation>) | @.$ = <safe>(<operation>) | @.B = <operand> <order> <operand> | @.B = <num> <order> <operand>
		@.B = <bool> | @.E = <enum> | @.N = <name> | @.T = <entity> | @.I = @.I + 1 | @.U = @.U - 3
		@.X, @.Y = @.Y, @.X | @.$, @.F, @.$ = <safe>(<num>), @.$, @.G | @.E, self.Look.E = self.Look.E, @.E | @.T, self.Look.T = self.Look.T, @.T
		@[<bool> and "X" or "F"] = <safe>(<num>) | @.X, @.G = pair(<safe>(<num>), 2)
		if @.$ > 0 then @.$ = math.sqrt(@.$) end | if @.Y ~= 0 then @.$ = @.Y / @.Y end | if @.$ % 1 == 0 then @.I = @.$ end
		self:set_rotation(tame(<num>)) | self:set_rotation(tame(<num>), nil, tame(<num>)) | self:set_rotation(@.X, @.Y, @.Z)
		if <bool> and self.id % 5 == 0 then self:destroy() end | if <bool> then self:defer("note") end
		if <bool> then self:defer(<bool> and "note" or "bump", 2, "x") end | self:random() | assert(@.$ == @.$, "NaN")`)

	// These are the shapes that have instructions of their own.
	fusedStatements = alternatives(`
		@.$ = @.$ * <uniform> | @.$ = <uniform> * @.<real> | @.$ = - @.<real> | @.$ = - @.$ * <k> | @.$ = @.<real> | @.$ = @.$ / 4
		@.$ = (@.$ + <uniform>) * <uniform> | @.$ = (@.<real> - <k>) * <k> | @.$ = -(@.$ + <k>) | @.$ = @.$ + <uniform> | @.$ = @.<real> - <k>
		@.$ = @.$ + @.<real> * dt | @.$ = @.<real> * <k> + @.<real> | @.$ = @.$ - @.<real> * <k> | @.$ = @.$ + @.<real> / 2
		if @.$ <order> <k> then @.I = @.I + 1 end | if <k> <order> @.$ then @.$ = - @.$ end | @.B = @.I <order> <k>
		@.$ = @.$ + @.<real> * <power> | @.$ = @.<real> - <power> * @.$ | @.$ = @.$ + <power> | @.B = @.$ <order> <power> | @.B = <const> <order> @.$`)

	riskyStatements = alternatives(`
		assert(<bool> or <bool>, "asserted") | if <bool> and <bool> then error("raised at " .. self.id) end | @.I = <num>
		@.$ = <maybe> or <bool> and <num> | @.$ = tnx.state.maybe + 1 | @.E = <bool> and "red" or "pink" | @.U = self:random(@.I, 5)`)

	compoundStatements = alternatives(`
		if <bool> then <block> end | if <bool> then <block> else <block> end | do <block> end
		if <bool> then <block> elseif <bool> then <block> else <block> end | if <maybe> then <block> end`)

	uses = map[string]string{
		"num": "@.$ = <safe>(%s)", "maybe": "@.$ = <safe>(%s or 5)", "bool": "@.B = %s", "enum": "@.E = %s", "name": "@.N = %s", "entity": "@.T = %s",
	}

	loopBounds = alternatives(`1, 2 | 1, #STEPS | 3, 1, -2 | 0.1, 0.35, 0.1 | 1, 0`)
	localKinds = alternatives(`num | num | num | bool | enum | name | entity | part | maybe`)
)

func (g *generator) block(depth int) string {
	outer := maps.Clone(g.locals)
	defer func() { g.locals = outer }()
	var lines []string
	for range 1 + g.IntN(3+max(depth, 0)) {
		lines = append(lines, g.statement(depth)+";")
	}
	// A local that nothing reads is never computed, and would test nothing.
	for _, kind := range []string{"num", "maybe", "bool", "enum", "name", "entity"} {
		for _, name := range g.locals[kind][len(outer[kind]):] {
			lines = append(lines, g.fill([]string{fmt.Sprintf(uses[kind], name)}, 0)+";")
		}
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func (g *generator) fill(choices []string, depth int) string {
	part := g.pick(append([]string{"self.Main", "self.Main", "self.Look", "self.Config"}, g.locals["part"]...))
	return g.expand(strings.NewReplacer("@", part, "$", g.expand("<real>", 0)).Replace(g.pick(choices)), depth)
}

func (g *generator) statement(depth int) string {
	kind := g.pick(localKinds)
	switch roll := g.IntN(24); {
	case g.plain:
		return g.fill(fusedStatements, 0)
	case roll < 4:
		value := g.expand("<"+kind+">", 2)
		return "local " + g.declare(kind) + " = " + value
	case roll < 7 && len(g.locals[kind]) > 0:
		a, b := g.pick(g.locals[kind]), g.pick(g.locals[kind])
		return g.fill([]string{a + " = <" + kind + ">", fmt.Sprintf("%s, %s = %s, %s", a, b, b, a)}, 2)
	case roll < 11 && depth > 0:
		return g.fill(compoundStatements, depth)
	case roll == 11 && depth > 0:
		return g.loop(depth)
	case roll == 12 && depth > 0:
		return g.localFunction(depth)
	case roll == 13 && g.inLoop:
		return g.expand("if <bool> then <block> break end", 1)
	case roll == 14 && depth >= 0:
		return g.expand("if <bool> and <bool> then <block> return "+g.results+" end", 0)
	case roll == 15 && g.reckless:
		return g.fill(riskyStatements, 1)
	case roll%2 == 0:
		return g.fill(fusedStatements, 0)
	}
	return g.fill(simpleStatements, 1+g.IntN(3))
}

func (g *generator) loop(depth int) string {
	outer, inLoop := maps.Clone(g.locals), g.inLoop
	defer func() { g.locals, g.inLoop = outer, inLoop }()
	g.inLoop = true
	return fmt.Sprintf("for %s = %s do %s end", g.declare("num"), g.pick(loopBounds), g.block(depth-1))
}

// localFunction defines and calls a function. It may read the locals around it but
// not assign them, so they appear only in the expression that it starts from.
func (g *generator) localFunction(depth int) string {
	captured, argument := g.expand("<num>", 1), g.expand("<num>", 1)
	outer, inLoop, results := g.locals, g.inLoop, g.results
	g.locals, g.inLoop, g.results = map[string][]string{}, false, "<num>, <bool>"
	text := fmt.Sprintf("local function f(%s) local %s = %s; ", g.declare("num"), g.declare("num"), captured) +
		g.expand("<block> return <num>, <bool> end", depth)
	g.locals, g.inLoop, g.results = outer, inLoop, results
	return fmt.Sprintf("%s; local %s, %s = f(%s)", text, g.declare("num"), g.declare("bool"), argument)
}

// script returns a file with the given hooks. One that is not a [system]'s calls super.
func (g *generator) script(inherits bool, hooks ...string) string {
	text := prelude + `local S = { LIMIT = 12 }
function S:scaled(x) return x * self.LIMIT end
function S:note(...) print("note", self.id, self.Main.X, ...) end
function S:bump(n) print("bump", self.id) self.Main.I = n end
`
	for _, hook := range hooks {
		g.locals = map[string][]string{}
		body := g.block(2)
		if inherits {
			body = g.fill([]string{"super." + hook + "(self, dt);", "if <bool> then super." + hook + "(self, dt) end"}, 1) + body
		}
		text += fmt.Sprintf("function S:%s(dt) %s end\n", hook, body)
	}
	return text + "return S\n"
}
